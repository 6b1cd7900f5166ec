"""What ends a stretch of rest or a pause (R13, R14)."""

from zlib import crc32

import msgspec

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.resting import Pause, Routine, Stretch
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result
from emberwatch.rules.sheets import fatigue


def sealed(character: Character, now: int) -> Character:
    """Records the clock and the sheets from which the character's stretch can go on."""
    stretch = character.stretch
    return (
        character.but(stretch=stretch.but(until=now, checksum=_checksum(character))) if stretch else character
    )


def unbroken(character: Character, now: int) -> Stretch | None:
    """Returns their stretch, unless the clock or a sheet has changed since, as an edit to the save can."""
    stretch = character.stretch
    return stretch if stretch and stretch.until == now and stretch.checksum == _checksum(character) else None


def end_broken(before: Campaign, outcome: Outcome) -> Outcome:
    """Ends each stretch and pause that a step has broken. Whoever is up for good may now be tired (F2)."""
    after = _without_ended(before, outcome.campaign)
    asleep = (it for it in after.characters if it.health and it.health.asleep)
    risen = (it for it in asleep if not (after.resumable and _is_paused(it)))
    return outcome.but(campaign=after).update(Result(fatigue.got_up(it)) for it in risen)


def _without_ended(before: Campaign, after: Campaign) -> Campaign:
    """Drops each stretch that a step has ended, and the pause if it has ended that."""
    is_still = after.clock == before.clock and not after.fight
    touched = [
        it for it in after.characters if it.stretch and not (is_still and it is before.by_id.get(it.id))
    ]
    checked = [_with_stretch_checked(it, before, after) for it in touched]
    pause = after.resumable or _journey_in_a_fight(after)
    if checked != touched:
        after = after.with_characters(checked)
    is_last_roused = any(map(_is_paused, touched)) and not any(map(_is_paused, after.characters))
    if pause and pause.schedule.routine is Routine.REST and is_still and is_last_roused:
        pause = None
    return after if pause is after.pause else after.but(pause=pause)


def _journey_in_a_fight(campaign: Campaign) -> Pause | None:
    """Returns the pause of a journey that can go on once this fight is over."""
    pause = campaign.pause
    if campaign.fight and pause and pause.schedule.routine is Routine.NIGHTLY and pause.at == campaign.clock:
        return pause if pause.had_a_fight else pause.but(had_a_fight=True)
    return None


def _with_stretch_checked(character: Character, before: Campaign, after: Campaign) -> Character:
    """Drops their stretch if the step has ended it. A paused rest outlasts any change but harm."""
    away, old = character.away, before.by_id.get(character.id)
    if after.fight and not away:
        return character.but(stretch=None)
    if unbroken(character, after.clock - (away.elapsed if away else 0)):
        return character
    earlier = old and after.resumable and unbroken(old, after.clock)
    if old and earlier and earlier.left and not _is_harmed(old, character):
        return sealed(character, after.clock)
    return character.but(stretch=None)


def _is_paused(character: Character) -> bool:
    return bool(character.stretch and character.stretch.left)


def _is_harmed(old: Character, new: Character) -> bool:
    def strength(it: Character) -> list[int]:
        hp, stamina = (it.health.hp, it.health.stamina) if it.health else (0, 0)
        injuries = sum(ability.injuries for ability in it.abilities)
        return [not it.dead, hp, stamina, -injuries, it.vitality.vit if it.vitality else 0]

    return any(now < was for was, now in zip(strength(old), strength(new), strict=True))


def _checksum(character: Character) -> str:
    """Returns a checksum of what harm takes and rest gives back, so that no bookkeeping parts two rests."""
    sheet, dice = character.health, character.vitality
    facts = (
        sheet and (sheet.abilities, sheet.hp, sheet.max_hp, sheet.stamina),
        sheet and (sheet.awake + sheet.asleep, sheet.short_rests, sheet.since_long_rest),
        dice and (dice.max_vit, dice.vit, dice.used, dice.magic, dice.committed),
        character.dead,
    )
    return f"{crc32(msgspec.msgpack.encode(facts)):08x}"
