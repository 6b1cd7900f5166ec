"""Sorting a command's words into its arguments and options. One value may take several words."""

from collections import deque
from itertools import islice, takewhile

from emberwatch.commands.language import syntax
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.spec import Command, Param
from emberwatch.commands.language.syntax import Word
from emberwatch.model import limits
from emberwatch.model.refusal import Refusal, nearest
from emberwatch.model.text import fold, quoted
from emberwatch.notation.symbols import tidy

OPERATORS = ("+", "-", "*", "/", "x")


class Arguments:
    """The words of a line, sorted for its command.

    `given` has a text for each parameter, or None where it was left out and has no default.
    """

    def __init__(self, command: Command, line: str, context: Context) -> None:
        self._command, self._line, self._context = command, line, context
        self._left = deque(islice(syntax.words(line), 1, None))
        self._flags = [option.word for option in command.options if option.param is None]
        self.given: list[str | None] = []
        self.options: list[tuple[str, str]] = []
        while self._left:
            self._take_one()
        if missing := self._required:
            offered = command.for_table(context.campaign)
            shown = offered.params[len(self.given)].shown
            raise Refusal(
                f"{shown} is missing. Use: {offered.usage}, as in: {offered.example}",
                missing[0].field,
            )
        self.given += [param.default for param in self._unfilled]

    @property
    def _unfilled(self) -> tuple[Param[object], ...]:
        return self._command.params[len(self.given) :]

    @property
    def _required(self) -> list[Param[object]]:
        return [param for param in self._unfilled if not param.optional]

    def _take_one(self) -> None:
        word = self._left[0]
        if self._unfilled and self._unfilled[0].greedy:
            self.given.append(self._rest_of_line())
        elif word.option:
            known = (it.param for it in self._command.options if it.word == word.option.lower())
            self.options.append((word.option, self._value(next(known, None))))
        elif not self._required and word.raw.lower() in self._flags:
            self.options.append((self._left.popleft().raw.lower(), ""))
        elif self._unfilled:
            param = self._unfilled[0]
            self.given.append(None)  # so that the parameters after it are the unfilled ones
            self.given[-1] = self._value(param)
        else:
            raise self._surplus(self._pop().text)

    def _rest_of_line(self) -> str:
        """Takes the rest of the line, short of any of the command's own options that end it.

        One that stands alone counts only as the very last word, so that `he runs off at=half` is all text.
        """
        known = {option.word for option in self._command.options}
        start, options = self._left[0].start, deque[Word]()
        if len(self._left) > 1 and self._left[-1].raw.lower() in self._flags:
            options.append(self._left.pop())
        while len(self._left) > 1 and (self._left[-1].option or "").lower() in known:
            options.appendleft(self._left.pop())
        self._left = options
        return syntax.remainder(self._line[start : options[0].start if options else None])

    def _value(self, param: Param[object] | None) -> str:
        taken = self._item(param)
        while taken[-1].raw.endswith(",") and self._left and not self._left[0].option:
            taken += self._item(param)  # a list typed with spaces: Mara, Tam
        # With nowhere else for them to go, the value's reader takes the words or refuses them by name.
        if param and param.spaced and not self._unfilled:
            spare = list(takewhile(self._is_spare, islice(self._left, limits.NAME)))
            taken += [self._pop() for _ in spare]
        return " ".join(word.text for word in taken)

    def _item(self, param: Param[object] | None) -> list[Word]:
        """Takes one word, or as many as make a whole value: `1d6 + 2`, `10 min`, `Ash Ghoul2`."""
        first, following = self._pop(), []
        is_whole = first.raw.endswith(",") or (first.option and first.raw.endswith('"'))
        if param and param.fits and not is_whole:
            following = self._could_continue(first, param)
            while following and not param.fits(self._context, _joined(first, *following)):
                following.pop()
            # Free text comes next, and in `commit Mara 1 +1 sword` the +1 is part of that.
            before_text = self._unfilled and self._unfilled[0].greedy
            joins = following and tidy(following[0].text) in OPERATORS
            if following and before_text and not joins and param.fits(self._context, first.text):
                following = []
        return [first, *(self._pop() for _ in following)]

    def _could_continue(self, first: Word, param: Param[object]) -> list[Word]:
        """Returns the plain words that come next, less any that the remaining parameters need."""
        words: list[Word] = []
        for word in islice(self._left, max(0, len(self._left) - len(self._required))):
            if word.option or '"' in word.raw or word.start - first.start > limits.NAME:
                break
            if param.spaced and (word.raw.lower() in self._flags or fold(word.raw) in self._context.names):
                break
            words.append(word)
            if word.raw.endswith(","):
                break
        return words

    def _is_spare(self, word: Word) -> bool:
        return not word.option and not nearest(word.text, self._flags)

    def _pop(self) -> Word:
        word = self._left.popleft()
        if not word.is_closed:
            raise Refusal(f"The double quote in {quoted(word.raw)} is never closed.")
        return word

    def _surplus(self, word: str) -> Refusal:
        command = self._command.for_table(self._context.campaign)
        guess = nearest(word, (option.word for option in command.options))
        option = next((option for option in command.options if option.word == guess), None)
        advice = f"Did you mean {option}?" if option else "A name with spaces goes in double quotes."
        return Refusal(f"{quoted(word)} is one word too many. {advice} Use: {command.usage}")


def _joined(*words: Word) -> str:
    return " ".join(word.text for word in words).removesuffix(",")
