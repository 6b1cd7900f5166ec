"""The players hear when a state ends, and of a foe only once it has been met."""

import pytest

from emberwatch.reports.players import lately
from emberwatch.reports.players.recap import drafts
from tests.reports.players.helpers import ANN, Recorded, lines_about

ORC = "add Orc max_hp=9 side=foe"


def latest(script):
    table = Recorded(ANN, script)
    return lately.happenings(table.campaign, reversed(table.story))[0].text


def recap(script):
    table = Recorded(ANN, script)
    return "\n".join(drafts.tell(table.campaign, reversed(table.story)))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("condition Ann Poisoned; clear Ann Poisoned", "Ann: Poisoned cleared"),
        ("condition Ann Dazed for=1h; time +1h; clear Ann Dazed", "Ann: Dazed has ended"),
        (f"{ORC}; damage Orc 9; heal Orc 1", "Orc: back on their feet"),
        (f"{ORC}; set Orc dead=yes; set Orc dead=no", "Orc: alive again"),
        ("damage Ann 20; set Ann hp=3", "Ann: back on their feet"),
        ("damage Ann 20; heal Ann 3", "Ann: healed 3"),
    ],
)
def test_the_last_events_lead_with_the_present_state(script, expected):
    assert latest(script) == expected


def test_a_foe_who_got_up_again_was_not_beaten():
    assert "Fought Orc for 1 round." in recap(f"{ORC}; fight; damage Orc 9; heal Orc 1; end")


def test_the_recap_tells_of_a_last_gasp():
    assert "survived a Last Gasp" in recap("wound Ann 6; pool Ann 0; gasp Ann crit")
    assert "survived" not in recap("wound Ann 6; pool Ann 0; gasp Ann miss")


@pytest.mark.parametrize("leaving", ["remove Orc", "away Orc", "prepare Lair Orc", "away Orc; remove Orc"])
@pytest.mark.parametrize(
    "meeting", ["fight; end", "attack Orc Axe 2; strike Orc Axe", "damage Orc 9; heal Orc 1"]
)
def test_a_foe_who_was_met_stays_in_the_story(meeting, leaving):
    assert "- 06:00 Orc: arrives" in lines_about("Orc", Recorded(ANN, ORC, meeting, leaving))


def test_a_foe_who_was_kept_away_arrives_on_coming_back():
    assert lines_about("Orc", Recorded(ANN, ORC, "away Orc; time +1h; back Orc")) == ["- 07:00 Orc: arrives"]
