"""Blanks for the turn order."""

from emberwatch.commands.language.syntax import quote
from emberwatch.rules import fight
from emberwatch.ui.prompts.asking import Asking, Blanks
from emberwatch.ui.widgets.prompt_bar import Choice

blanks = Blanks()


@blanks.fills
def join(asking: Asking) -> str:
    order = fight.current(asking.campaign).order
    return "leave" if all(each.name in order for each in asking.who) else "join"


@blanks.fills
async def after(asking: Asking) -> str:
    if not (able := fight.yet_to_act(asking.campaign)):
        return ""
    title = f"{fight.current(asking.campaign).turn} delays until after"
    return f"after={quote(await asking.pick(title, Choice.plain(able)))}"
