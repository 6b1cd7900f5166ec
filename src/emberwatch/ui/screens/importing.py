"""Bringing characters in from another save, a spreadsheet's file or pasted rows."""

from functools import partial

from emberwatch import notation
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import bestiary
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.notation.spreadsheet import is_spreadsheet
from emberwatch.reports import sheets
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.widgets.prompt.question import Choice

GROUPS = {"party": "The whole party", "foes": "All its foes"}


async def from_a_file(asking: Asking) -> Call | None:
    store = asking.session.store

    def read(typed: str) -> tuple[str, Campaign | str]:
        asking.session.import_path = typed
        path = notation.path(typed)
        return path, store.spreadsheet_at(path) if is_spreadsheet(path) else store.campaign_at(path)

    remark = "The path of another campaign's TOML file, or of a CSV or TSV file."
    path, other = await asking.ask.text("Import from", read, asking.session.import_path, remark)
    if isinstance(other, str):
        preview_rows(asking, path)
        return None
    groups = (Choice(it, GROUPS[it], listed(who, "and")) for it, who in bestiary.groups_in(other).items())
    each = (Choice(it.name, it.name, ", ".join(sheets.alarms(it))) for it in other.characters)
    if not (choices := [*groups, *each]):
        raise Refusal(f"{other.name} has nobody to import.")
    return bestiary.import_(path, await asking.ask.pick(f"Import from {other.name}", choices))


def preview_rows(asking: Asking, path: str | None = None) -> None:
    from emberwatch.ui.dialogs.prepare.import_rows import ImportRows  # not while launching

    asking.open(partial(ImportRows, path=path))
