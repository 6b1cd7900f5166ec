"""Settling what is due. The rolls are the players'; the referee enters what came of them."""

from emberwatch.commands.language.syntax import quote
from emberwatch.commands.registry import KEYS
from emberwatch.model.refusal import Refusal
from emberwatch.reports import sheets
from emberwatch.rules.due import Due, Owed, due_list
from emberwatch.ui import blanks
from emberwatch.ui.desk import Desk
from emberwatch.ui.modes.fatigue import FatigueChecks
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Picker, Prompt

REMINDERS = (Owed.CHECK, Owed.CONDITION, Owed.TIMER)


def choose(desk: Desk) -> Flow[None]:
    if not (items := due_list(desk.campaign)):
        raise Refusal("Nothing is due.")
    choices = [Choice(str(place), sheets.due(item, desk.campaign)) for place, item in enumerate(items)]
    if sum(item.owed in REMINDERS for item in items) > 1:
        choices.append(Choice("all", "Strike off every reminder"))
    chosen = yield Picker("Due", choices, "Enter settles an item.")
    if chosen == "all":
        desk.do("settle")
    else:
        yield from _settle(desk, items[int(chosen)])


def settle_selected(desk: Desk) -> Flow[None]:
    name = desk.selected and desk.selected.name
    if item := next((item for item in due_list(desk.campaign) if name in item.who), None):
        yield from _settle(desk, item)


def _settle(desk: Desk, item: Due) -> Flow[None]:
    if item not in due_list(desk.campaign):
        raise Refusal("That is no longer due.")
    who = [desk.campaign.named[name] for name in item.who]
    match item.owed:
        case Owed.TIMER:
            desk.do(f"timer {quote(item.name)} off")
        case Owed.CONDITION:
            desk.do(f"clear {quote(item.who[0])} {quote(item.name)}")
        case Owed.CHECK:
            desk.stage.open(FatigueChecks(desk, item.who))
        case Owed.POOL:
            yield from blanks.perform(desk, KEYS["pool"], who)
        case Owed.GASP | Owed.GASP_NEXT_TURN:
            yield from blanks.perform(desk, KEYS["gasp"], who)
        case Owed.UNCONSCIOUS_ROLL | Owed.CRITICAL_ROLL:
            yield from _recovery_roll(desk, item)


def _recovery_roll(desk: Desk, item: Due) -> Flow[None]:
    character = desk.campaign.named[item.who[0]]
    name, sheet = quote(character.name), character.vitality_sheet()
    results = [
        Choice(f"unchanged {name}", "No change"),
        Choice("restore", "Regains VIT…"),
        Choice("wound", "Loses VIT…"),
    ]
    if sheet.pool:
        results[1:1] = [
            Choice(
                f"pool {name} {sheet.pool - 1}", "The pool loses a die", f"{sheet.pool} → {sheet.pool - 1}"
            ),
            Choice("pool", "The pool becomes…"),
            Choice(f"restore {name} {-sheet.vit}", "Stable", "VIT 0"),
        ]
    chosen = yield Picker(f"{character.name}'s {item.owed.value}", results, "What came of the roll?")
    if chosen == "pool":
        yield from blanks.perform(desk, KEYS["pool"], [character])
    elif chosen in ("restore", "wound"):
        desk.do(f"{chosen} {name} {quote((yield Prompt('How much VIT', '1')))}")
    else:
        desk.do(chosen)
