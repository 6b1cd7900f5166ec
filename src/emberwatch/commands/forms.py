"""From a form's fields to the options of `add`, `set`, `setup` and `event`.

A form is its fields' texts by option word or Ability. A refusal's `field` is one of those keys.
"""

import re

from emberwatch import notation
from emberwatch.commands.language.call import Call
from emberwatch.commands.language.fields import NONE
from emberwatch.model.refusal import Refusal, error_field
from emberwatch.model.text import quoted
from emberwatch.notation.symbols import tidy

FormValues = dict[str, str]
MORE_ABILITIES = "more_abilities"  # one field for any number of them
ABILITY = re.compile(r'([^\s,=:"]+)(?: ?[=:] ?| )([^\s,=:"]+)[ ,]*')
BASES = ("vitals", "max_vit")


def with_character_changes(call: Call, before: FormValues, after: FormValues) -> Call:
    """Adds to a call of `add` or `set` only what was changed, so that the rest keeps following the rules."""
    changed = _changed(before, after)
    with error_field(MORE_ABILITIES):
        more = _abilities(changed.pop(MORE_ABILITIES, ""))
    if any(word in changed for word in BASES) and not any(after.get(word, "").strip() for word in BASES):
        changed["max_vit"] = NONE
    for word, text in changed.items():
        if word.isupper():  # an Ability
            # The field showed its Injuries, so a single die typed over them is an uninjured one.
            healed = "/" in before[word] and text and "/" not in text and text.lower() != NONE
            changed[word] = f"{text}/{text}" if healed else text or NONE
    if changed.get("max_hp") == "":
        changed["max_hp"] = NONE
    given = {
        word: text
        for word, text in changed.items()
        if text or word in ("note", "alias", "name", "stats", "attacks", "cues")
    }
    for word, text in [*given.items(), *more]:  # one by one, so that an Ability given twice is refused
        call = call.adding(**{word: text})
    return call


def with_changes(call: Call, before: FormValues, after: FormValues) -> Call:
    """Adds an option for each field that was changed."""
    return call.adding(**_changed(before, after))


def _changed(before: FormValues, after: FormValues) -> FormValues:
    return {word: text.strip() for word, text in after.items() if text != before[word]}


def _abilities(text: str) -> list[tuple[str, str]]:
    """Reads `STR=d10 DEX=d8`, or `Str d10, Dex 8`."""
    left, options = tidy(text), []
    while left:
        if not (found := ABILITY.match(left)):
            raise Refusal(f"{quoted(left)} is not an Ability and its die, such as STR d10.")
        # Spelled out as dice, so that HP=8 is never taken for the option.
        dice = (
            NONE
            if found[2].lower() == NONE
            else "/".join(f"d{notation.die(it)}" for it in found[2].split("/"))
        )
        options.append((notation.ability_name(found[1]), dice))
        left = left[found.end() :]
    return options
