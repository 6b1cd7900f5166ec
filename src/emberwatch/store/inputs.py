"""Running a command so that it can be replayed: with the same dice, and the same copies from outside."""

from random import Random

from emberwatch.commands import action as actions
from emberwatch.commands.action import Action
from emberwatch.commands.language.context import Characters, Context, Request, World
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Inputs
from emberwatch.model.refusal import Refusal
from emberwatch.rules.outcome import Outcome
from emberwatch.storage.history.played import Played

OTHER_DICE = "It would roll other dice than those that fell."


def run(action: Action, world: World, seed: int, step: int, campaign: Campaign) -> Request:
    """The seed makes a command that is run again, before it is saved, roll the same dice."""
    dice = _NotedDice(seed)
    context = Context(campaign, world, dice, step)
    request = actions.run(action, context)
    if not isinstance(request, Outcome):
        return request
    inputs = Inputs(tuple(dice.fallen), tuple(context.copied.values()), tuple(context.meant.items()), step)
    return Played(request.campaign, request.events, inputs)


def run_again(line: str, inputs: Inputs, campaign: Campaign) -> Played:
    dice = _FallenDice(inputs.dice)
    context = Context(campaign, _AsItWas(inputs.copied), dice, inputs.step, inputs.days_in_week)
    request = actions.run(actions.parse(f"{line} {inputs.implied}"), context)
    if dice.asked_for != [sides for sides, _ in inputs.dice]:
        raise Refusal(OTHER_DICE)
    if not isinstance(request, Outcome):
        raise Refusal("It would have nothing left to do.")
    return Played(request.campaign, request.events, inputs.but(meant=tuple(context.meant.items())))


class _NotedDice(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.fallen: list[tuple[int, int]] = []

    def randint(self, a: int, b: int) -> int:
        face = super().randint(a, b)
        self.fallen.append((b, face))
        return face


class _FallenDice(Random):
    """It refuses nothing itself: a command on a group would take that for one member's lack, and go on."""

    def __init__(self, fallen: tuple[tuple[int, int], ...]) -> None:
        super().__init__(0)
        self._faces = (face for _, face in fallen)
        self.asked_for: list[int] = []

    def randint(self, a: int, b: int) -> int:
        self.asked_for.append(b)
        return min(next(self._faces, a), b)


class _AsItWas:
    """A bestiary, and another save, that hold only what a command once copied from them."""

    def __init__(self, copied: Characters) -> None:
        self._copied = copied

    def templates(self) -> Characters:
        return self._copied

    def checkpoints(self) -> dict[str, int]:
        return {}

    def campaign_at(self, path: str) -> Campaign:
        return Campaign(path, characters=self._copied)
