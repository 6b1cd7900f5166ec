"""Rewording a command that has been played, for `correct` to play in its place."""

import re
from dataclasses import replace

from emberwatch.commands import action
from emberwatch.commands.action import Action
from emberwatch.commands.language import targets
from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.call import Argument, Call
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import for_one
from emberwatch.commands.language.spec import Param
from emberwatch.commands.language.syntax import quote
from emberwatch.commands.topics.attacks import strike
from emberwatch.model.entry import CommandStep, Entry
from emberwatch.model.text import fold
from emberwatch.rules.sheets.attacks import dice_of


class Mistake:
    """A played command, taken apart. `context` holds the campaign as it was just before."""

    def __init__(self, entry: Entry, context: Context) -> None:
        assert isinstance(entry.step, CommandStep)
        played = action.parse(f"{entry.line} {entry.step.implied}")
        self._context, self._meant = context, dict(entry.step.meant)
        self.call = _as_call(played, context)
        self.is_attack = played.command is strike.command
        given = list(enumerate(played.command.params[: len(self.call.arguments)]))
        # The last of each, as in `give FROM TO NAME N`.
        self._who_at = max((at for at, it in given if it.fits is targets.ANYONE.fits), default=None)
        self._amount_at = max((at for at, it in given if _is_an_amount(it)), default=None)

    @property
    def has_a_target(self) -> bool:
        return self.is_attack or self._who_at is not None

    @property
    def targets(self) -> list[str]:
        """Returns those to whom it was done. For an attack they are those at whom it was made."""
        if self.is_attack:
            return self._named_by(_option(self.call, "at"))
        return [] if self._who_at is None else self._named_by(self.call.arguments[self._who_at].text)

    @property
    def amount(self) -> str | None:
        """Returns its amount as it was given, or None if it has none."""
        if self.is_attack:
            return "" if self.targets else None
        return None if self._amount_at is None else self.call.arguments[self._amount_at].text

    def other_targets(self, wrong: str | None) -> list[str]:
        """Returns who else it could have been done to, those on the wrong target's side first."""
        campaign, params = self._context.campaign, self.call.command.params
        param = params[self._who_at or 0]
        involved = {*self.targets, *(self._named_by(self.call.arguments[0].text))}
        able = [campaign.named[it] for it in param.suggest(self._context, ()) if it in campaign.named]
        side = campaign.named[wrong].side if wrong in campaign.named else None
        able.sort(key=lambda it: it.side is not side)
        return [it.name for it in able if it.name not in involved]

    def with_target(self, right: str, in_place_of: str | None) -> Call:
        """Returns the call with one target changed. The new one takes whatever was said of the old alone."""
        who = list(dict.fromkeys(right if it == in_place_of else it for it in self.targets)) or [right]
        named = Argument(",".join(who), ",".join(map(quote, who)))
        call = replace(
            self.call, options=tuple(self._passed_on(*it, in_place_of, right) for it in self.call.options)
        )
        if self.is_attack:
            others = (it for it in call.options if it[0] != "at")
            return replace(call, options=(("at", named), *others))
        return _with_argument(call, self._who_at, named)

    def with_amount(self, amount: str, target: str | None = None) -> Call:
        """Returns the call with another amount. For an attack, that is what this target takes."""
        if not self.is_attack:
            return _with_argument(self.call, self._amount_at, _argument(amount))
        if target is None or len(self.targets) == 1:
            kept = (it for it in self.call.options if it[0] != "deal")
        else:
            kept = (it for it in self.call.options if it[0] != "deal" or self._for_whom(it[1]) != [target])
            amount = for_one(target, amount)
        return replace(self.call, options=tuple(kept)).adding(deal=amount)

    def with_its_roll(self, correction: Action) -> Action:
        """Returns the correction, with the mistake's `rolled=` if it makes the same attack and has none."""
        if not (self.is_attack and correction.command is strike.command):
            return correction
        call, rolled = _as_call(correction, self._context), _option(self.call, "rolled")
        if not rolled or _option(call, "rolled") or self._dice(call) != self._dice(self.call):
            return correction
        return action.of(call.adding(rolled=rolled), self._context)

    def _dice(self, attack: Call) -> set[str]:
        who, name = (it.text for it in attack.arguments)
        attackers = targets.resolve(self._context.campaign, who)
        meant = (
            (it, each) for each in attackers for it in each.attacks if fold(it.name).startswith(fold(name))
        )
        return {dice_of(*it) for it in meant}

    def _named_by(self, text: str) -> list[str]:
        return list(self._meant.get(text, [text] if text else []))

    def _for_whom(self, value: Argument | None) -> list[str]:
        """Returns whom an option's `WHO:value` names."""
        return list(self._meant.get(value.text.rpartition(":")[0], ())) if value else []

    def _passed_on(
        self, word: str, value: Argument | None, wrong: str | None, right: str
    ) -> tuple[str, Argument | None]:
        if value and wrong in (who := self._for_whom(value)):
            whom = ",".join(right if it == wrong else it for it in who)
            return word, _argument(for_one(whom, value.text.rpartition(":")[2]))
        return word, value


def _as_call(played: Action, context: Context) -> Call:
    read = Arguments(played.command, played.line, context)
    arguments = tuple(_argument(text) for text in read.given if text is not None)
    flags = {it.word for it in played.command.options if it.param is None}
    options = tuple(
        (word if played.command.takes_dice else word.lower(), None if word in flags else _argument(text))
        for word, text in read.options
    )
    return Call(played.command, arguments, options)


def _argument(text: str) -> Argument:
    return Argument(text, quote(text))


def _with_argument(call: Call, at: int | None, new: Argument) -> Call:
    return replace(
        call, arguments=tuple(new if place == at else it for place, it in enumerate(call.arguments))
    )


def _option(call: Call, word: str) -> str:
    return next((value.text for it, value in call.options if it == word and value), "")


def _is_an_amount(param: Param[object]) -> bool:
    return param.spaced or "N" in re.findall(r"\w+", param.shown)
