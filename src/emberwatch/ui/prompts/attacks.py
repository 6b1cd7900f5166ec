"""The key for an attack: who makes it, which one, at whom, and how much of the roll they take."""

from dataclasses import dataclass

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics.attacks import roll, strike
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.stat_block import Attack
from emberwatch.model.value import names
from emberwatch.reports import stat_block
from emberwatch.rules.fights import attackers
from emberwatch.rules.sheets import attacks
from emberwatch.ui.base.text import message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.prompts.blows import Blows, standing
from emberwatch.ui.prompts.keypress import pick_by_key
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import CharacterClicked, Choice


@Key(
    "E",
    "strike",
    "Attack",
    strike,
    footer="attack",
    when=attackers.require_any,
    on_selection=False,
    also="strike, swing, shoot",
)
async def make_attack(asking: Asking) -> Call:
    session, armed = asking.session, attackers.armed_and_up(asking.campaign)
    assert session.selected
    struck = attackers.struck_this_turn(session.recent.story()) if len(armed) > 1 else set()
    attacker = attackers.attacker(armed, session.selected, struck)
    # A turn starts with the attacker selected, which is no wish to hit them. A mark is one.
    spared = {attacker.name} if session.marks else {attacker.name, *names(armed)}
    targets = [each for each in asking.who if each.name not in spared]

    attacking = _Attacking(asking, attacker)
    while True:
        try:
            return await attacking.at(targets)
        except CharacterClicked as click:
            clicked = session.targets if click.marks else [asking.campaign.named[click.name]]
            targets = [each for each in clicked if each.name != attacker.name]


@dataclass
class _Attacking:
    """One attack. It keeps what has been answered and rolled, since a click may change its targets."""

    asking: Asking
    attacker: Character
    attack: Attack | None = None
    free: bool | None = None
    rolled: tuple[int, str] | None = None

    async def at(self, targets: list[Character]) -> Call:
        asking, attacker = self.asking, self.attacker
        attack = self.attack = self.attack or await _which(asking, attacker, targets)
        if self.free is None:
            self.free = await _goes_unpaid(asking, attacker, attack)
        call = strike(attacker.name, attack.name, free=self.free)
        if not (targets := targets or await _at_whom(asking, attacker, attack)):
            return call
        total, fallen = self.rolled = self.rolled or roll(asking.session.store.context(), attack, attacker)
        call = asking.session.tried(call.adding(at=targets, rolled=total))
        title, working = f"{attacker.name}'s {attack.name}", attacks.working(attack, attacker, fallen, total)
        rows = sorted(targets, key=lambda it: asking.session.order.index(it.name))
        return await Blows(asking, call, title, working, total, attacks.harm(attack, attacker), rows).ask()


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
    choices = [Choice([it], it.name, standing(it, harm)) for it in likely]
    choices.append(Choice([], "Just roll it"))
    remark = "Or click them. To attack several, mark them."
    return await asking.pick(f"{attacker.name}'s {attack.name}, at whom?", choices, remark)
