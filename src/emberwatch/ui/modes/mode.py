"""The base of every mode."""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from emberwatch.ui.lines import Line

if TYPE_CHECKING:
    from emberwatch.ui.stage import Stage

PAGE = 10
ARROWS = {"down": 1, "up": -1, "pagedown": PAGE, "pageup": -PAGE, "end": 10**9, "home": -(10**9)}
MOVES = ARROWS | {"j": 1, "k": -1}


class Page(NamedTuple):
    title: str
    lines: list[Line]
    corner: Line | None = None


class Mode:
    stage: "Stage"
    shows_news = False  # whether the status line goes on saying what was last done

    def press(self, key: str) -> None:
        pass

    def paste(self, text: str) -> None:
        """Only a mode that takes text takes a paste: elsewhere its letters would be commands."""

    def cancel(self) -> None:
        self.close()

    def close(self) -> None:
        self.stage.close(self)

    def page(self, width: int, height: int) -> Page | None:
        """Its panel, in at most this many lines."""
        return None

    def typing(self, width: int) -> Line:
        return []

    def pending(self) -> Line:
        return []

    def detail(self) -> Line:
        return []

    def keys(self) -> list[tuple[str, str]]:
        return [("esc", "cancel")]


class Question(Mode):
    """A mode that ends with an answer."""

    then: Callable[[str], None]

    def answer(self, text: str) -> None:
        self.close()
        self.then(text)

    def ask_again(self) -> bool:
        """Gets ready for another try after its answer was refused, and tells whether it wants one."""
        return False


Result = TypeVar("Result", covariant=True)
Flow = Generator[Question, str, Result]  # yields each question, and is sent its answer


def moved(place: int, by: int, count: int) -> int:
    return max(0, min(count - 1, place + by))
