"""What a blank is given to work with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from emberwatch.commands.language.spec import Key
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.ui.desk import Desk, spoken
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Picker


@dataclass
class Asking:
    desk: Desk
    key: Key
    who: list[Character]
    amount: str | None = None  # typed before the key
    filled: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.key.help} → {spoken(self.who)}"


Blank = Callable[[Asking], str | Flow[str]]


class Blanks(dict[str, Blank]):
    def fills(self, blank: Blank) -> Blank:
        """Declares the function that fills the {blank} of its own name."""
        self[blank.__name__] = blank
        return blank


def pick(title: str, choices: Iterable[Choice], hint: str = "") -> Flow[str]:
    """With only one choice there is nothing to ask."""
    offered = list(choices)
    if not offered:
        raise Refusal(f"{title}: there is nothing to choose from that suits them all.")
    return offered[0].value if len(offered) == 1 else (yield Picker(title, offered, hint))


def shared_by_all(lists: Iterable[list[str]]) -> list[str]:
    first, *others = lists
    return [name for name in first if all(name in other for other in others)]
