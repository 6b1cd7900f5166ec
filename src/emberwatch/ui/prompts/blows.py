"""Asking what each target takes of an attack's roll."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from string import digits
from typing import TypeVar

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.params import for_one
from emberwatch.commands.topics.attacks import SHARE
from emberwatch.commands.topics.health import stamina
from emberwatch.commands.topics.vitality import spend
from emberwatch.model.character import Character
from emberwatch.model.stat_block import Harm
from emberwatch.model.value import names
from emberwatch.reports import stat_block
from emberwatch.reports.words import sentence
from emberwatch.rules.sheets import attacks
from emberwatch.rules.sheets.attacks import ALL, SHARES, Share
from emberwatch.ui.base.text import CANCEL, LIST_HINTS, Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.prompts.keypress import answer_keys
from emberwatch.ui.widgets.prompt.question import Cancelled, Choice, Question

T = TypeVar("T")
# An answer is a share, one of these two, or else the start of a number that is still being typed.
PARRY, OTHER_DICE = "parry", "other dice"
OTHER_DICE_KEY = "v"


@dataclass
class Blows:
    """The question that ends an attack. Several targets have a row each, above the answers for the rest."""

    asking: Asking
    attack: Call  # with its targets and its roll
    title: str  # whose attack, and which
    working: str
    total: int
    harm: Harm
    targets: list[Character]
    _shares: dict[str, Share] = field(default_factory=dict)  # of those who have their own
    _magic_first: set[str] = field(default_factory=set)
    _paid: str = ""  # for the last parry

    async def ask(self) -> Call:
        rows = self.targets if len(self.targets) > 1 else []
        cursor = len(rows)
        while True:
            answer = await self.asking.ask.ask(self._question(self.targets, rows), cursor=cursor)
            cursor = min(self.asking.ask.cursor, len(rows))
            if cursor < len(rows):
                with suppress(Cancelled):  # back to the same roll
                    if await self._answer_for(rows[cursor], answer):
                        unanswered = (at for at in range(cursor, len(rows)) if rows[at] in self._rest)
                        cursor = next(unanswered, len(rows))
            elif answer in (PARRY, OTHER_DICE):
                with suppress(Cancelled):
                    await self._prepare(self.targets, answer)
            elif answer in SHARES:
                return self._call(answer)
            else:
                return await self._typed(self._rest, answer, self._call)

    @property
    def _rest(self) -> list[Character]:
        return [each for each in self.targets if each.name not in self._shares]

    def _call(self, for_the_rest: str) -> Call:
        call = self.attack
        for name in names(self.targets):
            if name in self._shares:
                call = call.adding(deal=for_one(name, str(self._shares[name])))
            if name in self._magic_first:
                call = call.adding(take=for_one(name, "md"))
        return self.asking.session.tried(call if for_the_rest == ALL else call.adding(deal=for_the_rest))

    async def _answer_for(self, target: Character, answer: str | Character) -> bool:
        """Takes an answer given on a target's row, and returns whether it said what they take."""
        given: str = (
            answer if isinstance(answer, str) else await self.asking.ask.ask(self._question([target]))
        )
        if given in (PARRY, OTHER_DICE):
            await self._prepare([target], given)
            return False
        read = partial(SHARE.read, self.asking.session.store.context())
        self._shares[target.name] = given if given in SHARES else await self._typed([target], given, read)
        return True

    async def _prepare(self, who: list[Character], answer: str) -> None:
        if answer == PARRY:
            self._paid = await _parry(self.asking, _able_to_parry(who))
        else:
            self._magic_first ^= set(names(self._with_a_choice_of_dice(who)))

    async def _typed(self, who: list[Character], begun: str, read: Callable[[str], T]) -> T:
        who_takes, usual = who or self.targets, _span(self._starts(who))
        start = f": {usual}" if begun in attacks.OPERATORS else f", in place of {usual}:"
        label = message(f"{self.title} → {spoken(who_takes)}{start}", Tone.KEY)
        hints = Hint("enter", "accept"), CANCEL
        typed: T = await self.asking.ask.ask(
            Question(label, hints, self._remark(who), read=read, begun=begun)
        )
        return typed

    def _question(self, who: list[Character], rows: Sequence[Character] = ()) -> Question:
        """Returns the question for these. A digit starts another number, and a sign a sum with the roll."""
        answers = {share[0]: share for share in SHARES} | {digit: digit for digit in digits}
        answers |= {sign: sign for sign in attacks.OPERATORS}
        choices: list[Choice[str | Character]] = [
            *map(self._row, rows),
            *self._amounts(self._rest if rows else who, for_the_rest=bool(rows)),
        ]
        hints = list(LIST_HINTS)
        if _able_to_parry(who):
            key = self.asking.session.keymap.key("spend_for")
            answers[key] = PARRY
            choices.append(Choice(PARRY, "Parry…", "pay for it first", key=key))
            hints += [Hint(key, "pay for a parry")] if key else []
        if casters := self._with_a_choice_of_dice(who):
            answers[OTHER_DICE_KEY] = OTHER_DICE
            if not rows:
                now, other = (
                    ("Magic", "Action") if casters[0].name in self._magic_first else ("Action", "Magic")
                )
                choices.append(
                    Choice(OTHER_DICE, f"{other} Dice first", f"now {now} Dice", key=OTHER_DICE_KEY)
                )
        return Question(
            message(f"Rolled {self.working}", Tone.KEY),
            hints,
            self._remark([] if rows else who),
            choices,
            keys=answer_keys(self.asking.ask, answers),
            title=f"{self.title} → {spoken(who)}",
        )

    def _row(self, target: Character) -> Choice[str | Character]:
        dice = ", Magic Dice first" if target.name in self._magic_first else ""
        takes = self._dealt(self._shares.get(target.name, ALL), [target])
        tone = Tone.ACCENT if target.name in self._shares or dice else Tone.PLAIN
        return Choice(target, target.name, f"{takes}{dice}  ({standing(target, self.harm)})", tone)

    def _amounts(self, who: list[Character], for_the_rest: bool) -> list[Choice[str | Character]]:
        if for_the_rest and not self._rest:
            return [Choice(ALL, "Deal it", "as above", key=ALL[0])]
        to = f" to {spoken(self._rest)}" if for_the_rest and self._shares else " each" if for_the_rest else ""
        shares: list[Choice[str | Character]] = [
            Choice(it, it.title(), f"{self._dealt(it, who)}{to}", Tone.PLAIN, it[0]) for it in SHARES
        ]
        return [*shares, Choice("", "Another", "type it, or -2 for two less", key="…")]

    def _taken(self, share: Share, target: Character) -> int:
        return attacks.taken(self.total, share, target, self.asking.campaign.setup.soak)[0]

    def _starts(self, who: list[Character]) -> list[int]:
        """Returns what the roll comes to for them, from least to most. Only armour makes that several."""
        return sorted({self._taken(ALL, each) for each in who or self.targets})

    def _dealt(self, share: Share, who: list[Character]) -> str:
        least, *more = sorted({self._taken(share, each) for each in who})
        return (
            f"{least} to {stat_block.dealt(self.harm, more[-1])}"
            if more
            else stat_block.dealt(self.harm, least)
        )

    def _remark(self, who: list[Character]) -> str:
        standings = "; ".join(f"{each.name}: {standing(each, self.harm)}" for each in who[:4])
        return ". ".join(
            filter(None, [self._paid, standings or "To answer for one alone, move to their row."])
        )

    def _with_a_choice_of_dice(self, who: list[Character]) -> list[Character]:
        sheets = ((each, each.vitality) for each in who if self.harm is Harm.WOUNDS)
        return [each for each, sheet in sheets if sheet and (sheet.magic or sheet.effects)]


def standing(target: Character, harm: Harm) -> str:
    """Returns what the referee judges a blow by."""
    if harm is Harm.DAMAGE:
        left = f"HP {target.health_sheet().hp}/{target.health_sheet().max_hp}"
    else:
        left = f"VIT {target.vitality_sheet().vit}/{target.vitality_sheet().max_vit}"
    return ", ".join([left, *map(stat_block.fact, target.stats)])


def _span(amounts: list[int]) -> str:
    return f"{amounts[0]} to {amounts[-1]}" if len(amounts) > 1 else str(amounts[0])


def _able_to_parry(who: list[Character]) -> list[Character]:
    return [each for each in who if each.vitality or each.abilities]


async def _parry(asking: Asking, targets: list[Character]) -> str:
    """Pays for it as a step of its own, and says what was paid."""
    payer = await asking.pick("Who parries?", (Choice(each, each.name) for each in targets))

    def pay(cost: str) -> str:
        call = spend(payer.name, cost) if payer.vitality else stamina(payer.name, f"-{cost}")
        return sentence(asking.session.do(call.adding(for_=PARRY))[-1])

    return await asking.ask.text(
        f"{payer.name} parries, for {'AD' if payer.vitality else 'Stamina'}", pay, "1"
    )
