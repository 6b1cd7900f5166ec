"""What a command may look at, and what it may return to the store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Concatenate, Literal, ParamSpec, Protocol

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.dice import Roller
from emberwatch.model.events import Event
from emberwatch.model.note import Note
from emberwatch.model.random_table import DrawKey, Drawn
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.model.used import Used
from emberwatch.model.value import Named, names
from emberwatch.notation.amounts import Amount, Roll
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.numbering import unnumbered
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result, result

Characters = tuple[Character, ...]
P = ParamSpec("P")
Rule = Callable[Concatenate[Character, P], Result]


class World(Protocol):
    """What lies outside the campaign."""

    def templates(self) -> Characters: ...

    def samples(self) -> Characters: ...

    def notes(self) -> Notebook: ...

    def checkpoints(self) -> dict[str, int]: ...

    def campaign_at(self, path: str) -> Campaign: ...

    def spreadsheet_at(self, path: str) -> str: ...


@dataclass
class Context:
    campaign: Campaign
    world: World
    roller: Roller
    step: int = 0  # the number of its entry in history, from which newcomers' ids are made
    days_in_week: int | None = None  # in place of the calendar's: see `CommandStep`
    rolls: list[Event] = field(default_factory=list)
    off_roster: bool = False  # its characters are templates, or the creatures of an encounter
    dice_thrown: int = 0
    mentions: int = 0
    shortened: int = 0
    singled_out: set[str] = field(default_factory=set)  # named by the command, not reached through a group
    typed: dict[str, str] = field(default_factory=dict)  # each argument's text, by the handler's name for it
    used: list[Used] = field(default_factory=list)  # which history keeps, for prompts to offer again
    # History keeps these, so that a revert can replay the command.
    meant: dict[str, tuple[str, ...]] = field(default_factory=dict)
    copied: dict[str, Character] = field(default_factory=dict)
    notes_read: dict[str, Note] = field(default_factory=dict)
    spreadsheet: str = ""  # the text of a file that it imported
    drawn: dict[DrawKey, Drawn] = field(default_factory=dict)
    drawn_before: dict[DrawKey, Drawn] = field(default_factory=dict)  # when the step was first played

    @cached_property
    def names(self) -> set[str]:
        """Returns everyone's name, folded, with and without its number, and their alias."""
        everyone = self.campaign.characters
        return {fold(it) for each in everyone for it in (each.name, unnumbered(each.name), each.known_as)}

    @property
    def outcome(self) -> Outcome:
        """Returns the outcome to start from: nothing changed, and the dice rolled so far in the log."""
        return Outcome(self.campaign, tuple(self.rolls))

    def note_meaning(self, words: str, found: Iterable[Named]) -> None:
        """Records whom or what these words named. After a revert they must not name another."""
        self.meant[words] = tuple(names(found))

    def note_copy(self, original: Character) -> Character:
        """Records a character copied from the bestiary or another save, for a replay to use."""
        self.copied[original.name] = original
        return original

    def from_notes(self, key: str, look_up: Callable[[Notebook], Note]) -> Note:
        """Looks a note up and records it under this key, so that a replay needs none of the files."""
        if key not in self.notes_read:
            self.notes_read[key] = look_up(self.world.notes())
        return self.notes_read[key]

    def draw(self, table: str, draw: Callable[[Notebook], Drawn]) -> Drawn:
        """Draws from a random table and records the result, which a replay takes in place of drawing."""
        key = table, sum(name == table for name, _ in self.drawn)
        self.drawn[key] = self.drawn_before.get(key) or draw(self.world.notes())
        return self.drawn[key]

    def throw(self, amount: Amount) -> Roll:
        self.dice_thrown += amount.dice
        if self.dice_thrown > limits.DICE_IN_A_COMMAND:
            raise Refusal(f"One command rolls at most {limits.DICE_IN_A_COMMAND:,} dice.")
        return amount.roll(self.roller)

    def roll(self, amount: Amount) -> Roll:
        """Works it out, and logs anything more than a plain number."""
        rolled = self.throw(amount)
        if amount.dice:
            self.rolls.append(Event((why.Rolled(amount.text, rolled.working, rolled.total),)))
        elif amount.label or not amount.is_one_number:
            self.rolls.append(Event((why.WorkedOut(amount.text, rolled.total),)))
        return rolled

    def each(self, who: Iterable[Character], rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> Outcome:
        """Applies one rule to each character separately."""
        return self.outcome.update(rule(character, *args, **kwargs) for character in who)

    def each_able(
        self, who: Characters, lack: str, rule: Rule[P], *args: P.args, **kwargs: P.kwargs
    ) -> Outcome:
        """Applies a rule to each, but passes over and names a member of a group who cannot.

        `lack` says why.
        """
        results, refusals = [], []
        for character in who:
            try:
                results.append(rule(character, *args, **kwargs))
            except Refusal as refusal:
                if character.name in self.singled_out:
                    raise
                refusals.append(refusal)
                results.append(result(character, why.PassedOver(lack)))
        if len(refusals) == len(who):
            raise refusals[0]
        return self.outcome.update(results)


@dataclass(frozen=True)
class Listing:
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
class Revert:
    entry: int
    instead: str | None = None  # the command that a correction plays in its place


@dataclass(frozen=True)
class Undo:
    """The step to undo. With neither field it is the referee's last, unless a player has acted since."""

    whose: str | None = None  # mine or theirs
    entry: int | None = None


@dataclass(frozen=True)
class Checkpoint:
    name: str


CommandResult = Outcome | Listing | BestiaryEdit | Rewind | Revert | Checkpoint | Undo | Literal["redo"]
