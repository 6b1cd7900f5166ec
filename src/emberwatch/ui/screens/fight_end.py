"""Ending a fight, and the question of what becomes of the foes."""

from typing import NamedTuple

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import fights
from emberwatch.commands.topics.encounters import prepare
from emberwatch.commands.topics.roster import remove
from emberwatch.commands.topics.supplies import give
from emberwatch.model.campaign import Campaign
from emberwatch.model.text import counted, listed
from emberwatch.model.value import names
from emberwatch.rules.creatures import encounters
from emberwatch.ui.base.text import Hint, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.belongings import list_loot
from emberwatch.ui.prompts.keypress import any_key
from emberwatch.ui.widgets.session_screen import SessionScreen

LOOT, CLEAR, PUT_BACK = "l", "y", "p"


class Offer(NamedTuple):
    label: str
    remark: str
    commands: list[Call]


async def end(screen: SessionScreen) -> None:
    """Ends the fight, and offers to deal with the foes. Esc resumes it, and any other key plays on."""
    session, fighting = screen.session, screen.session.store.position
    session.do(fights.end())
    offers = _offers(session.campaign)
    while (pressed := await _ask(screen, offers)) in offers:
        session.do(*offers[pressed].commands)
        if pressed != PUT_BACK or not (offers := _offers(session.campaign)):
            return
    if pressed == "escape":
        session.return_to(fighting)
    elif pressed != "enter":
        await screen.run_action(f"app.press({pressed!r})")


def _offers(campaign: Campaign) -> dict[str, Offer]:
    # Someone still hidden has not been met, and is wanted for later.
    foes = [each for each in campaign.characters if each.is_foe and each.is_in_sight]
    fallen, clear = [each for each in foes if each.is_out], remove(names(foes))
    offers = {}
    if met := encounters.survivors(campaign):
        survivors, where = counted(sum(map(len, met.values())), "survivor"), listed(met, "and", most=2)
        commands = [prepare(name, who) for name, who in met.items()]
        offers[PUT_BACK] = Offer("put back", f"{PUT_BACK} leaves {survivors} in {where}.", commands)
    if loot := list_loot(campaign, fallen):
        remark = (
            f"The fallen have {loot}. Press {LOOT} to take that and clear the foes, or {CLEAR} to lose it."
        )
        offers[LOOT] = Offer("loot and clear", remark, [give(names(fallen), "party"), clear])
    if foes:
        label = f"clear {counted(len(foes), 'foe')}"
        remark = "" if loot else f"Press {CLEAR} to {label}. Any other key plays on."
        offers[CLEAR] = Offer(label, remark, [clear])
    return offers


async def _ask(screen: SessionScreen, offers: dict[str, Offer]) -> str:
    hints = [Hint(key, it.label) for key, it in offers.items()]
    hints += [Hint("escape", "resume the fight"), Hint("enter", "done")]
    remark = " ".join(it.remark for it in offers.values() if it.remark)
    return await any_key(screen.ask, text(("The fight is over.", Tone.STRONG)), hints, remark)
