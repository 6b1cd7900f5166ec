"""Many rests taken as one step: days of Respite, and the nights of a journey.

Once a day leaves everyone as the day before did, so will all that follow, and they are skipped.
"""

from collections import Counter
from collections.abc import Iterator

from emberwatch.model import clock, why
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import DAWN, RestKind
from emberwatch.model.value import names
from emberwatch.rules import fatigue, fight, timekeeping
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import spacing
from emberwatch.rules.rests.benefit import Rested, Terms
from emberwatch.rules.rests.camp import Camp, wake

# Of the reasons that each rest gives, those still worth telling after many.
LASTING = {why.TooEarly, why.NoHealingSet}
Told = list[tuple[Reason, ...]]  # what to log of each in a camp


def respites(outcome: Outcome, minutes: int, resters: dict[str, Terms], stop: int = clock.END) -> Outcome:
    if minutes % clock.DAY:
        raise Refusal(f"Downtime is whole days, as in 7d; {clock.span(minutes)} is not.")
    outcome = fight.interrupt(outcome)
    end = min(outcome.campaign.clock + minutes, stop)
    minutes = end - outcome.campaign.clock
    days, odd = divmod(minutes, clock.DAY)
    camp, told = whole_days(Camp.of(outcome.campaign, resters), days)
    if odd:
        camp = camp.rested_until(RestKind.RESPITE, clock.DAY, end)
        told = [(*(told[at][:1] if days else ()), *each.reasons) for at, each in enumerate(camp.last)]
    left_out = (each for each in outcome.campaign.characters if each.name not in resters)
    others = (fatigue.sleep_ordinary_nights(each, minutes, end) for each in left_out)
    return wake(outcome.say(why.TimePassed(minutes, end)), camp, RestKind.RESPITE, told, others)


def travel(outcome: Outcome, minutes: int, kind: RestKind, resters: dict[str, Terms]) -> Outcome:
    """Passes time with these asleep each night (T3)."""
    ended, end = fight.interrupt(outcome), outcome.campaign.clock + minutes
    headline = why.TimePassed(minutes, end)
    camp, told = whole_nights(Camp.of(ended.campaign, resters), kind, end)
    if not camp.last:
        return timekeeping.advance(outcome.say(headline), minutes).say(why.NoNight())
    return wake(ended.say(headline), camp.waited(end - camp.clock), kind, told)


def whole_days(camp: Camp, days: int) -> tuple[Camp, Told]:
    """The camp after a Respite on each of these days."""
    minutes = days * clock.DAY
    end = camp.clock + minutes
    while camp.clock < end:
        before, camp = camp, camp.rested(RestKind.RESPITE, clock.DAY)
        if camp.characters == before.characters:
            camp = camp.but(clock=end)
    summary = why.Recovered(minutes) if camp.vitality_only else why.Downtime(days)
    return camp, [(summary, *_lasting(each).values()) for each in camp.last]


def whole_nights(start: Camp, kind: RestKind, end: int) -> tuple[Camp, Told]:
    """The camp as it wakes from the last night that fits before `end`."""
    camp, resters = start, names(start.characters)
    counted: Counter[str] = Counter()
    notes: dict[str, dict[type[Reason], Reason]] = {name: {} for name in resters}
    for camp, nights in _nights(start, kind, end):
        for name, each in zip(resters, camp.last, strict=True):
            counted[name] += nights if each.kind is kind else 0
            notes[name] |= _lasting(each)
    title, in_camp = kind.named(camp.vitality_only), kind is RestKind.UNSAFE and not camp.vitality_only
    return camp, [(why.Nights(counted[name], title, in_camp), *notes[name].values()) for name in resters]


def _nights(camp: Camp, kind: RestKind, end: int) -> Iterator[tuple[Camp, int]]:
    """The camp as it wakes from each night, or from a run of like nights, and how many that was."""
    dawn = camp.clock + clock.DAY - (camp.clock - DAWN) % clock.DAY
    while camp.characters and dawn <= end:
        before, nights = camp, 1
        if slept := _night(camp, kind, dawn, end):
            camp = slept
            if camp.characters == before.characters and camp.clock == before.clock + clock.DAY:
                skipped = (end - camp.clock) // clock.DAY
                camp, nights = camp.but(clock=camp.clock + skipped * clock.DAY), 1 + skipped
            yield camp, nights
        dawn += nights * clock.DAY


def _night(camp: Camp, kind: RestKind, dawn: int, end: int) -> Camp | None:
    """The camp after the night that ends at this dawn, if that night is slept."""
    minutes = camp.usual_length(kind)
    under_way = camp.clock >= dawn - minutes
    camp = camp if under_way else camp.waited(dawn - minutes - camp.clock)
    room, lie_ins = end - camp.clock - minutes, camp.lie_ins(kind, minutes)
    if room < 0:
        return None
    minutes += max((by for by in lie_ins if by <= room), default=0)
    early = [spacing.too_early_by(sheet, camp.clock, minutes) for sheet, _ in camp.limited()]
    # A night that counts for nobody is still slept, unless they have just risen or its lie-in does not fit.
    if early and all(early) and (under_way or lie_ins):
        return None
    return camp.rested(kind, minutes)


def _lasting(rested: Rested) -> dict[type[Reason], Reason]:
    return {type(reason): reason for reason in rested.reasons if type(reason) in LASTING}
