"""Every release must open these files as they are. Add fixtures for a new format; never remake these."""

import shutil
import tomllib

import pytest

from emberwatch.model.campaign import Setup, Timer
from emberwatch.model.character import Character, Condition, Counter, Side
from emberwatch.model.fight import Fight
from emberwatch.model.health_sheet import Ability, Cap, Health
from emberwatch.model.refusal import Refusal
from emberwatch.model.vitality_sheet import Effect, Vitality
from emberwatch.reports.words import sentence
from emberwatch.storage.migrations.saves import FORMAT_1_CHARACTER
from tests.storage.helpers import EVERY_KEY, hp, on_disk, run, standing

HOUR, DAY = 60, 24 * 60
PLAYED = [
    "damage Mara 5",
    "an edit to the save",
    "keep Ogre",
    "roll 2d6",
    "rest safe",
    "rewind before the camp",
    "heal Mara 1",
]


@pytest.fixture
def save(tmp_path):
    return shutil.copytree(EVERY_KEY.parent, tmp_path / "copy") / EVERY_KEY.name


def test_it_uses_every_key():
    data = tomllib.loads(EVERY_KEY.read_text(encoding="utf-8"))
    assert set(data) == {
        "format",
        "name",
        "day",
        "time",
        "last_rest",
        "setup",
        "fight",
        "timers",
        "character",
    }
    assert set().union(*data["character"]) == set(FORMAT_1_CHARACTER)


def test_it_opens_whole(store, save):
    campaign = store.campaign
    assert (store.trouble, store.take_notices(), save.read_bytes()) == (None, [], EVERY_KEY.read_bytes())
    assert (campaign.name, campaign.clock) == ("Every Key", 3 * DAY + 13 * HOUR + 15)
    assert (campaign.last_rest, campaign.timers) == ("unsafe", (Timer("torch", 40),))
    vitals = ("Bone", "Blood", "Breath", "Nerve", "Will")
    assert campaign.setup == Setup(("health", "vitality"), ("CON", "PRE", "STR"), vitals, 3, 2, True)
    order = ("Mara", "Ælin", "Korr", "Ogre", "Old Tam")
    assert campaign.fight == Fight(order, "Ælin", 2, done={"Korr"}, delayed={"Mara"})
    assert tuple(each.but(id="") for each in campaign.characters) == (
        Character(
            "Mara",
            health=Health(
                (Ability("CON", 12, injuries=1), Ability("PRE", 8), Ability("STR", 10)),
                hp=14,
                stamina=7,
                rank=2,
                had_respite=True,
                short_rests=1,
                last_short_rest=3 * DAY + 6 * HOUR,
                awake=25 * HOUR,
                since_long_rest=9 * HOUR,
                check_due=True,
                reduced=Cap(4, 1),
            ),
            note="Owes the ferryman.\nTwice.",
            conditions=(
                Condition("Stunned", rounds=2, turn="Korr", through_turn=True),
                Condition("Soaked", minutes=HOUR),
                Condition("Cursed", until="respite"),
                Condition("Dazzled", ended=True),
                Condition("Prone"),
            ),
            counters=(Counter("coins", 31), Counter("arrows", 14, 20, "safe")),
        ),
        Character(
            "Ælin",
            vitality=Vitality(
                (1, 2, 2, 4, 3), wounds=-1, used=1, magic=2, effects=(Effect("Ward", 2), Effect("Light", 1))
            ),
        ),
        Character("Korr", vitality=Vitality(5, wounds=6, pool=0, gasp_due=True)),
        Character("Ogre", Side.FOE, vitality=Vitality((4, 2, 3, 1, 3), "large"), hidden=True),
        Character("Old Tam", health=Health((Ability("CON", 8),), 16, 8), dead=True),
    )


def test_its_log_and_checkpoints_are_there(store):
    log = [sentence(event) for it in store.timeline.log_forwards() for event in it.entry.events]
    assert "Mara HP 20 → 15: 5 damage" in log and "Ogre: removed" in log
    assert (standing(store), store.checkpoints()) == (PLAYED, {"before the camp": 5})


def test_it_undoes_to_the_start_and_redoes(store, save):
    end = store.campaign
    run(store, *["undo"] * len(PLAYED))
    assert hp(on_disk(save)) == 20
    with pytest.raises(Refusal, match="nothing to undo"):
        run(store, "undo")
    run(store, *["redo"] * len(PLAYED))
    assert on_disk(save) == end and "Ogre" in [template.name for template in store.templates()]
