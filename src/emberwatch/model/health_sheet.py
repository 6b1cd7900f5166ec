"""The Health sheet, and all that follows from what is written on it."""

from emberwatch.model.clock import DAY, PHASE
from emberwatch.model.refusal import unknown
from emberwatch.model.value import Value, find, names

DICE = (12, 10, 8, 6)
FOE_DICE = (20, *DICE, 4)  # H7
LOWEST = DICE[-1]  # that an Injury can bring a die to
STEP = 2


class Ability(Value, frozen=True):
    name: str
    healthy: int
    injuries: int = 0

    @property
    def die(self) -> int:
        if not self.injuries:
            return self.healthy
        once_injured = min(self.healthy - STEP, DICE[0])  # a d20 steps down to d12
        return once_injured - STEP * (self.injuries - 1)

    def stepped(self, injuries: int) -> "Ability":
        """Returns it with this many more Injuries, or fewer."""
        return self.but(injuries=self.injuries + injuries)

    @property
    def is_wound(self) -> bool:
        """Returns whether Injuries have brought it to d6. A healthy d6 is no Wound (H5)."""
        return self.die == LOWEST and self.injuries > 0


class Cap(Value, frozen=True):
    """Reduced recovery: the most that a rest may give."""

    hp: int
    stamina: int

    def stricter(self, other: "Cap | None") -> "Cap":
        return Cap(min(self.hp, other.hp), min(self.stamina, other.stamina)) if other else self

    def __str__(self) -> str:
        return f"{self.hp}/{self.stamina}"


class Health(Value, frozen=True):
    abilities: tuple[Ability, ...]
    hp: int
    stamina: int
    rank: int = 1
    had_respite: bool = False  # since the last gain in Rank
    short_rests: int = 0
    last_short_rest: int | None = None  # the clock at the start of its phase
    # These two are lengths, not clock times, so that relabelling the clock tires nobody.
    awake: int = 0
    since_long_rest: int = DAY  # since the last that counted (R5); stops at a day, when it no longer matters
    check_due: bool = False
    reduced: Cap | None = None  # for the next rest
    given_max_hp: int | None = None  # outright, so that it does not follow CON (H6)
    last_long_rest: int | None = None  # the clock as it ended, so that a clock set later shortens the wait
    asleep: int = 0  # in a paused Long Rest; added to `awake` only if they get up (F2)
    hp_dice: str = ""  # to roll for each copy; until then, `given_max_hp` is halfway through their range

    def ability(self, name: str) -> Ability:
        if (ability := find(self.abilities, name)) is None:
            raise unknown(name, "an Ability on this sheet", names(self.abilities))
        return ability

    @property
    def is_hp_alone(self) -> bool:
        """Returns whether it has no Abilities, and so no Stamina, Injury or fatigue (H6)."""
        return not self.abilities

    @property
    def max_stamina(self) -> int:
        return self.ability("CON").die if self.abilities else 0

    @property
    def max_hp(self) -> int:
        return self.given_max_hp or 2 * self.max_stamina

    @property
    def wound(self) -> Ability | None:
        return next((ability for ability in self.abilities if ability.is_wound), None)

    @property
    def injured(self) -> list[Ability]:
        """Returns the injured Abilities, worst first, and so the Wound before all (H4)."""
        hurt = (ability for ability in self.abilities if ability.injuries)
        return sorted(hurt, key=lambda ability: (ability.die, -ability.injuries))

    def would_kill(self, ability: Ability, is_foe: bool = False) -> bool:
        """Returns whether an Injury there would go below d6 or, in the party, make a second d6 (H7)."""
        if ability.die <= LOWEST:
            return True
        return not is_foe and ability.die - STEP == LOWEST and any(it.die == LOWEST for it in self.abilities)

    @property
    def fatigue(self) -> int:
        return max(0, (self.awake - DAY) // PHASE + 1) if self.abilities else 0

    def slept(self) -> "Health":
        """Returns the sheet after a completed Long Rest, whether or not that gave anything (R7)."""
        return self.but(awake=0, asleep=0, check_due=False, short_rests=0, last_short_rest=None)

    def with_hp_rolled(self, total: int) -> "Health":
        """Returns the sheet with this maximum in place of its dice. The unhurt stay unhurt."""
        hp = total if self.hp == self.max_hp else min(self.hp, total)
        return self.but(hp=hp, given_max_hp=total, hp_dice="")

    def clamped(self) -> "Health":
        return self.but(hp=min(self.hp, self.max_hp), stamina=min(self.stamina, self.max_stamina))

    def filled(self) -> "Health":
        return self.but(hp=self.max_hp, stamina=self.max_stamina)
