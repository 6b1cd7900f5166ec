import pytest

from emberwatch.reports.players import lately
from tests.playing import MARA
from tests.reports.players.helpers import SPY, Recorded


def happenings(script, **options):
    table = Recorded(MARA, script)
    return lately.happenings(table.campaign, reversed(table.story), **options)


def test_the_newest_comes_first_and_nothing_secret_comes_at_all():
    script = f"damage Mara 4; tell Dusk falls; {SPY} hidden=yes; damage Spy 1; journal a lie"
    found = [(it.text, it.told) for it in happenings(script, most=2)]
    assert found == [("Dusk falls", True), ("Mara: 4 damage", False)]


def test_a_crowd_arrives_in_one_line():
    found = [it.text for it in happenings("damage Mara 4; add wolf count=12", most=2)]
    assert found == ["Wolves ×12 arrive", "Mara: 4 damage"]


@pytest.mark.parametrize(
    ("script", "headline"),
    [
        ("damage Mara 23", ""),
        ("add wolf; set Wolf dead=yes", ""),
        ("damage Mara 24", "falls to 0 HP"),
        ("wound Mara 5", "is Unconscious"),
        ("wound Mara 6; pool Mara 0", "is Dying"),
        ("wound Mara 6; pool Mara 0; gasp Mara crit", "survives the Last Gasp"),
        ("wound Mara 6; pool Mara 0; gasp Mara miss", "dies on the Last Gasp"),
        ("set Mara dead=yes", "is dead"),
    ],
)
def test_what_is_grave_for_the_party_has_a_headline(script, headline):
    assert happenings(script)[0].headline == headline


def test_like_lines_of_one_step_share_a_line():
    found = [
        it.text for it in happenings("add Bo CON=d8; add Cy CON=d8; tell Rest well; downtime 2d", most=3)
    ]
    assert found == ["Mara, Bo and Cy: 2 Respites", "2 d later: day 3 06:00", "Rest well"]


def test_foes_who_go_down_in_a_fight_get_a_line():
    assert happenings("add wolf count=3; fight; damage Wolf1 99")[0].text == "Wolf1: down"
    assert happenings("add wolf count=3; fight; damage foes 99")[0].text == "Wolves ×3: down"


def test_every_fall_of_a_step_is_kept_however_many_and_whatever_follows():
    found = happenings("add Guard CON=d8 count=4; damage party 24; time +1m", most=2)
    assert [it.who for it in found if it.headline] == ["Guard4", "Guard3", "Guard2", "Guard1", "Mara"]
