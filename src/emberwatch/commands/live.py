"""The live parts of the referee's text, and the call that each makes."""

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Context
from emberwatch.commands.topics import dice, encounters, notes, random_tables, roster
from emberwatch.model.note import Note
from emberwatch.model.value import names
from emberwatch.notation.notes.live import Creatures, Dice, Known, Link, Meaning, Prepared
from emberwatch.notation.notes.random_tables import is_table
from emberwatch.rules.creatures.roster import offered


def known(context: Context, near: Note | None = None) -> Known:
    """Returns what a text can refer to. `near` is the note in which it stands."""
    return Known(
        tuple(names(offered(context.world.templates(), context.campaign))),
        tuple(names(context.campaign.encounters)),
        lambda target: context.world.notes().linked(target, near),
    )


def call_for(meaning: Meaning, context: Context) -> Call:
    match meaning:
        case Dice():
            return dice.roll(meaning.dice)
        case Link() if is_table(meaning.note):
            return random_tables.draw(context.world.notes().name_of(meaning.note))
        case Link():
            return notes.read(context.world.notes().name_of(meaning.note))
        case Creatures():
            return roster.add(meaning.template, count=meaning.how_many, together=True)
        case Prepared():
            return encounters.deploy(meaning.encounter)
