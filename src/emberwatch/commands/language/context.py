"""What a command may look at, and what it may ask of the store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Literal, Protocol

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.notation import dice
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result

Characters = tuple[Character, ...]


class World(Protocol):
    """What lies outside the campaign."""

    def templates(self) -> Characters: ...

    def checkpoints(self) -> dict[str, int]: ...

    def campaign_at(self, path: str) -> Campaign: ...


@dataclass
class Context:
    campaign: Campaign
    world: World
    chance: Random
    rolls: list[Event] = field(default_factory=list)

    @property
    def outcome(self) -> Outcome:
        """Where a command starts: nothing changed, and the dice rolled so far in the log."""
        return Outcome(self.campaign, tuple(self.rolls))

    def roll(self, notation: str) -> int:
        rolled = dice.roll(notation, self.chance)
        self.rolls.append(Event((because(Why.ROLL, notation.strip(), rolled.working, rolled.total),)))
        return rolled.total

    def each(self, who: Iterable[Character], rule: Callable[..., Result], *args: object) -> Outcome:
        """Applies one rule to each character separately."""
        return self.outcome.update(rule(character, *args) for character in who)


@dataclass(frozen=True)
class Answer:
    """Something to read. It changes nothing, so it is no undo step."""

    events: tuple[Event, ...]


@dataclass(frozen=True)
class BestiaryEdit:
    """A change to the bestiary: by name, the template to keep, or None to forget it."""

    outcome: Outcome
    templates: dict[str, Character | None]


@dataclass(frozen=True)
class Rewind:
    entry: int


@dataclass(frozen=True)
class Checkpoint:
    name: str


Request = Outcome | Answer | BestiaryEdit | Rewind | Checkpoint | Literal["undo", "redo"]
