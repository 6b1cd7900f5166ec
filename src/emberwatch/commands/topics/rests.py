"""Commands for rests and the clock."""

from collections.abc import Iterable, Sequence
from typing import Any

from emberwatch import notation
from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Characters, Context, Listing
from emberwatch.commands.language.moments import STOP, fits_ahead, minutes_ahead
from emberwatch.commands.language.params import choice, for_whom, plain
from emberwatch.commands.language.quantities import DURATION
from emberwatch.commands.language.spec import Option, Param, Wording
from emberwatch.commands.language.targets import LIVING, PRESENT, WITH_HEALTH, WITH_VITALITY
from emberwatch.commands.language.topic import Topic
from emberwatch.model import clock, used
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Sheet
from emberwatch.model.health_sheet import Cap
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_SPAN, VITALITY_KINDS, RestKind
from emberwatch.model.resting import Terms
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.rules import timekeeping
from emberwatch.rules.fights import fight
from emberwatch.rules.inventory import supplies
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import downtime, party_rest, planner, schedules
from emberwatch.rules.sheets import fatigue

topic = Topic("Rests and time")

Exceptions = Iterable[tuple[Characters, Any]]  # for whom, and what
PARTY = PRESENT.or_else("party")
HALF = "half"
CAP = quantities.numeric(
    f"HP/STAMINA|{HALF}", lambda context, text: HALF if text.lower() == HALF else notation.cap(text)
)
SAFETY = choice("a kind of place", [RestKind.UNSAFE, RestKind.SAFE], for_vitality=[RestKind.SAFE])


def require_a_party(campaign: Campaign) -> None:
    if campaign.members and not campaign.party:
        raise Refusal("The whole party is away. Pass time, or bring someone back.")
    if not campaign.party:
        raise Refusal("Nobody in the party is alive to rest. Add a character first.")


WOUNDS = quantities.numeric("N", lambda context, text: quantities.amount(context, text, least=0))
RESTORE_FOR = for_whom(WOUNDS, WITH_VITALITY)


def _restore(context: Context, text: str) -> object:
    return RESTORE_FOR.read(context, text) if ":" in text else ((), WOUNDS.read(context, text))


def _fits_restore(context: Context, text: str) -> bool:
    return (RESTORE_FOR if ":" in text else WOUNDS).takes(context, text)


AID = Option("aid", WITH_HEALTH, "Someone tends their Wound.", game=Sheet.HEALTH, many=True)
RESTORE = Option(
    "restore",
    Param("[WHO:]N", _restore, fits=_fits_restore, spaced=True),
    f"Vitality Wounds healed by each rest of {HEALING_SPAN}, in place of the table's `rest_healing`. "
    "0 heals none.",
    game=Sheet.VITALITY,
    many=True,
)
EAT = Option("eat", None, "Daily supplies are used even on whole days of safe rest.")


@topic.command(
    "rest safe aid=Tam broken=Korr:2h",
    choice("a kind of rest", RestKind, VITALITY_KINDS, breather="short", rest="safe"),
    PARTY,
    options=[
        Option(
            "for",
            quantities.timed("TIME", quantities.length_or_until),
            "Its true length, or a time of day to wake at.",
        ),
        AID,
        Option("unsafe", LIVING, "They sleep outside the safety.", game=Sheet.HEALTH, many=True),
        Option(
            "broken",
            for_whom(DURATION, LIVING),
            "They were roused after this long.",
            many=True,
        ),
        Option(
            "recover",
            for_whom(plain("ABILITY", str.strip), WITH_HEALTH),
            "Recover a step of this Injury, not the worst. The Wound still goes first.",
            game=Sheet.HEALTH,
            many=True,
        ),
        Option(
            "cap",
            for_whom(CAP, WITH_HEALTH),
            "The most that they recover. `half` is half of what the rest gives, rounded up.",
            game=Sheet.HEALTH,
            many=True,
        ),
        Option("deny", LIVING, "They get no rest at all.", many=True),
        Option("force", LIVING, "They benefit even if it is too soon.", game=Sheet.HEALTH, many=True),
        RESTORE,
        Option(
            "wait",
            None,
            "First passes the least time after which the rest counts for everyone.",
            game=Sheet.HEALTH,
        ),
        EAT,
        STOP,
    ],
    for_vitality=Wording(
        f"`short` is a Breather, and `safe` a Rest of {HEALING_SPAN}. It moves the clock and ends any fight.",
        "rest safe restore=2 broken=Korr:2h",
    ),
)
def rest_(
    context: Context,
    kind: RestKind,
    who: Characters,
    for_: int | None = None,
    wait: bool = False,
    eat: bool = False,
    stop: int = clock.END,
    **exceptions: Any,
) -> Outcome:
    """One stretch of rest, judged for each character separately. It moves the clock and ends any fight."""
    return party_rest.take(
        context.outcome, party_rest.Rest(kind, _terms(who, **exceptions), for_, wait, stop, eat)
    )


@topic.command("resume", choice("a way to end the pause", ["off"]).or_else(), options=[STOP])
def resume(context: Context, off: str | None, stop: int = clock.END) -> Outcome:
    """Sleeps on, after a rest, a journey's nights, downtime or a plan has stopped for an event. With `off`,
    they get up instead."""
    return schedules.abandon(context.outcome) if off else schedules.resume(context.outcome, stop)


def _terms(
    who: Characters,
    aid: Sequence[Characters] = (),
    unsafe: Sequence[Characters] = (),
    deny: Sequence[Characters] = (),
    force: Sequence[Characters] = (),
    broken: Exceptions = (),
    recover: Exceptions = (),
    cap: Exceptions = (),
    restore: Exceptions = (),
) -> dict[str, Terms]:
    terms = dict.fromkeys(names(who), Terms())

    def resting(whom: Characters) -> list[str]:
        if not (among := [name for name in names(whom) if name in terms]) and whom:
            raise Refusal(f"{listed(names(whom), 'and')}: not among those resting.")
        return among

    switches = {"aid": aid, "unsafe": unsafe, "denied": deny, "forced": force}
    settings: list[tuple[str, Characters, Any]] = []
    settings += [(field, whom, True) for field, groups in switches.items() for whom in groups]
    settings += [("broken", *each) for each in broken]
    for whom, most in cap:
        settings += [("halved", whom, most == HALF), ("cap", whom, None if most == HALF else most)]
    # The last healing for everyone comes first, so that a figure for one character overrides it.
    settings += [("restore", who, n) for whom, n in restore if not whom][-1:]
    settings += [("restore", whom, n) for whom, n in restore if whom]
    for field, whom, value in sorted(settings, key=lambda each: -len(each[1])):  # one overrides a group
        for name in resting(whom):
            terms[name] = terms[name].but(**{field: value})
    for whom, ability in recover:
        for name in resting(whom):
            terms[name] = terms[name].but(recover=(*terms[name].recover, ability))
    return terms


@topic.command(
    "time +90m",
    Param(
        "+TIME|WHEN|phase|next",
        minutes_ahead,
        lambda context, who: ["phase", "next", "+10m", "+1h", "+6h", "+1d"],
        fits=fits_ahead,
        spaced=True,
    ),
    options=[Option("nightly", SAFETY, "The party takes this rest each night on the way."), RESTORE, STOP],
)
def time(
    context: Context,
    minutes: int,
    nightly: RestKind | None = None,
    restore: Exceptions = (),
    stop: int = clock.END,
) -> Outcome:
    """Moves the clock on: by so long, to the next `18:00` or `dusk`, to a day or date, to the start of the
    next `phase`, or to the `next` event or timer."""
    context.used.append(used.Time(context.typed["minutes"]))
    if nightly:
        resters = _terms(tuple(context.campaign.party), restore=restore)
        return downtime.travel(context.outcome, minutes, nightly, resters, stop)
    if restore:
        raise Refusal("Only a rest heals Wounds. Add nightly=safe or nightly=unsafe, or leave out restore.")
    return timekeeping.pass_time(context.outcome, min(minutes, stop - context.campaign.clock))


@topic.command(
    "downtime 7d",
    Param("DAYS", quantities.days, lambda context, who: ["7d"], fits=quantities.fits_days, spaced=True),
    PARTY,
    options=[RESTORE, EAT, STOP],
    for_vitality=Wording("A Rest on each of those days, undone all at once."),
)
def downtime_(
    context: Context,
    minutes: int,
    who: Characters,
    restore: Exceptions = (),
    eat: bool = False,
    stop: int = clock.END,
) -> Outcome:
    """A Respite for each of those days, undone all at once. Anyone left out sleeps ordinary nights."""
    return downtime.respites(context.outcome, minutes, _terms(who, restore=restore), stop, eat)


@topic.command(
    "reduce Tam 4/1",
    WITH_HEALTH,
    quantities.numeric(
        "HP/STAMINA|off", lambda context, text: None if text.lower() == "off" else notation.cap(text), "off"
    ),
)
def reduce(context: Context, who: Characters, cap: Cap | None) -> Outcome:
    """Reduced recovery, as after a failed Check: their next rest gives at most this much."""
    return context.each(who, fatigue.reduce_recovery, cap)


@topic.command(
    "plan safe aid=party restore=2",
    SAFETY,
    PARTY,
    options=[
        AID,
        RESTORE,
        Option("unhealed", None, "Plans all else where no rest would heal lost VIT.", game=Sheet.VITALITY),
        Option("go", None, "Carry the plan out, as one step."),
        EAT,
        STOP,
    ],
    for_health=Wording(example="plan safe aid=party"),
    for_vitality=Wording(
        "Finds the quickest run of rests that leaves them unhurt, or says why not.", "plan safe restore=2"
    ),
)
def plan(
    context: Context,
    safety: RestKind,
    who: Characters,
    unhealed: bool = False,
    go: bool = False,
    eat: bool = False,
    stop: int = clock.END,
    **care: Any,
) -> Outcome | Listing:
    """Finds the quickest run of rests that leaves them unhurt and free of fatigue, or says why not."""
    resters, safe = _terms(who, **care), safety is RestKind.SAFE
    campaign = context.campaign
    if go and planner.is_needed(campaign, resters, unhealed):
        outcome = fight.interrupt(context.outcome)
        return planner.carry_out(
            outcome, planner.plan(outcome.campaign, resters, safe, unhealed), resters, eat, stop
        )
    found = planner.plan(campaign, resters, safe, unhealed)
    if not supplies.are_used_daily(campaign):
        return Listing(found.told)
    preview = planner.carry_out(context.outcome, found, resters, eat)
    return Listing((*found.told, *supplies.warnings(campaign, preview.events)))
