"""Commands that roll."""

from emberwatch.commands.declare import Key, Param, Topic
from emberwatch.commands.params import plain
from emberwatch.commands.scene import Characters, Scene
from emberwatch.commands.who import WITH_HEALTH
from emberwatch.rules import fatigue, limits
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.refusal import Refusal
from emberwatch.rules.text import quoted

topic = Topic("Dice")
CHECKS = ("CON+PRE", "CON+CON")


def _abilities(_: Scene, text: str) -> list[str]:
    abilities = [name.strip() for name in text.split("+")]
    if not all(abilities) or len(abilities) > limits.ABILITIES:
        raise Refusal(f"{quoted(text)} is not a Check. Join Abilities with +, as in CON+PRE.")
    return abilities


@topic.command(
    "roll 4d6kh3",
    plain("DICE", str, "d20", "2d6", greedy=True),
    keys=[Key("R", "roll", "Roll dice", "roll {dice}")],
)
def roll(scene: Scene, dice: str) -> Outcome:
    """Rolls and logs. `kh` and `kl` keep the highest or lowest dice. Any amount may be dice too."""
    scene.roll(dice)
    return scene.outcome


@topic.command(
    "check party CON+PRE",
    WITH_HEALTH,
    Param("ABILITY+ABILITY", _abilities, lambda scene, who: CHECKS, greedy=True),
    keys=[Key("K", "check", "Roll a Check", "check {who} {check}")],
)
def check(scene: Scene, who: Characters, abilities: list[str]) -> Outcome:
    """Rolls each character's current dice. The referee judges the result."""
    return scene.each(who, fatigue.check, abilities, scene.chance)
