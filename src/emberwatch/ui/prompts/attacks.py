"""The key for an attack: who makes it, which one, at whom, and how much of the roll they take."""

from collections.abc import Sequence
from contextlib import suppress

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics.attacks import ALL, HALF, NONE, roll, share_of, strike
from emberwatch.commands.topics.health import stamina
from emberwatch.commands.topics.vitality import spend
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.stat_block import Attack, Harm
from emberwatch.model.value import names
from emberwatch.reports import stat_block
from emberwatch.reports.words import sentence
from emberwatch.rules.fights import attackers
from emberwatch.rules.sheets import attacks
from emberwatch.ui.base.text import CANCEL, LIST_HINTS, Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.prompts.keypress import answer_keys, pick_by_key
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Cancelled, Choice, Question

DIGITS = tuple("0123456789")
OPERATORS = tuple("+-*/")
PARRY = "parry"


@Key("E", "strike", "Attack", strike, footer="attack", when=attackers.require_any, on_selection=False)
async def make_attack(asking: Asking) -> Call:
    session, armed = asking.session, attackers.armed_and_up(asking.campaign)
    assert session.selected
    struck = attackers.struck_this_turn(session.recent.story()) if len(armed) > 1 else set()
    attacker = attackers.attacker(armed, session.selected, struck)
    # A turn starts with the attacker selected, which is no wish to hit them. A mark is one.
    spared = {attacker.name} if session.marks else {attacker.name, *names(armed)}
    targets = [each for each in asking.who if each.name not in spared]

    attack = await _which(asking, attacker, targets)
    harm = attacks.harm(attack, attacker)
    call = strike(attacker.name, attack.name, free=await _goes_unpaid(asking, attacker, attack))
    if not (targets := targets or await _at_whom(asking, attacker, attack)):
        return call

    total, working = roll(session.store.context(), attack)
    call = session.tried(call.adding(at=targets, rolled=total))
    title = f"{attacker.name}'s {attack.name} → {spoken(targets)}"
    rolled = attacks.working(attack, working, total)
    return await _how_much(asking, call, title, rolled, total, harm, targets)


async def _which(asking: Asking, attacker: Character, targets: list[Character]) -> Attack:
    if len(attacker.attacks) == 1:
        return attacker.attacks[0]
    width = max(len(each.dice) for each in attacker.attacks)
    choices = [
        Choice(it, it.name, f"{it.dice:{width}}  {stat_block.terms(it, attacker)}", key=stat_block.key(place))
        for place, it in enumerate(attacker.attacks)
    ]
    title = f"{attacker.name} attacks {spoken(targets)}".strip()
    return await pick_by_key(asking.ask, title, message("With which?", Tone.KEY), choices)


async def _goes_unpaid(asking: Asking, attacker: Character, attack: Attack) -> bool:
    try:
        attacks.pay(attacker, attack)
    except Refusal as refusal:
        return await asking.ask.pick(attack.name, [Choice(True, "Attack without paying")], str(refusal))
    return False


async def _at_whom(asking: Asking, attacker: Character, attack: Attack) -> list[Character]:
    harm = attacks.harm(attack, attacker)
    likely = attackers.likely_targets(asking.campaign, attacker, harm)
    choices = [Choice([it], it.name, _standing(it, harm)) for it in likely]
    choices.append(Choice([], "Just roll it"))
    remark = "Or select or mark the targets first."
    return await asking.pick(f"{attacker.name}'s {attack.name}, at whom?", choices, remark)


async def _how_much(
    asking: Asking, call: Call, title: str, rolled: str, total: int, harm: Harm, targets: Sequence[Character]
) -> Call:
    """Asks what they take. A digit starts another number, and a sign a sum that begins with the roll."""
    choices = [
        Choice(share, share.title(), stat_block.dealt(harm, share_of(total, share)), Tone.PLAIN, share[0])
        for share in (ALL, HALF, NONE)
    ]
    answers = {it.key: it.value for it in choices} | {it: it for it in DIGITS}
    answers |= {sign: f"{total}{sign}" for sign in OPERATORS}
    can_pay = [each for each in targets if each.vitality or each.abilities]
    parry_key = asking.session.keymap.key("spend_for") if can_pay else ""
    if parry_key:
        answers[parry_key] = PARRY

    def with_share(share: str) -> Call:
        return asking.session.tried(call if share == ALL else call.adding(deal=share))

    other = Choice("", "Another", f"type it, or -2 for {total}-2", key="…")
    remark = "; ".join(f"{each.name}: {_standing(each, harm)}" for each in targets[:4])
    label = message(f"Rolled {rolled}", Tone.KEY)
    offered = [*LIST_HINTS, Hint(parry_key, "pay for a parry")] if parry_key else LIST_HINTS
    question = Question(
        label, offered, remark, [*choices, other], keys=answer_keys(asking.ask, answers), title=title
    )
    while (answer := await asking.ask.ask(question)) == PARRY:
        with suppress(Cancelled):  # back to the same roll
            question.remark = f"{await _parry(asking, can_pay)}. {remark}"
    if answer in (ALL, HALF, NONE):
        return with_share(answer)
    hints = Hint("enter", "deal it"), CANCEL
    label = message(f"{title}, in place of {total}:", Tone.KEY)
    typed: Call = await asking.ask.ask(Question(label, hints, remark, read=with_share, begun=answer))
    return typed


async def _parry(asking: Asking, targets: list[Character]) -> str:
    """Pays for it as a step of its own, and says what was paid."""
    payer = await asking.pick("Who parries?", (Choice(each, each.name) for each in targets))

    def pay(cost: str) -> str:
        call = spend(payer.name, cost) if payer.vitality else stamina(payer.name, f"-{cost}")
        return sentence(asking.session.do(call.adding(for_=PARRY))[-1])

    return await asking.ask.text(
        f"{payer.name} parries, for {'AD' if payer.vitality else 'Stamina'}", pay, "1"
    )


def _standing(target: Character, harm: Harm) -> str:
    """Returns what the referee judges a blow by."""
    if harm is Harm.DAMAGE:
        left = f"HP {target.health_sheet().hp}/{target.health_sheet().max_hp}"
    else:
        left = f"VIT {target.vitality_sheet().vit}/{target.vitality_sheet().max_vit}"
    return ", ".join([left, *map(stat_block.fact, target.stats)])
