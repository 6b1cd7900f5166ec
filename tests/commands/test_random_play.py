from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from emberwatch.commands import action
from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.model.refusal import Refusal
from emberwatch.reports import show
from emberwatch.reports.words import reading
from emberwatch.storage.save.document import Document
from tests.commands.lines import CAST, any_line, chances
from tests.playing import SavedTable, Table

SUMMARISED = {
    "health": {"HP": "hp", "Stamina": "stamina", "Rank": "rank"},
    "vitality": {"VIT": "vit", "Ready": "ready", "Used": "used", "Magic": "magic", "Committed": "committed"},
}


def readings(campaign):
    found = {}
    for each in show.as_data(campaign)["characters"]:
        for sheet, keys in SUMMARISED.items():
            found |= {
                (each["name"], what): str(each[sheet][key]) for what, key in keys.items() if each[sheet]
            }
        for name, ability in (each["health"] or {}).get("abilities", {}).items():
            found[each["name"], name] = f"d{ability['die']}"
        found |= {(each["name"], name): str(counter["left"]) for name, counter in each["counters"].items()}
    return found


def assert_summarises(events, before, after):
    """Following the reported changes from what was must arrive at what is."""
    told, real = readings(before), readings(after)
    for event in events:
        for change in event.changes:
            if (key := (event.who, change.title)) in told:
                assert told[key] == reading(change, change.before) != reading(change, change.after)
                told[key] = reading(change, change.after)
    lasting = told.keys() & real.keys()
    assert {key: told[key] for key in lasting} == {key: real[key] for key in lasting}


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.table = Table(*CAST)
        self.document = Document.of(self.table.campaign)

    @rule(chance=chances)
    def play(self, chance):
        for _ in range(3):
            before, self.table.chance = self.table.campaign, RecordingRoller(chance.getrandbits(32))
            with suppress(Refusal):
                self.table.run(any_line(chance, self.table.names))
                assert_summarises(self.table.events, before, self.table.campaign)
                assert self.table.campaign.clock >= before.clock
                assert "\n\n" not in self.table.said

    @invariant()
    def dice_are_conserved(self):
        for sheet in filter(None, (each.vitality for each in self.table.campaign.characters)):
            unwounded = sheet.ready, sheet.used, sheet.magic, sheet.committed
            assert min(*unwounded, sheet.wounded) >= 0
            assert sum(unwounded) + sheet.wounded == max(sheet.max_vit, sheet.vit) <= 10
            assert all(effect.dice for effect in sheet.effects)
            assert sheet.pool is None or sheet.vit < 0

    @invariant()
    def values_stay_in_range(self):
        for sheet in filter(None, (each.health for each in self.table.campaign.characters)):
            assert 0 <= sheet.hp <= sheet.max_hp
            assert 0 <= sheet.stamina <= sheet.max_stamina
            assert all(min(6, each.healthy) <= each.die <= each.healthy <= 20 for each in sheet.abilities)

    @invariant()
    def the_party_has_dice_from_d12_to_one_d6(self):
        for member in (each for each in self.table.campaign.characters if not each.is_foe):
            assert all(6 <= each.healthy <= 12 for each in member.abilities)
            assert [each.die for each in member.abilities].count(6) <= 1

    @invariant()
    def every_name_is_of_someone_here(self):
        campaign = self.table.campaign
        turns = {it.turn for each in campaign.characters for it in each.conditions if it.rounds is not None}
        assert turns <= set(campaign.fight.order if campaign.fight else campaign.named) <= set(campaign.named)
        assert not campaign.fight or campaign.fight.turn in set(campaign.fight.order) - campaign.fight.done

    @invariant()
    def the_save_round_trips(self):
        self.document = self.document.edited(self.table.campaign)
        assert Document.parse(self.document.data).campaign == self.table.campaign


class PlayOnDisk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.table = SavedTable(Path(self.folder.name) / "save.toml", *CAST)
        self.past, self.undone = [], []

    def teardown(self):
        self.table.store.close()
        self.folder.cleanup()

    @rule(chance=chances)
    def play(self, chance):
        before, line = self.table.campaign, any_line(chance, self.table.names)
        rolls = any(word in line for word in ("d4-2", "roll=", "check"))
        try:
            foretold = self.table.store.preview(action.parse(line))
        except Refusal:
            foretold = None
        assert self.table.campaign == before
        head = self.table.store.timeline.head
        try:
            self.table.run(line)
        except Refusal:
            assert self.table.campaign == before
            assert rolls or foretold is None
            return
        if self.table.store.timeline.head != head:
            self.past.append((before, self.table.events))
            self.undone = []
            if not rolls:
                assert foretold.campaign == self.table.campaign
                assert foretold.events == self.table.events or self.table.said == "Nothing changed"

    @rule(chance=chances)
    def play_on(self, chance):
        for _ in range(3):
            self.play(Random(chance.random()))

    @rule()
    def undo(self):
        if self.past:
            now, (then, events) = self.table.campaign, self.past.pop()
            assert self.table.do("undo").campaign == then
            self.undone.append((now, events))

    @rule()
    def redo(self):
        if self.undone:
            now, (then, events) = self.table.campaign, self.undone.pop()
            assert self.table.do("redo").campaign == then
            assert self.table.events[1:] == events
            self.past.append((now, events))

    @rule()
    def restart(self):
        before = self.table.campaign
        assert self.table.reopened().campaign == before


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=25, stateful_step_count=30)
TestPlayOnDisk = PlayOnDisk.TestCase
TestPlayOnDisk.settings = settings(max_examples=10, stateful_step_count=30)
