"""The one place where events become sentences."""

from string import Formatter

from emberwatch.model import clock
from emberwatch.model.calendar import NUMBERED, Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Change, Event
from emberwatch.model.reasons import Reason, Why
from emberwatch.model.text import counted, printable

# {0:time} is a duration, {0:clock} a moment, and {0:#Wound} a count of that noun.
WORDS = {
    Why.ADDED: "arrives",
    Why.HEALTHY_D6: "beware: a healthy d6 in {0} is no Wound, but an Injury there, or a second d6, kills",
    Why.REMOVED: "removed",
    Why.RENAMED: "was called {0}",
    Why.NOTED: 'note "{0}"',
    Why.OVERRULED: "the referee set {0}",
    Why.HIDDEN: "hidden from the players",
    Why.REVEALED: "revealed",
    Why.ALIASED: "known to the players as {0}",
    Why.UNMASKED: "unmasked, no longer known as {0}",
    Why.DIED: "DEAD",
    Why.REVIVED: "alive again",
    Why.DEFEATED: "down",
    Why.KEPT: "kept in the bestiary as {0}",
    Why.FORGOTTEN: "{0} is out of the bestiary",
    Why.TEMPLATE: "{0}: {1}",
    Why.SET_UP: "The table's setup changed: {0}",
    Why.STAT: "noted {0} {1}",
    Why.CLEARED_STAT: "{0} is no longer noted",
    Why.ATTACK: "has the attack {0}, {1}",
    Why.CLEARED_ATTACK: "no longer has the attack {0}",
    Why.STRUCK: "attacks with {0}, {1}",
    Why.MISSED: "nothing to {0}",
    Why.ENCOUNTER: "{0}: {1}",
    Why.NO_ENCOUNTERS: "No encounter is prepared",
    Why.ENCOUNTER_STARTED: "{0} is a new encounter",
    Why.ENCOUNTER_NOTED: "{0} has a new note",
    Why.ENCOUNTER_RENAMED: "{0} is now called {1}",
    Why.ENCOUNTER_CHANGED: "{0} is prepared: {1}",
    Why.PREPARED: "Prepared for {0}: {1}",
    Why.MUSTERED: "{0}: {1} ×{2} → ×{3}",
    Why.REVISED: "Revised {0}: {1}",
    Why.DEPLOYED: "{0} is deployed",
    Why.DISCARDED: "{0} is discarded",
    Why.TEMPLATE_EDITED: "In the bestiary: {0}",
    Why.DAMAGE: "{0} damage",
    Why.HEALING: "healed {0}",
    Why.STAMINA_SPENT: "spent {0} Stamina",
    Why.BOUGHT: "on {0}",
    Why.STAMINA_REGAINED: "regained {0} Stamina",
    Why.SHORTFALL: "{0} more than there was",
    Why.EXCESS: "{0} past the maximum lost",
    Why.ZERO_HP: "AT 0 HP",
    Why.INJURY: "Injury to {0}",
    Why.WOUNDED: "now WOUNDED",
    Why.BELOW_D6: "already at d6",
    Why.SECOND_D6: "a second d6",
    Why.MENDED: "recovered an Injury to {0}",
    Why.RANK: "gained a Rank after a Respite",
    Why.RANK_APPROVED: "gained a Rank, approved by the referee",
    Why.FATIGUE: "too long awake, a Check may be called",
    Why.TO_BE_REDUCED: "the next rest gives at most {0} HP and {1} Stamina",
    Why.NOT_TO_BE_REDUCED: "the next rest is not reduced",
    Why.SPENT: "spent {0} {1}",
    Why.SPENT_ON: "spent {0} {1} on {2}",
    Why.TRANCE: "Trance of {0}",
    Why.COMMITTED: "committed {0} to {1}",
    Why.RELEASED: "released {0}",
    Why.EFFECT_LOST: "{0} ends with its last die",
    Why.REFRESH: "Refresh",
    Why.WOUNDS: "{0:#Wound}",
    Why.RESTORED: "{0} VIT of healing",
    Why.POOL: "Critical Recovery Pool of {0}",
    Why.UNCHANGED: "{0}, no change",
    Why.GASP: "Last Gasp, a {0}",
    Why.COLLAPSED: "now {0}",
    Why.REST: "{0} of {1:time}, until {2:clock}",
    Why.RAN_ON: "running {0:time} over so that an early bedtime still counts",
    Why.WAITED: "after waiting {0:time}",
    Why.COULD_WAIT: "too soon unless they wait {0:time}",
    Why.COULD_BE: "long enough for {0}",
    Why.RESTED: "{0}",
    Why.NO_REST: "no benefit",
    Why.BROKEN: "the {0} was broken after {1:time}",
    Why.UNSAFE: "not safe for them",
    Why.TOO_EARLY: "{0:time} too early for another Long Rest",
    Why.SAME_PHASE: "already had a Short Rest this phase",
    Why.THREE_SHORT: "already had 3 Short Rests since a Long Rest",
    Why.FORCE_IT: "force overrules",
    Why.IDLE: "nothing gained, so it counts against no limit",
    Why.DENIED: "rest denied",
    Why.FORCED: "but forced",
    Why.ADVISORY: "but the limits are advisory",
    Why.REDUCED: "reduced to at most {0} HP and {1} Stamina",
    Why.AIDED: "with aid",
    Why.NO_AID: "the Wound stays without aid, and so does every other Injury",
    Why.UNSAFE_FOR_INJURIES: "Injuries need safety",
    Why.HEALED_BY_REST: "{0:#Wound} healed",
    Why.TOO_SHORT_TO_HEAL: "under 8 h, so no Wounds heal",
    Why.NO_HEALING_SET: "no Wounds heal, as the setup has no rest healing",
    Why.STILL_DOWN: "still {0}: a rest does not settle the roll",
    Why.TIME: "{0:time} later: {1:clock}",
    Why.SLEEPLESS: "Nobody slept. To sleep on the way, undo and add nightly=unsafe or nightly=safe",
    Why.NIGHTS: "{0:#night} of {1}",
    Why.NO_NIGHT: "Nobody slept: no whole night's rest fits in that time",
    Why.DOWNTIME: "{0:#Respite}",
    Why.PLAN: "Fit in {0:time}, at {1:clock}",
    Why.PLAN_STEP: "{0:clock}  {1}, {2:time}",
    Why.PLAN_EARLY: "too early to give {0} more than a Short Rest does",
    Why.PLAN_UNCOMPARED: "perhaps not the quickest way: there are too many to compare",
    Why.FIT: "Already fit",
    Why.BUT_FOR_VIT: "but for lost VIT",
    Why.RECOVERED: "rested for {0:time}",
    Why.AWAY: "away",
    Why.AWAY_RESTING: "away, with {0}",
    Why.BACK: "back",
    Why.WHILE_AWAY: "while away",
    Why.IN_STORE: "the party's store",
    Why.STOCK: "{1} {0} in the party's store",
    Why.OUT_OF_STORE: "The party no longer keeps {0}, of which it had {1}",
    Why.DAILY: "{0} a day",
    Why.DAILY_EACH: "one a day each",
    Why.DAILY_USE: "daily use",
    Why.RAN_SHORT: "{0} ran short by {1}",
    Why.STAYED_SHORT: "and by {0} more up to {1:clock}",
    Why.WILL_RUN_SHORT: "{0} will run short of {1} at {2:clock}",
    Why.NONE_LEFT: "{0}: no {1} left",
    Why.GAVE: "gave {0} {1} to {2}",
    Why.GIVEN: "from {0}",
    Why.TOOK: "took {1} {0}",
    Why.GAINED: "gained {1} {0}",
    Why.RAN_OUT: "ran out of {0}",
    Why.WENT_SHORT: "went short of {0} for {1:#day}",
    Why.FIGHT: "A fight begins",
    Why.INITIATIVE: "initiative {0}{1}",
    Why.ROUND: "Round {0}",
    Why.TURN: "takes the turn",
    Why.RESUMED: "takes the delayed turn",
    Why.ROLL_DUE: "due now: {0}",
    Why.DELAYED: "delays until after {0}",
    Why.ORDER: "the order is {0}",
    Why.GROUPED: "joins the group {0}",
    Why.UNGROUPED: "leaves the group {0}",
    Why.JOINED: "joins the fight",
    Why.LEFT: "leaves the fight",
    Why.FIGHT_OVER: "The fight ends in round {0}",
    Why.FOUGHT: "is in the fight",
    Why.ROLL: "Rolled {0}: {1} = {2}",
    Why.WORKED_OUT: "{0} comes to {1}",
    Why.PASSED_OVER: "passed over, {0}",
    Why.REPLACED: "in place of {0}",
    Why.CHECK: "Check {0} = {1}",
    Why.CONDITION: "{0} {1}",
    Why.CONDITION_VALUE: "{0} {1} {2}",
    Why.EACH_TURN: "each turn: {0}",
    Why.CAME_DUE: "{0} is due: {1}",
    Why.TICKED: "{0} settled",
    Why.EXPIRED: "{0} has ended",
    Why.CLEARED: "{0} cleared",
    Why.SECRET: "{0} is kept from the players",
    Why.NOT_SECRET: "{0} is shown to the players",
    Why.COUNTED: "counted",
    Why.TIMER: "Timer {0} runs for {1:time}",
    Why.TIMER_OUT: "Timer {0} has run out",
    Why.TIMER_OFF: "Timer {0} stopped",
    Why.EVENT: "{0} is set for {1:clock}",
    Why.RECURS: "then every {0}",
    Why.EVENT_OFF: "{0} is off the agenda",
    Why.EVENT_CAME: "Event: {0}",
    Why.AGAIN: "and {0:#time} more up to {1:clock}",
    Why.RESCHEDULED: "in place of {0} on {1:clock}",
    Why.AGENDA: "{0:clock}  {1}, in {2:time}",
    Why.AGENDA_DUE: "{0:clock}  {1}, due now",
    Why.AGENDA_TIMER: "{0:clock}  Timer {1} runs out, in {2:time}",
    Why.NO_AGENDA: "No event is set, and no timer is running",
    Why.SETTLED: "Reminders settled",
    Why.JOURNAL: "Journal: {0}",
    Why.TOLD: "Told: {0}",
    Why.TOLD_OF_HIDDEN: "Beware: that names someone who is kept from the players. Undo takes it back",
    Why.JOURNAL_CUT: "{0:#line} taken out of the journal",
    Why.ASKED: "asks to {0}",
    Why.BY_PLAYER: "from their phone",
    Why.GRANTED: "as they asked",
    Why.GRANTED_OTHERWISE: "in place of the {0} that they asked for",
    Why.HALVED: "half of the {0} that they asked for",
    Why.NOTHING_TAKEN: "nothing was taken, though they asked to {0}",
    Why.REFUSED: "may not {0}",
    Why.ROLL_ACCEPTED: "from their phone",
    Why.ROLL_REFUSED: "roll of {0} for {1} refused",
    Why.CALLED: "called on to roll {0}",
    Why.CALLED_OFF: "no longer called on to roll",
    Why.ANSWERED: "rolled {1} for {0}",
    Why.STEP_KEPT: "Kept: {0}",
    Why.REQUEST_DROPPED: "Dropped with it: {0}",
    Why.OPENED: "The log, and undo, start here",
    Why.BEGUN: "The campaign begins",
    Why.EDITED: "The save was edited outside Emberwatch",
    Why.CLOCK: "The clock reads {0:clock}",
    Why.UNDID: "Undid: {0}",
    Why.REDID: "Redid: {0}",
    Why.REWOUND: "Rewound to entry {0}",
    Why.REVERTED: "Reverted entry {0}, {1}",
    Why.SAME_PRESENT: "The campaign stands as it did, and only its story changes",
    Why.DIFFERS: "{0} changed",
    Why.NO_FIGHT: "No fight is on",
    Why.NOW_INCLUDED: "Now included in {0}: {1}",
    Why.NOW_SHOWN: "Now shown to the players: {0}",
    Why.CHECKPOINT: 'Checkpoint "{0}" at entry {1}',
    Why.NO_CHECKPOINTS: "There are no checkpoints",
    Why.NOTHING: "Nothing changed",
}

OF_THE_WHOLE_PARTY = Why.TOOK, Why.GAINED, Why.RAN_OUT, Why.WENT_SHORT  # where they name nobody


class _Wording(Formatter):
    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar

    def format_field(self, value: int, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        if format_spec == "clock":
            return self.calendar.moment(value)
        return duration(value) if format_spec == "time" else str(value)


def duration(minutes: int) -> str:
    """`7 h 30 min`."""
    return clock.span(minutes).replace("m", " min").replace("h", " h ").replace("d", " d ").strip()


def sentence(event: Event, calendar: Calendar = NUMBERED) -> str:
    """`Mara HP 4 → 16: Short Rest, the Long Rest was broken after 3 h`."""
    who = event.who or ("The party" if any(map(event.reason, OF_THE_WHOLE_PARTY)) else "")
    subject = " ".join(filter(None, [who, changes(event)]))
    why = reasons(event.reasons, calendar)
    return printable(f"{subject}: {why}" if subject and why else subject or why)


def report(event: Event, campaign: Campaign) -> str:
    """A sentence about a step that has just been taken."""
    return f"{sentence(event, campaign.calendar)}{when(event, campaign)}"


def when(event: Event, campaign: Campaign) -> str:
    """For a line outside the log: the time of an event that did not happen just now."""
    if event.at is None or event.at == campaign.clock:
        return ""
    return f" ({campaign.calendar.moment(event.at)})"


def changes(event: Event) -> str:
    return ", ".join(map(change, event.changes))


def change(it: Change) -> str:
    return f"{it.what} {it.before} → {it.after}"


def reasons(given: tuple[Reason, ...], calendar: Calendar = NUMBERED) -> str:
    return ", ".join(filled(WORDS[reason.why], reason, calendar) for reason in given)


def filled(template: str, reason: Reason, calendar: Calendar = NUMBERED) -> str:
    return _Wording(calendar).format(template, *reason.facts).strip()
