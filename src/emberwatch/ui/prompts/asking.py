"""What a key's flow is given: whom it acts on, the number typed before it, and the usual ways to ask."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import SessionScreen

T = TypeVar("T")
MOST_SUGGESTED = 8
ANOTHER = "Another…"


@dataclass
class Asking:
    screen: SessionScreen
    key: Key
    who: Characters
    amount: str | None = None  # typed before the key
    to_repeat: str = ""  # the amount that the repeat key is to use again

    @property
    def session(self) -> Session:
        return self.screen.session

    @property
    def ask(self) -> PromptBar:
        return self.screen.ask

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def title(self) -> str:
        return f"{self.key.help} → {spoken(self.who)}"

    def count(self) -> str:
        """Returns the number typed before the key, or 1, and notes it for the repeat key."""
        self.to_repeat = self.amount or "1"
        return self.to_repeat

    def open(self, dialog: Callable[[Session], SessionScreen]) -> None:
        self.screen.app.push_screen(dialog(self.session))

    async def call(
        self,
        label: str,
        make: Callable[[str], Call],
        default: str = "",
        remark: str = "",
        used: Iterable[str] = (),
    ) -> Call:
        """Makes a call from what is typed, and asks again in place while its command would refuse it."""
        suggestions = [Choice(make(each), each) for each in latest(used)]
        return await self.ask.text(
            label, lambda typed: self.session.tried(make(typed)), default, remark, suggestions
        )

    async def pick(self, title: str, choices: Iterable[Choice[T]], remark: str = "") -> T:
        """Returns one of the choices, without asking if there is only one."""
        offered = list(choices)
        if not offered:
            raise Refusal(f"{title}: there is nothing to choose from that suits them all.")
        return offered[0].value if len(offered) == 1 else await self.ask.pick(title, offered, remark)


def latest(used: Iterable[str]) -> list[str]:
    """Returns the first few, without repeats or blanks."""
    return list(dict.fromkeys(filter(None, used)))[:MOST_SUGGESTED]


def shared_by_all(lists: Iterable[Sequence[str]]) -> list[str]:
    first, *others = lists
    return [name for name in first if all(name in other for other in others)]


def spoken(characters: Iterable[Character]) -> str:
    return listed(names(characters), "and", most=4)
