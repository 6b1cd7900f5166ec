"""Reading the entries and snapshots of formats 1 and 2, which stay in a history as they were written.

They have no ids, a reason is a name and a tuple of facts, and a change is three texts.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import REASONS, Change, Event, Measure
from emberwatch.model.health_sheet import LOWEST
from emberwatch.model.reason import Reason, stored_name
from emberwatch.model.rest_kinds import RestKind
from emberwatch.rules.identity import make_id

KINDS: dict[str, type[Reason]] = {stored_name(kind.__name__): kind for kind in REASONS} | {
    "three_short": why.NoShortRestLeft,
    "agenda": why.AgendaListed,
    "attack": why.AttackNoted,
    "check": why.Checked,
    "checkpoint": why.CheckpointSet,
    "clock": why.ClockSet,
    "condition": why.ConditionGiven,
    "encounter": why.EncounterListed,
    "event": why.Scheduled,
    "fight": why.FightBegan,
    "journal": why.JournalWritten,
    "order": why.OrderSet,
    "plan": why.PlanFound,
    "rest": why.RestTaken,
    "resumed": why.TurnResumed,
    "roll": why.Rolled,
    "round": why.RoundBegan,
    "stat": why.StatNoted,
    "template": why.TemplateListed,
    "time": why.TimePassed,
    "timer": why.TimerSet,
    "turn": why.TurnBegan,
}
RESTS = {
    "Short Rest": (RestKind.SHORT, False),
    "Unsafe Long Rest": (RestKind.UNSAFE, False),
    "Safe Long Rest": (RestKind.SAFE, False),
    "Respite": (RestKind.RESPITE, False),
    "Breather": (RestKind.SHORT, True),
    "Rest": (RestKind.SAFE, True),
}
# Only an entry that holds one of these words can change who is who.
ROSTER_WORDS = b"added", b"renamed", b"rewound"

OF_COUNTERS = {"counted", "daily_use", "gave", "given", "in_store"}
OF_RESTS = {"rested", "nights", "downtime", "recovered"}
UNMOVED_BY_RESTS = {"Rank", "Maximum VIT", "Magic", "Committed"}
OF_A_SHEET = {it.value for it in Measure} - {Measure.ABILITY.value, Measure.COUNTER.value}

Unpacked = dict[str, Any]
IdsByName = Mapping[str, str]  # the id of whoever last had each name, unless they were there from the start


class PastIds:
    """The ids that characters would have been given, worked out from the arrivals and renames in the log."""

    def __init__(self, parents: Iterable[tuple[int, int | None]], records: Mapping[int, bytes]) -> None:
        """Works out the ids. `records` holds the entries that have any of the `ROSTER_WORDS`."""
        self._births: dict[int | None, IdsByName] = {None: {}}
        for id_, parent in parents:
            earlier = self._births.get(parent, {})
            self._births[id_] = self._after(records[id_], earlier) if id_ in records else earlier

    def __contains__(self, entry: int) -> bool:
        return entry in self._births

    def of(self, name: str | None, entry: int) -> str:
        return _id_of(name, self._births[entry]) if name else ""

    def _after(self, record: bytes, earlier: IdsByName) -> IdsByName:
        entry, births = msgspec.msgpack.decode(record), dict(earlier)
        for event in entry["events"]:
            for reason in event.get("reasons", ()):
                if reason["why"] == "rewound":
                    return self._births[reason["facts"][0]]
                if reason["why"] == "renamed":
                    births[event["who"]] = _id_of(reason["facts"][0], earlier)
                elif reason["why"] == "added" and "reversion" not in entry:  # which only brings back
                    births[event["who"]] = make_id(entry["id"], event["who"])
        return births


def campaign(old: Campaign, entry: int, ids: PastIds) -> Campaign:
    return old.but(characters=tuple(each.but(id=ids.of(each.name, entry)) for each in old.characters))


def entry(record: bytes, ids: PastIds) -> Entry:
    return msgspec.convert(_entry(msgspec.msgpack.decode(record), ids), Entry, from_attributes=True)


def _id_of(name: str, births: IdsByName) -> str:
    return births.get(name) or make_id(1, name)


def _entry(old: Unpacked, ids: PastIds) -> Unpacked:
    number = old["id"]
    new = old | {"events": [_event(it, ids.of(it.get("who"), number)) for it in old["events"]]}
    if (seen := old.get("seen")) is not None:
        events = (_event(it, ids.of(it.get("who"), number)) for it in seen.get("events", ()))
        withdrawn = [(ids.of(who, number), label) for who, label in seen.get("withdrawn", ())]
        new["seen"] = seen | {
            "events": list(map(_without_unchecked_counters, events)),
            "withdrawn": withdrawn,
        }
    return new | {"step": _step(old, new["events"][0], ids)}


def _step(old: Unpacked, first: Event, ids: PastIds) -> Unpacked | None:
    """Gathers into one step what an entry held in several fields, or only in its events."""
    if (inputs := old.get("inputs")) is not None:
        as_then = {"days_in_week": 7, "implied": _implied(old["line"])}
        return {"type": "command", "number": old["id"], **inputs, **as_then}
    if request := old.get("request"):
        return {"type": "tap", "request": request, "player_id": ids.of(request["who"], old["id"])}
    if reversion := old.get("reversion"):
        retold = [_entry(it, ids) for it in reversion.get("retold", ())]
        return {"type": "revert", "entry": reversion["entry"], "retold": retold}
    if rewound := first.reason(why.Rewound):
        return {"type": "rewind", "entry": rewound.entry}
    if "shelvings" in old or ("seen" in old and first.has(why.Nothing)):
        return {"type": "bestiary", "changes": old.get("shelvings", ())}
    return {"type": "edit"} if first.has(why.Edited) else None


def _implied(line: str) -> str:
    """Returns the option that keeps an old `away` from giving the ordinary nights that it gives today."""
    unquoted = re.sub('"[^"]*"', "", line)
    return "rest=none" if re.match(r"away\b(?!.*\srest\s*=)", unquoted, re.IGNORECASE) else ""


def _event(old: Unpacked, who_id: str) -> Event:
    changes = tuple(_changes(old))
    reasons = tuple(_reason(it["why"], it.get("facts", ()), changes) for it in old.get("reasons", ()))
    foe, hidden = old.get("foe", False), old.get("hidden", False)
    return Event(reasons, old.get("who"), changes, foe, hidden, old.get("at"), who_id)


def _reason(name: str, facts: Any, changes: tuple[Change, ...]) -> Reason:
    match name:
        case "condition_value":
            return why.ConditionGiven(facts[0], facts[2], facts[1])
        case "check":
            return why.Checked(facts[0], int(facts[1]))
        case "rest" | "rested":
            facts = [*RESTS[facts[0]], *facts[1:]]
        case "overruled":
            return why.Overruled(tuple(facts[0].split(", ")))
        case "nights":
            return why.Nights(facts[0], facts[1], in_camp=facts[1] == "Unsafe Long Rest")
        case "rank" | "rank_approved":
            facts = [next((it.after for it in changes if it.measure is Measure.RANK), 0)]
        case "wounded":
            facts = [it.name for it in changes if it.measure is Measure.ABILITY and it.after == LOWEST][:1]
    return KINDS[name](*facts)


def _changes(event: Unpacked) -> Iterator[Change]:
    """Tells a sheet's numbers from counters of the same name, as far as the event shows which they were."""
    reasons = {it["why"] for it in event.get("reasons", ())}
    of_a_sheet = set() if reasons & OF_COUNTERS or "who" not in event else set(OF_A_SHEET)
    if reasons & OF_RESTS:
        of_a_sheet -= UNMOVED_BY_RESTS
    for change in event.get("changes", ()):
        what, ends = change["what"], (change["before"], change["after"])
        before, after = (None if it == "none" else int(it.removeprefix("d")) for it in ends)
        if ends[0].startswith("d"):
            yield Change(Measure.ABILITY, before, after, what)
        elif what in of_a_sheet and "none" not in ends:
            of_a_sheet.remove(what)
            yield Change(Measure(what), before, after)
        else:
            yield Change(Measure.COUNTER, before, after, what)


def _without_unchecked_counters(seen: Event) -> Event:
    """Drops counters named like a sheet's numbers, which release 2 recorded as seen even when secret."""
    return seen.but(changes=tuple(it for it in seen.changes if it.label not in OF_A_SHEET))
