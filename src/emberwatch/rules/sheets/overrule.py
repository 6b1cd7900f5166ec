"""Setting any part of a character directly, as `set` and `add` do."""

from typing import Any, Literal

from emberwatch.model import clock
from emberwatch.model.character import Character, Sheet, Side
from emberwatch.model.cue import Cue
from emberwatch.model.health_sheet import FOE_DICE, Ability, Health
from emberwatch.model.refusal import Refusal, error_field
from emberwatch.model.stat_block import Attack, Stat
from emberwatch.model.value import Shift, Value, drop, find, names, put
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.rules import validation
from emberwatch.rules.sheets import attacks, vitality


class Die(Value, frozen=True):
    """A new die for an Ability. With no `current` its Injuries are kept, and with no `healthy` it goes."""

    name: str
    healthy: int | None
    current: int | None = None


class Edit(Value, frozen=True):
    """The parts of a character to set. Whatever is None stays as it is."""

    dice: tuple[Die, ...] | None = None
    max_hp: int | Literal["none"] | None = None
    hp_dice: str | None = None  # for which `max_hp` stands in
    hp: int | Shift | None = None
    stamina: int | Shift | None = None
    rank: int | Shift | None = None
    short_rests: int | Shift | None = None
    awake: int | Shift | None = None
    basis: tuple[int, ...] | int | Literal["none"] | None = None
    size: str | None = None
    vit: int | None = None
    side: Side | None = None
    dead: bool | None = None
    hidden: bool | None = None
    alias: str | None = None
    note: str | None = None
    stats: tuple[Stat, ...] | None = None
    attacks: tuple[Attack, ...] | None = None
    cues: tuple[Cue, ...] | None = None
    fights: bool | None = None

    def given(self, fields: tuple[str, ...]) -> dict[str, Any]:
        return {field: value for field in fields if (value := getattr(self, field)) is not None}

    @property
    def fields(self) -> list[str]:
        """Returns what it sets, in the referee's words."""
        basis = "vitals" if isinstance(self.basis, tuple) else "max_vit"
        plain = self.given(("max_hp", *OF_HEALTH, *OF_VITALITY, *OF_CHARACTER))
        return [*(die.name for die in self.dice or ()), *(basis if f == "basis" else f for f in plain)]

    def for_sheets_of(self, character: Character) -> "Edit":
        fields = {Sheet.HEALTH: ("dice", "max_hp", *OF_HEALTH), Sheet.VITALITY: OF_VITALITY}
        edit = self.but(**{field: None for s in Sheet if not character.has(s) for field in fields[s]})
        return edit if character.abilities else edit.but(dice=None, stamina=None)


# A field of an edit sets the character's, or the Health sheet's, field of the same name.
OF_CHARACTER = tuple(it for it in Edit.__struct_fields__ if it in Character.__struct_fields__)
OF_HEALTH = tuple(it for it in Edit.__struct_fields__ if it in Health.__struct_fields__)
OF_VITALITY = ("basis", "size", "vit")


def overrule(character: Character, edit: Edit, fresh: bool = False) -> Character:
    """Applies an edit. A `fresh` character starts with all that their CON gives, unless told otherwise."""
    changed = character.but(
        health=_health(character.health, edit, fresh),
        vitality=_vitality(character.vitality, edit),
        **edit.given(OF_CHARACTER),
    )
    if not (changed.health or changed.vitality):
        field = "max_vit" if edit.basis else "max_hp" if edit.max_hp else "CON"
        raise Refusal("A character needs a sheet, and that leaves none.", field)
    validation.check_party_dice(changed, just_set=names(edit.dice or ()))
    return changed if edit.attacks else attacks.with_payable_costs(changed)


def _with_maxima(sheet: Health | None, edit: Edit, fresh: bool) -> Health | None:
    """Returns the sheet with its new Abilities and maximum HP. With neither left, it goes."""
    old = sheet or Health((), 0, 0)
    abilities = old.abilities
    for die in edit.dice or ():
        with error_field(die.name):
            abilities = _with_die(abilities, die)
    max_hp = None if edit.max_hp == "none" else edit.max_hp or old.given_max_hp
    if not (abilities or max_hp):
        return None
    new = old.but(abilities=abilities, given_max_hp=max_hp, hp_dice="" if edit.max_hp else old.hp_dice)
    validation.check_abilities(new)
    if fresh or sheet is None:
        return new.filled()
    if old.is_hp_alone:
        new = new.but(stamina=new.max_stamina)
    if edit.max_hp and old.hp == old.max_hp:  # the unhurt stay unhurt (H6)
        new = new.but(hp=new.max_hp)
    return new.clamped()


def _health(sheet: Health | None, edit: Edit, fresh: bool) -> Health | None:
    if edit.dice or edit.max_hp:
        sheet = _with_maxima(sheet, edit, fresh)
        if sheet is None:
            return None
    if not (given := edit.given(OF_HEALTH)):
        return sheet
    if sheet is None:
        field = next(iter(given))
        raise Refusal(
            f"{field} belongs on a Health sheet. CON=d10 gives one.",
            field,
            "This belongs on a Health sheet. Give them a CON die too.",
        )
    sheet = sheet.but(**{field: _shifted(sheet, field, value) for field, value in given.items()})
    if "short_rests" in given and sheet.short_rests == 0:
        sheet = sheet.but(last_short_rest=None)
    return sheet if sheet.fatigue else sheet.but(check_due=False)


def _shifted(sheet: Health, field: str, value: int | Shift) -> Any:
    if not isinstance(value, Shift):
        return value
    now, least = getattr(sheet, field), 1 if field == "rank" else 0
    shown = clock.span if field == "awake" else str
    if now + value.by < least:
        too_low = f"is {shown(now)}, so it cannot lose {shown(-value.by)}."
        raise Refusal(f"{field} {too_low}", field, f"It {too_low}")
    return min(now + value.by, clock.END)


def _with_die(abilities: tuple[Ability, ...], die: Die) -> tuple[Ability, ...]:
    if die.healthy is None:
        return drop(abilities, die.name)
    if die.current is None:
        old = find(abilities, die.name)
        return put(abilities, Ability(die.name, die.healthy, old.injuries if old else 0))
    if die.current > die.healthy:
        raise Refusal(f"{die.name} cannot be d{die.current}, above its healthy d{die.healthy}.")
    injuries = FOE_DICE.index(die.current) - FOE_DICE.index(die.healthy)
    return put(abilities, Ability(die.name, die.healthy, injuries))


def _vitality(sheet: Vitality | None, edit: Edit) -> Vitality | None:
    if edit.basis == "none":
        return None
    if not (given := edit.given(OF_VITALITY)):
        return sheet
    if sheet is None:
        if edit.basis is None:
            field = next(iter(given))
            raise Refusal(
                f"{field} belongs on a Vitality sheet. max_vit=5 gives one.",
                field,
                "This belongs on a Vitality sheet. Give them Core Vitals or a Maximum VIT too.",
            )
        sheet = Vitality(edit.basis)
    sheet = vitality.with_maximum(sheet, edit.basis or sheet.basis, edit.size or sheet.size)
    return sheet if edit.vit is None else vitality.with_vit(sheet, edit.vit)
