"""Giving cues, bringing them due and settling them (G12)."""

from collections import Counter
from collections.abc import Hashable, Iterable

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.cue import DOWN, HALF, NO_PROGRESS, Cue, CueProgress
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, quoted
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result, result


def give(bearer: Character, cue: Cue) -> Result:
    others = (it for it in bearer.cues if not _is_meant(it, cue))
    return result(bearer.but(cues=(*others, cue)), why.CueNoted(str(cue)))


def drop(bearer: Character, wanted: Cue) -> Result:
    """Drops the cues with this text; if it says when, only that one."""
    if not (gone := [it for it in bearer.cues if _is_meant(it, wanted)]):
        if any(fold(it.text) == fold(wanted.text) for it in bearer.cues):
            raise Refusal(f"{bearer.name} has no such cue {wanted.when}.")
        raise unknown(wanted.text, f"a cue of {bearer.name}", (it.text for it in bearer.cues))
    kept = tuple(it for it in bearer.cues if it not in gone)
    return result(bearer.but(cues=kept), why.CueDropped(gone[0].text))


def settle(bearer: Character, wanted: Cue) -> Result:
    if not (done := [it for it in due_on(bearer) if _is_meant(it, wanted)]):
        raise Refusal(f"{bearer.name} has no cue {quoted(wanted.text)} due.")
    return result(_settled(bearer, done), why.CueSettled(done[0].text))


def all_settled(bearer: Character) -> Character:
    return _settled(bearer, bearer.cue_progress.due) if bearer.cue_progress.due else bearer


def due_on(bearer: Character) -> list[Cue]:
    return [it for it in bearer.cues if it in bearer.cue_progress.due]


def waiting(campaign: Campaign) -> list[tuple[Cue, tuple[str, ...]]]:
    """Returns each cue that is due, and for whom. A round's comes once for all, and a group's half too."""
    shared: dict[tuple[Cue, Hashable], list[str]] = {}
    for bearer in campaign.characters:
        for cue in due_on(bearer) if bearer.cues and not bearer.away else ():
            owner = None if cue.round else bearer.group if _is_of_the_group(cue, bearer) else bearer.name
            shared.setdefault((cue, owner), []).append(bearer.name)
    return [(cue, tuple(who)) for (cue, _), who in shared.items()]


def bring_due(before: Campaign, outcome: Outcome) -> Outcome:
    """Brings due each cue whose moment a step has reached, unless it has already come in this fight."""
    after = outcome.campaign
    bearers = [it for it in after.characters if it.cues or it.cue_progress != NO_PROGRESS]
    if not bearers:
        return outcome
    removed = Counter(it.group for it in before.characters if it.id not in after.by_id and _has_fallen(it))
    after = after.with_characters(_carried_over(it, before, after, removed) for it in bearers)
    was, now = _Standing(before), _Standing(after)
    results = []
    for bearer in (after.named[it.name] for it in bearers if not it.away):
        progress, old = bearer.cue_progress, before.by_id.get(bearer.id)
        yet_to_come = (it for it in bearer.cues if it not in progress.due | progress.settled)
        if come := [it for it in yet_to_come if _comes(it, old, was, bearer, now)]:
            reminded = bearer.but(cue_progress=progress.but(due=progress.due.union(come)))
            results.append(result(reminded, *(why.CueCame(str(it)) for it in come)))
    return outcome.but(campaign=after).update(results)


class _Standing:
    """What cues are measured against, at one moment."""

    def __init__(self, campaign: Campaign) -> None:
        self.round = campaign.fight.round if campaign.fight else 0
        self._members = Counter(it.group for it in campaign.characters if not it.away)
        self._fallen = Counter(it.group for it in campaign.characters if not it.away and _has_fallen(it))

    def has_reached(self, cue: Cue, bearer: Character) -> bool:
        """Returns whether they, or their group, are as weak as the cue says."""
        if _is_of_the_group(cue, bearer) and (size := self._size_of_group(bearer)) > 1:
            return 2 * (self._fallen[bearer.group] + bearer.cue_progress.removed) >= size
        if cue.at == DOWN:
            return _has_fallen(bearer)
        if bearer.health:
            left, most = bearer.health.hp, bearer.health.max_hp
        else:
            left, most = bearer.vitality_sheet().vit, bearer.vitality_sheet().max_vit
        return left <= cue.at if isinstance(cue.at, int) else 2 * left <= most

    def _size_of_group(self, member: Character) -> int:
        return self._members[member.group] + member.cue_progress.removed


def _comes(cue: Cue, old: Character | None, was: _Standing, bearer: Character, now: _Standing) -> bool:
    if bearer.is_out and (cue.round or cue.at == HALF):
        return False
    if cue.round:
        return was.round < cue.round <= now.round
    return old is not None and now.has_reached(cue, bearer) and not was.has_reached(cue, old)


def _carried_over(bearer: Character, before: Campaign, after: Campaign, removed: Counter[str]) -> Character:
    """Forgets the cues that they no longer have and, once there is no fight, all that came in it."""
    progress = bearer.cue_progress
    due = progress.due.intersection(bearer.cues)
    if after.fight:
        gone = progress.removed + removed[bearer.group] if bearer.group else 0
        progress = CueProgress(due, progress.settled.intersection(bearer.cues), gone)
    elif before.fight:  # the blow that ends a fight may have brought one
        progress = CueProgress(frozenset(it for it in due if it.at == DOWN))
    else:
        progress = CueProgress(due)
    return bearer if progress == bearer.cue_progress else bearer.but(cue_progress=progress)


def _settled(bearer: Character, done: Iterable[Cue]) -> Character:
    old, struck_off = bearer.cue_progress, frozenset(done)
    return bearer.but(cue_progress=old.but(due=old.due - struck_off, settled=old.settled | struck_off))


def _is_meant(cue: Cue, wanted: Cue) -> bool:
    is_then = (wanted.at, wanted.round) in ((None, None), (cue.at, cue.round))
    return is_then and fold(cue.text) == fold(wanted.text)


def _is_of_the_group(cue: Cue, bearer: Character) -> bool:
    return cue.at == HALF and bool(bearer.group)


def _has_fallen(character: Character) -> bool:
    return character.dead or character.is_down
