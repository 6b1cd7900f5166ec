"""The call that each live part of the referee's text makes."""

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Context
from emberwatch.commands.topics import dice, encounters, notes, random_tables, roster
from emberwatch.notation.notes.live import Creatures, Dice, Link, Meaning, Prepared
from emberwatch.notation.notes.random_tables import is_table


def call_for(meaning: Meaning, context: Context, hidden: bool = False) -> Call:
    """Returns the call. `hidden` is for creatures alone, since an encounter keeps its own hiding."""
    match meaning:
        case Dice():
            return dice.roll(meaning.dice)
        case Link() if is_table(meaning.note):
            return random_tables.draw(context.world.notes().name_of(meaning.note))
        case Link():
            return notes.read(context.world.notes().name_of(meaning.note))
        case Creatures():
            return roster.add(meaning.template, count=meaning.how_many, together=True, hidden=hidden)
        case Prepared():
            return encounters.deploy(meaning.encounter)
