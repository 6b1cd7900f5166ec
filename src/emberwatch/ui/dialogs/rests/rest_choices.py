"""What the referee has chosen in the rest preview, and the `rest` command that says so."""

from dataclasses import dataclass, field
from typing import NamedTuple

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.params import for_one
from emberwatch.commands.topics import rests
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.value import names


class RestException(NamedTuple):
    key: str
    word: str  # of the command
    label: str
    sheet: Sheet | None = None  # that it needs
    value: str = ""  # of one that never has to ask

    def suits(self, character: Character) -> bool:
        return self.sheet is None or character.has(self.sheet)

    def told(self, value: str) -> str:
        return self.label if value == self.value else f"{self.label} {value}"


LEAVE_OUT = RestException("space", "out", "leave out")
EXCEPTIONS = (
    RestException("a", "aid", "aid", Sheet.HEALTH),
    RestException("u", "unsafe", "unsafe", Sheet.HEALTH),
    RestException("b", "broken", "broken"),
    RestException("p", "recover", "pick Injury", Sheet.HEALTH),
    RestException("c", "cap", "reduce", Sheet.HEALTH),
    RestException("v", "cap", "halve", Sheet.HEALTH, "half"),
    RestException("x", "deny", "deny"),
    RestException("f", "force", "force", Sheet.HEALTH),
    RestException("w", "restore", "heal Wounds", Sheet.VITALITY),
    LEAVE_OUT,
)
# A capital sets one for everyone. W, for Wounds, is the rest's own healing.
FOR_EVERYONE = [it for it in EXCEPTIONS if it.word not in ("out", "restore")]


@dataclass
class RestChoices:
    kind: RestKind
    wait: bool = False
    eat: bool = False
    length: str = ""
    healing: str = ""  # with none, the table's usual
    # For each name, each exception and its value, if it takes one.
    exceptions: dict[str, dict[RestException, str]] = field(default_factory=dict)

    def of(self, name: str) -> dict[RestException, str]:
        return self.exceptions.setdefault(name, {})

    def give(self, name: str, exception: RestException, value: str) -> None:
        """Gives someone an exception, in place of any for the same option, as halving and reducing are."""
        kept = {it: text for it, text in self.of(name).items() if it.word != exception.word}
        self.exceptions[name] = kept | {exception: value}

    def call(self, campaign: Campaign, listed: list[str]) -> Call:
        resting = [name for name in listed if LEAVE_OUT not in self.of(name)]
        if not resting:
            raise Refusal("Everyone is left out. Space brings a row back.")
        who = "party" if resting == names(campaign.party) else resting
        call = rests.rest_(self.kind, who, wait=self.wait, eat=self.eat)
        call = call.adding(for_=self.length or None, restore=self.healing or None)
        for name in resting:
            for exception, value in self.of(name).items():
                call = call.adding(**{exception.word: for_one(name, value) if value else name})
        return call
