"""Commands for a creature's facts and attacks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from emberwatch import notation
from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import choice, for_whom_or_all, plain
from emberwatch.commands.language.spec import Option, Param, Wording
from emberwatch.commands.language.targets import ANYONE, LIVING, pick
from emberwatch.commands.language.topic import Topic
from emberwatch.model import limits, why
from emberwatch.model.character import Character, Sheet
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.stat_block import Attack, Harm, Stat
from emberwatch.model.text import listed
from emberwatch.model.value import find, names
from emberwatch.notation import ability_dice, amounts, numbers, stat_block, symbols
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.sheets import attacks
from emberwatch.rules.sheets.attacks import ALL, SHARES, Adjustment, Share

topic = Topic("Facts and attacks")

OFF = "off"
T = TypeVar("T")
ForWhom = Sequence[tuple[Characters, T]]  # each value of an option, with those whom it names


class Blow(NamedTuple):
    """What one target takes of an attack."""

    share: Share = ALL
    magic_first: bool = False


def _stat_names(_: Context, who: Characters) -> list[str]:
    return [name for each in who for name in names(each.stats)]


def _attack_names(_: Context, who: Characters) -> list[str]:
    return [name for each in who for name in names(each.attacks)]


def _names_an_attack(context: Context, text: str) -> bool:
    return any(find(each.attacks, text) for each in context.campaign.characters)


def _share(context: Context, text: str) -> Share:
    """Reads how much of a roll is dealt.

    A sum that comes to less than nothing, as when armour stops a blow, deals none.
    """
    if text.lower() in SHARES:
        return text.lower()
    if sign := symbols.split_sign(text)[0]:
        return Adjustment(sign, abs(quantities.signed_amount(context, text)))
    if text.startswith(("*", "/")):
        return Adjustment(text[0], numbers.number(text[1:], 1))
    return max(0, quantities.amount(context, text, least=-limits.AMOUNT))


STAT = replace(plain("NAME", stat_block.name), suggest=_stat_names)
ATTACK = replace(plain("NAME", stat_block.name), suggest=_attack_names, fits=_names_an_attack)
TEXT = plain("TEXT|off", lambda it: None if it.lower() == OFF else stat_block.stat_text(it), OFF, greedy=True)
DICE = replace(
    quantities.numeric(
        "DICE|off", lambda _, it: None if it.lower() == OFF else stat_block.rollable_dice(it), OFF
    ),
    fits=lambda _, it: amounts.is_arithmetic(ability_dice.with_any_die(it)),
)
ROLLED = quantities.numeric("N", lambda context, text: notation.number(text))
SHARE: Param[Share] = quantities.numeric("all|half|none|N", _share, *SHARES)


@topic.command("stat Korr Armour 2", ANYONE, STAT, TEXT)
def stat(context: Context, who: Characters, name: str, text: str | None) -> Outcome:
    """Writes down a fact, for the referee alone. No rule reads it, unless the table's `soak` names it."""
    if text is None:
        return context.each_able(who, "no such fact", attacks.drop_stat, name)
    return context.each(who, attacks.set_stat, Stat(name, text))


@topic.command(
    "attack Korr Sabre 1d8+2",
    ANYONE,
    ATTACK,
    DICE,
    options=[
        Option("ad", plain("N", stat_block.ad), "What it costs in Action Dice.", game=Sheet.VITALITY),
        Option("stamina", plain("N", notation.number), "What it costs in Stamina.", game=Sheet.HEALTH),
        Option(
            "deals",
            plain("|".join(Harm), stat_block.harm, *Harm),
            "Otherwise damage if its owner has HP, and Wounds if not.",
            both_games=True,
        ),
    ],
    for_vitality=Wording("Gives them an attack, in place of any of that name.", "attack Korr Sabre 1d3 ad=2"),
)
def attack(
    context: Context,
    who: Characters,
    name: str,
    dice: str | None,
    ad: int = 0,
    stamina: int = 0,
    deals: Harm | None = None,
) -> Outcome:
    """Gives them an attack, in place of any of that name. An Ability in its dice, as in `STR+2`, is their
    current die."""
    if dice is None:
        return context.each_able(who, "no such attack", attacks.drop_attack, name)
    return context.each_able(
        who, "lacks that Ability", attacks.set_attack, Attack(name, dice, ad, stamina, deals)
    )


@topic.command(
    "strike Wolf Bite at=Mara",
    LIVING,
    ATTACK,
    options=[
        Option("at", LIVING, "Deals the one roll to each of these."),
        Option(
            "deal",
            for_whom_or_all(SHARE, LIVING),
            "How much of the roll they take, less any `soak`; or N exactly. Half rounds down, and `-2`, "
            "`+1d6` or `*2` changes all of it. With no name it is for the rest.",
            many=True,
        ),
        Option(
            "take",
            for_whom_or_all(choice("a kind of die", ["ad", "md"]), LIVING),
            "The kind of die that their Wounds take first.",
            many=True,
            game=Sheet.VITALITY,
        ),
        Option("rolled", ROLLED, "What it came to, if it has been rolled already."),
        Option("free", None, "Pays nothing."),
    ],
)
def strike(
    context: Context,
    who: Characters,
    name: str,
    at: Characters = (),
    deal: ForWhom[Share] = (),
    take: ForWhom[str] = (),
    rolled: int | None = None,
    free: bool = False,
) -> Outcome:
    """Pays for an attack and rolls it. Several attackers each pay and roll."""
    if (deal or take) and not at:
        raise Refusal("Say who takes it, as in at=Mara.", "at")
    if len(who) * len(at) > limits.MENTIONS:
        raise Refusal(f"One command lands at most {limits.MENTIONS:,} blows.")
    if strays := sorted(context.singled_out - {*names(who), *names(at)}):
        raise _not_among_the_targets(strays)
    shares, kinds = _for_each("deal", deal, at), _for_each("take", take, at)
    blows = {it: Blow(shares.get(it, ALL), kinds.get(it) == "md") for it in names(at)}
    outcome, refusals = context.outcome, []
    for attacker in who:
        try:
            outcome = _strike(context, outcome, attacker.name, name, at, blows, rolled, free)
        except Refusal as refusal:
            if attacker.name in context.singled_out:
                raise
            refusals.append(refusal)
            outcome = outcome.say(why.PassedOver("cannot make that attack"), of=attacker)
    if len(refusals) == len(who):
        raise refusals[0]
    return outcome


def roll(context: Context, attack: Attack, attacker: Character) -> tuple[int, str]:
    """Returns what it comes to, never below 0, and the working."""
    dice = attacks.dice_of(attack, attacker)
    with concerning(attack.name):
        thrown = context.throw(amounts.read(stat_block.rollable_dice(dice)))
        if thrown.total > limits.AMOUNT:
            raise Refusal(f"It came to {thrown.total}, and the limit is {limits.AMOUNT}.")
    return max(0, thrown.total), thrown.working


def _for_each(option: str, given: ForWhom[T], at: Characters) -> dict[str, T]:
    """Returns an option's value for each target that it covers. One for fewer overrules one for more."""
    if len({frozenset(names(who)) for who, _ in given}) < len(given):
        raise Refusal(f"{option} is given twice for the same targets. Give it once.", option)
    values: dict[str, T] = {}
    for who, value in sorted(given, key=lambda it: (bool(it[0]), -len(it[0]))):
        if who and set(names(who)).isdisjoint(names(at)):
            raise _not_among_the_targets(names(who))
        values |= dict.fromkeys(names(who or at), value)
    return values


def _not_among_the_targets(who: list[str]) -> Refusal:
    return Refusal(f"The attack is not at {listed(who, most=4)}. Add them to at=, or leave them out.", "at")


def _strike(
    context: Context,
    outcome: Outcome,
    who: str,
    name: str,
    at: Characters,
    blows: dict[str, Blow],
    rolled: int | None,
    free: bool,
) -> Outcome:
    attacker = outcome.campaign.named[who]
    attacks.require_able(attacker)
    chosen = pick(attacker.attacks, name, f"an attack of {who}'s")
    kind = attacks.harm(chosen, attacker)
    if kind is Harm.DAMAGE and any(it.magic_first for it in blows.values()):
        raise Refusal(f"{chosen.name} deals damage, and only Wounds take dice. Leave out take=.", "take")
    targets = _within_reach(context, at, kind)
    paid, costs = result(attacker) if free else attacks.pay(attacker, chosen)
    total, working = roll(context, chosen, attacker) if rolled is None else (rolled, "")
    soak = outcome.campaign.setup.soak
    taken = {it: attacks.taken(total, blows[it].share, outcome.campaign.named[it], soak) for it in targets}
    made = why.Struck(chosen.name, attacks.working(chosen, attacker, working, total))
    unhurt = [each for each, (amount, _) in taken.items() if not amount]
    missed = why.Missed(listed(unhurt, "and", most=4)) if unhurt else None
    outcome = outcome.update([result(paid, made, missed, *costs)])
    results = []
    for each, (amount, soaked) in taken.items():
        hurt, reasons = attacks.deal(outcome.campaign.named[each], kind, amount, blows[each].magic_first)
        results.append(result(hurt, *reasons, soaked))
    return outcome.update(results)


def _within_reach(context: Context, at: Characters, kind: Harm) -> list[str]:
    """Returns the targets. A group leaves out those who lack the sheet; any others stay, to be refused."""

    def stays(each: Character) -> bool:
        return each.has(attacks.TAKEN_ON[kind]) or each.name in context.singled_out

    return [each.name for each in at if stays(each)] or names(at)
