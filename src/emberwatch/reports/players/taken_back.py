"""Players' taps that the referee has undone. The campaign no longer holds them, so a phone must be told."""

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.requests import PlayerRequest
from emberwatch.rules import identity

TakenBack = tuple[PlayerRequest, ...]


def after_change(so_far: TakenBack, before: Campaign, after: Campaign) -> TakenBack:
    """Returns the taps that stand undone. Each stays until it is redone, or is as old as a dropped answer."""
    if not so_far and before.requests == after.requests:
        return ()
    standing = {it.tap for it in after.requests}
    gone = [it for it in (*so_far, *before.requests) if it.tap and it.tap not in standing]
    gone = [it.but(who=name) for it in gone if (name := identity.name_now(it.who, before, after))]
    settled = [*gone, *(it for it in after.requests if not it.is_waiting)]
    return tuple(it for it in gone if not _is_old(it, settled))


def _is_old(request: PlayerRequest, settled: list[PlayerRequest]) -> bool:
    later = [it for it in settled if it.who == request.who and it.number > request.number]
    return len(later) >= limits.ANSWERS_KEPT
