"""What stands before a name in a fight: whose turn it is, and their initiative."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model.campaign import Campaign
from emberwatch.rules.fights import fight, places
from emberwatch.ui.widgets.roster.entries import TurnMark


class ScoreColumn(NamedTuple):
    """The column of initiative numbers. With none, it has no width."""

    texts: dict[str, str]
    width: int

    @staticmethod
    @lru_cache(maxsize=2)
    def of(initiative: tuple[tuple[str, Decimal], ...]) -> "ScoreColumn":
        texts = {name: f"{score.normalize():f} " for name, score in initiative}
        return ScoreColumn(texts, max(map(len, texts.values()), default=0))

    def shown(self, name: str) -> str:
        return self.texts.get(name, "").rjust(self.width)


def turns_in(campaign: Campaign) -> dict[str, TurnMark]:
    if (battle := campaign.fight) is None:
        return {}
    then = fight.up_next(campaign)
    following = places.holding(campaign, battle, [then]) if then else []
    return dict.fromkeys(following, TurnMark.NEXT) | dict.fromkeys(battle.acting, TurnMark.UP)
