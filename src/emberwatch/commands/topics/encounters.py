"""Commands for encounters that are prepared ahead of play."""

from dataclasses import replace

from emberwatch import notation
from emberwatch.commands.language import initiative, kept_dice, quantities
from emberwatch.commands.language.context import Characters, Context, Listing
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.running import run_line
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.targets import LIVING, pick
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics import fights, off_roster
from emberwatch.commands.topics.roster import ANY_ENCOUNTER
from emberwatch.model import limits, why
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.encounter import Encounter
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.value import Shift, find, names
from emberwatch.notation import symbols
from emberwatch.notation.amounts import Amount
from emberwatch.notation.kept_dice import has_dice, plus
from emberwatch.rules.creatures import copies, encounters
from emberwatch.rules.outcomes.outcome import Outcome

topic = Topic("Encounters")


def _prepared(context: Context, text: str) -> Encounter:
    encounter = pick(context.campaign.encounters, text, "a prepared encounter")
    context.note_meaning(text, [encounter])
    return encounter


def _creatures(context: Context, _: Characters) -> list[str]:
    return [name for each in context.campaign.encounters for name in names(each.troops)]


def _names_a_creature(context: Context, text: str) -> bool:
    return any(find(each.troops, text) for each in context.campaign.encounters)


def _how_many(context: Context, text: str) -> NumberOrDice | Shift:
    if has_dice(text) and not symbols.split_sign(text)[0]:
        return kept_dice.read_count(context, text)
    return quantities.value_or_shift(context, text, 0, limits.ENCOUNTER_SIZE)


ENCOUNTER = replace(ANY_ENCOUNTER, read=_prepared)
CREATURE = Param("CREATURE", lambda context, text: text, _creatures, fits=_names_a_creature)
HOW_MANY = quantities.numeric("N|+N|-N", _how_many)


@topic.command("encounters")
def encounters_(context: Context) -> Listing:
    """Lists the prepared encounters. `add ... to=ENCOUNTER` starts one."""
    outcome = context.outcome
    for each in context.campaign.encounters:
        outcome = outcome.say(why.EncounterListed(each.name, each.outline))
    return Listing(outcome.events or outcome.say(why.NoEncounters()).events)


@topic.command(
    'encounter Crypt note="They rise at the bell"',
    replace(ANY_ENCOUNTER, spaced=True),
    options=[
        Option("name", plain("NAME", notation.label), "A new name."),
        Option("note", plain("TEXT", notation.note), "The referee's note."),
    ],
)
def encounter_(context: Context, old: Encounter, name: str | None = None, note: str | None = None) -> Outcome:
    """Starts an empty encounter, or changes the name or note of one."""
    outcome, new = context.outcome, old if note is None else old.but(note=note)
    if new not in context.campaign.encounters:
        is_new = old not in context.campaign.encounters
        told = (why.EncounterStarted if is_new else why.EncounterNoted)(new.name)
        outcome = encounters.with_encounter(outcome, new).say(told)
    return encounters.rename(outcome, new, name) if name and name != new.name else outcome


@topic.command("prepare Ambush foes", ANY_ENCOUNTER, LIVING)
def prepare(context: Context, encounter: Encounter, who: Characters) -> Outcome:
    """Moves characters, as they stand, off the roster and into an encounter. Its own survivors replace
    what it holds, and its fallen stay on the roster unless they are named."""
    fallen = {each.name for each in who if each.is_out and encounters.is_from(each, encounter)}
    if not (moving := [each for each in who if each.name not in fallen - context.singled_out]):
        raise Refusal(f"None of them has survived. To empty {encounter.name}, discard it.")
    return encounters.prepare(context.outcome, encounter, moving)


@topic.command("muster Ambush Wolf 5", ENCOUNTER, CREATURE, HOW_MANY)
def muster(context: Context, encounter: Encounter, creature: str, count: NumberOrDice | Shift) -> Outcome:
    """Says how many of a creature an encounter holds, as a number or as dice. 0 takes them out."""
    troop = pick(encounter.troops, creature, f"a creature of {encounter.name}")
    context.note_meaning(creature, [troop])
    wanted = plus(troop.count, count.by) if isinstance(count, Shift) else count
    wanted = max(0, wanted) if isinstance(wanted, int) else wanted
    return encounters.muster(context.outcome, encounter, troop, wanted)


@topic.command("revise Ambush set Wolf hidden=yes", ENCOUNTER, off_roster.command(off_roster.EDITS))
def revise(context: Context, encounter: Encounter, command: str) -> Outcome:
    """Changes an encounter's creatures, with a command such as `set`, `attack`, `stat` or `remove`."""
    creatures = encounters.as_templates(encounter)
    with concerning(encounter.name):
        changed = off_roster.run(context, creatures, command, off_roster.EDITS)
    new = encounters.with_creatures(encounter, changed.creatures)
    if new == encounter:
        return context.outcome
    told = off_roster.summary(creatures, changed)
    return encounters.with_encounter(context.outcome, new).say(why.Revised(encounter.name, told))


@topic.command(
    "deploy Ambush",
    replace(ENCOUNTER, spaced=True),
    options=[
        initiative.OPTION,
        Option("fight", plain("WORDS", str), 'Starts a fight in the same step: `fight="all init=Mara:15"`.'),
        Option("roll", fights.DICE, "Starts one too, and rolls for each who has no initiative."),
    ],
)
def deploy(
    context: Context,
    encounter: Encounter,
    init: Amount | None = None,
    fight: str | None = None,
    roll: Amount | None = None,
) -> Outcome:
    """Brings fresh copies in, numbered, with like foes grouped. Mid-fight they are reinforcements. The
    encounter stays, to be used again."""
    if init and not context.campaign.fight:
        raise Refusal("There is no fight for them to join. Deploy them, and then start one.", "init")
    counts = [kept_dice.rolled(context, it.count) for it in encounter.troops]
    newcomers = kept_dice.arriving(context, encounters.arrivals(context.campaign, encounter, counts))
    outcome = copies.make_way(context.outcome.say(why.Deployed(encounter.name)), newcomers)
    outcome = initiative.add(context, outcome, newcomers, init)
    if fight is None and roll is None:
        return outcome
    rolling = fights.fight_(roll=roll.text if roll else None)
    return _with_fight(context, outcome, f"fight {fight or ''} {rolling.words}")


def _with_fight(context: Context, deployed: Outcome, line: str) -> Outcome:
    """Starts a fight after deploying. Its line is read only now, since it may name the newcomers."""
    afterwards = replace(context, campaign=deployed.campaign, rolls=[])
    started = run_line(fights.fight_.command, line.strip(), afterwards)
    assert isinstance(started, Outcome)
    return deployed.but(campaign=started.campaign).log(*started.events)


@topic.command("discard Ambush", replace(ENCOUNTER, spaced=True))
def discard(context: Context, encounter: Encounter) -> Outcome:
    """Drops a prepared encounter. Those already deployed stay."""
    return encounters.discard(context.outcome, encounter)
