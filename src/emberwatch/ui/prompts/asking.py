"""A key's command has {blanks}. Each is filled by a function, which asks only where the answer matters."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from textual import events

from emberwatch.commands.language.spec import Key
from emberwatch.commands.language.syntax import quote
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.ui.base.text import Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt_bar import PromptBar
from emberwatch.ui.widgets.question import Cancelled, Choice, Question

T = TypeVar("T")
MOST_SUGGESTED = 8


@dataclass
class Asking:
    session: Session
    ask: PromptBar
    key: Key
    who: list[Character]
    amount: str | None = None  # typed before the key
    filled: dict[str, str] = field(default_factory=dict)
    blank: str = ""  # the one being filled

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def title(self) -> str:
        return f"{self.key.help} → {spoken(self.who)}"

    def line(self, words: str) -> str:
        """The command, with these words in the present blank and nothing in those still to come."""
        return self.key.line.format_map(defaultdict(str, self.filled | {self.blank: words})).strip()

    def tried(self, words: str) -> str:
        """Refuses words with which the command would be refused."""
        self.session.preview(self.line(words))
        return words

    async def words(
        self,
        label: str,
        default: str = "",
        remark: str = "",
        used: Iterable[str] = (),
        to_words: Callable[[str], str] = quote,
    ) -> str:
        """Passes what is typed to the command, and asks again in place if that would refuse it."""
        suggestions = [Choice(to_words(each), each) for each in latest(used)]
        return await self.ask.text(
            label, lambda typed: self.tried(to_words(typed)), default, remark, suggestions
        )

    async def pick(self, title: str, choices: Iterable[Choice[T]], remark: str = "") -> T:
        """With only one choice there is nothing to ask."""
        offered = list(choices)
        if not offered:
            raise Refusal(f"{title}: there is nothing to choose from that suits them all.")
        return offered[0].value if len(offered) == 1 else await self.ask.pick(title, offered, remark)

    async def confirm_death(self, warning: str) -> None:
        """Only y will do: Enter has only just chosen the Injury."""

        def answer(event: events.Key) -> None:
            event.stop()
            self.ask.answer(event.character in ("y", "Y"))

        hints = [Hint("y", "yes"), Hint("n", "no", "any other key")]
        if not await self.ask.ask(Question(message(f" {warning} ", Tone.ALARM), hints, keys=answer)):
            self.session.say("Cancelled: nobody died.")
            raise Cancelled


Blank = Callable[[Asking], str | Awaitable[str]]


class Blanks(dict[str, Blank]):
    def fills(self, blank: Blank) -> Blank:
        """Declares the function that fills the {blank} of its own name."""
        self[blank.__name__] = blank
        return blank


def latest(used: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, used)))[:MOST_SUGGESTED]


def shared_by_all(lists: Iterable[Sequence[str]]) -> list[str]:
    first, *others = lists
    return [name for name in first if all(name in other for other in others)]


def spoken(characters: Iterable[Character]) -> str:
    return listed(names(characters), "and", most=4)
