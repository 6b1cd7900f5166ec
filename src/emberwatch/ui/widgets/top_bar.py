"""The top line: the campaign, the clock, the turn, and whether all is saved."""

from typing import NamedTuple

from textual.reactive import reactive

from emberwatch.model import clock
from emberwatch.reports import sheets
from emberwatch.rules import fight
from emberwatch.storage.save_files import Unusable
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line, clip, fit, inked, joined, spread, width_of
from emberwatch.ui.widgets.canvas import Canvas


class Heading(NamedTuple):
    name: str
    clock: int
    round: int = 0
    turn: str = ""
    next: str = ""
    banner: str = ""

    @classmethod
    def of(cls, desk: Desk) -> "Heading":
        store, campaign = desk.store, desk.store.campaign
        banner = ""
        if store.trouble:
            state = "NOT SAVED" if store.has_unsaved_play else "CANNOT SAVE"
            remedy = "mend the file, or" if isinstance(store.trouble, Unusable) else "retrying, and"
            banner = f"{state}: {remedy} {desk.stage.keymap.label('save_as')} saves elsewhere"
        if battle := campaign.fight:
            return cls(
                campaign.name,
                campaign.clock,
                battle.round,
                battle.turn,
                fight.up_next(campaign) or "",
                banner,
            )
        return cls(campaign.name, campaign.clock, banner=banner)


class TopBar(Canvas[Heading]):
    ground = reactive("raised", repaint=False, init=False)

    def draw(self, value: Heading, width: int, height: int) -> list[Line]:
        turn = _turn(value, width)
        if value.banner:
            return [inked(spread([(f" {value.banner}", "")], [*turn, (" ", "")], width), "alarm")]
        now = sheets.now(value.clock)
        if turn and width < 100:
            now = f"Day {clock.day(value.clock)} {clock.time(value.clock)}"
        right = [*joined([turn, [("saved", "dim")] * (width >= 76 or not turn)]), (" ", "")]
        room = width - width_of(right)
        name = clip([(f" {value.name}", "key")], room - len(now) - 3)
        gap = max(2, min((width - len(now)) // 2, room - len(now) - 2) - width_of(name))
        return [fit([*name, (" " * gap + now, "")], room) + right]


def _turn(value: Heading, width: int) -> Line:
    if not value.round:
        return []
    most = max(6, width // 10)
    then = [(" then ", "dim"), *clip([(value.next, "")], most)] if value.next else []
    return [(f"Round {value.round} ", ""), ("► ", "key"), *clip([(value.turn, "key")], most), *then]
