"""Random fights, watched by an onlooker who keeps their own tally from the log."""

from copy import deepcopy
from itertools import groupby
from random import Random

import pytest

from emberwatch.model import why
from emberwatch.model.refusal import Refusal
from emberwatch.storage import save_files
from tests.playing import MARA, TAM, SavedTable, Table

CAST = MARA, TAM, "add Wolf CON=d8 side=foe count=4; add Rat max_vit=3 side=foe count=3; group Rat*"
MOVES = [
    *["next"] * 12,
    *["group {0},{1}", "group {0},{1},{2}", "group {0} as=Pack", "group Wolf*", "ungroup {0}", "ungroup all"],
    *["delay", "delay after={0}", "order {0}", "order {0},{1}", "initiative {0} {n}", "initiative foes d20"],
    *["leave {0}", "leave {0},{1}", "join {0}", "join {0} init={n}", "join {0},{1} init=d20", "remove {0}"],
    *["set {0} hp=0", "set {0} hp=5", "wound {0} 3", "set {0} dead=yes", "set {0} dead=no", "hide {0}"],
    *["add {new} CON=d8", "add {new} CON=d8 side=foe init={n}", "rename {0} {new}"],
    *["condition {0} Slow for=2r", "condition {0} Prone turn={1} ends=end"],
]


class Onlooker:
    """Knows nothing of how a fight is held: only `show --json`, and who the log says takes a turn."""

    def __init__(self, table):
        self.round, self.started, self.paused, self.up = 1, set(), set(), set()
        self.excused = set()  # were down, or away, or came too late, at some time in this round
        self.order = table.shown["order"]
        self.see("fight", table)

    def see(self, line, table):
        shown, word = table.shown, line.split()[0]
        if word == "rename":
            self._rename(*line.split()[1:])
        order, fallen = shown["order"], {name for name in table.names if table[name].is_out}
        self.excused |= fallen | (set(self.order) - set(order))
        self.paused &= set(order)
        if word == "delay":
            self.paused |= self.up
        had_the_turn, opened = self.up, self._read_log(table.events, order, fallen)
        if word in ("next", "delay") or shown["turn"] not in had_the_turn | opened or not opened:
            assert bool(opened) == (word in ("next", "delay"))
        self.up = opened if word in ("next", "delay") else self._still_up(opened, order, fallen, word)
        if word in ("join", "add"):
            first_up = min(map(order.index, self.up))
            self.excused |= set(order[:first_up]) - set(self.order)
            self.excused |= {name for name in set(order) - set(self.order) if table[name].group}
        self.order = order
        self._check(shown, fallen)

    def _still_up(self, opened, order, fallen, word):
        passed_on = opened and word in ("leave", "remove")
        assert not passed_on or self.up & set(order) <= fallen
        return opened if passed_on else self.up & set(order) | opened

    def _read_log(self, events, order, fallen):
        opened = set()
        for event in events:
            if event.reason(why.RoundBegan):
                assert set(order) - self.excused <= self.started, "someone was skipped"
                assert self.paused <= self.excused, "a delayed turn was lost"
                self.round += 1
                self.started, self.paused, self.excused = set(), set(), set(fallen)
            elif event.reason(why.TurnBegan):
                assert event.who not in self.started, "a second turn"
                self.started.add(event.who)
                opened.add(event.who)
            elif event.reason(why.TurnResumed):
                assert event.who in self.paused | self.excused and event.who in self.started
                self.paused.discard(event.who)
                opened.add(event.who)
        assert opened.isdisjoint(fallen)
        return opened

    def _check(self, shown, fallen):
        order = shown["order"]
        assert shown["round"] == self.round and len(set(order)) == len(order)
        able = [name for name in order if name in self.up - fallen]
        assert shown["turn"] == able[0] if able else shown["turn"] in self.up
        for members in shown["groups"].values():
            here = set(members) & set(order)
            assert [inside for inside, _ in groupby(name in here for name in order)].count(True) <= 1
            assert len({shown["initiative"].get(name) for name in here}) <= 1
            if here & self.up:
                assert here - self.excused <= self.started - self.paused, "part of a group was left waiting"

    def _rename(self, old, new):
        self.order = [new if name == old else name for name in self.order]
        for names in self.started, self.paused, self.excused, self.up:
            if old in names:
                names ^= {old, new}


def play(table, chance, moves):
    table.do("fight all roll=d20")
    onlookers = [Onlooker(table)]
    for step in range(80):
        picks = chance.choices(table.names, k=3)
        line = chance.choice(moves).format(*picks, n=chance.randint(1, 20), new=f"New{step}")
        before = table.campaign
        if line == "undo":
            if len(onlookers) > 1:
                table.run(line)
                onlookers.pop()
            continue
        try:
            table.run(line)
        except Refusal:
            assert table.campaign == before
            continue
        if table.campaign.fight is None:
            return
        if table.campaign != before or line == "next":
            onlookers.append(deepcopy(onlookers[-1]))
            onlookers[-1].see(line, table)
        else:  # there may be no step for an undo to take back
            del onlookers[:-1]
        yield


@pytest.mark.parametrize("seed", range(10))
def test_nothing_skips_or_repeats_a_turn(seed):
    for game in range(20):
        assert list(play(Table(*CAST), Random(f"{seed} {game}"), MOVES))


@pytest.mark.parametrize("seed", range(8))
def test_nor_does_undoing_and_the_save_holds_every_state(seed, tmp_path):
    with SavedTable(tmp_path / "save.toml", *CAST) as table:
        for _ in play(table, Random(seed), [*MOVES, *["undo"] * 6]):
            assert save_files.load(table.store.path).campaign == table.campaign
