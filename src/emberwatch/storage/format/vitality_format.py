"""A character's Vitality sheet, in both directions."""

from emberwatch import notation
from emberwatch.model.refusal import Refusal
from emberwatch.model.vitality_sheet import MOST_DICE, SIZES, Effect, Vitality
from emberwatch.storage.format.label_format import read_secrecy, write_secrecy
from emberwatch.storage.format.reading import Table, flag, named, tally, texts, typed
from emberwatch.storage.toml.merge import Data, Implied, unless

DETAILS = ("size", "wounds", "extra_dice", "used", "magic", "effects", "pool", "gasp_due", "rolled")
KEYS = ("vitals", "max_vit", *DETAILS)
dice = typed(notation.number, 0, MOST_DICE)


def read(table: Table) -> Vitality | None:
    vitals = table.get("vitals", lambda value: notation.vitals(texts(value)), None)
    given = table.get("max_vit", typed(notation.number, 1, MOST_DICE), None)
    if not (basis := vitals or given):
        table.refuse_strays(DETAILS, "vitals or max_vit")
        return None
    wounds, extra = table.get("wounds", tally, 0), table.get("extra_dice", dice, 0)
    if wounds and extra:
        raise Refusal("wounds and extra_dice cannot both be above 0: a Wound takes an extra die for good.")
    sheet = Vitality(
        basis,
        table.get("size", typed(notation.one_of, "a Size", SIZES), "medium"),
        wounds - extra,
        table.get("used", dice, 0),
        table.get("magic", dice, 0),
        table.get("effects", named(_read_effect), ()),
        table.get("pool", typed(notation.number), None),
        table.get("gasp_due", flag, False),
        table.get("rolled", flag, False),
    )
    if given and given != sheet.max_vit:
        raise Refusal(f"vitals give a Maximum VIT of {sheet.max_vit}, but max_vit says {given}. Keep one.")
    return sheet


def write(sheet: Vitality) -> Data:
    return {
        "vitals": None if isinstance(sheet.basis, int) else list(sheet.basis),
        "max_vit": sheet.basis if isinstance(sheet.basis, int) else Implied(sheet.max_vit),
        "size": unless("medium", sheet.size),
        "wounds": unless(0, max(0, sheet.wounds)),
        "extra_dice": unless(0, max(0, -sheet.wounds)),
        "used": unless(0, sheet.used),
        "magic": unless(0, sheet.magic),
        "effects": {effect.name: _write_effect(effect) for effect in sheet.effects} or None,
        "pool": sheet.pool,
        "gasp_due": unless(False, sheet.gasp_due),
        "rolled": sheet.rolled or None,  # taken out again, so that the save returns to format 1
    }


def _read_effect(name: str, data: object) -> Effect:
    held = typed(notation.number, 1, MOST_DICE)
    if not isinstance(data, dict):
        return Effect(name, held(data))
    table = Table(data, ("dice", "secret"))
    return Effect(name, table.need("dice", held), table.get("secret", read_secrecy, None))


def _write_effect(effect: Effect) -> Data | int:
    if effect.secret is None:
        return effect.dice
    return {"dice": effect.dice, "secret": write_secrecy(effect.secret)}
