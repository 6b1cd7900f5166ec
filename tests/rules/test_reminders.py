"""An ended condition leaves the Due list by itself (G10)."""

import pytest

from tests.playing import MARA, TAM, Table

CAST = MARA, TAM, "add Korr max_vit=3; add Wolf CON=d8 side=foe"
ENDED = ["Tam: Dazed has ended"]


@pytest.mark.parametrize(
    ("until_it_ends", "meanwhile", "last"),
    [
        ("fight Mara,Korr,Tam; condition Tam Dazed for=1r; next; next; next", "next; next", "next"),
        ("fight Tam,Mara; condition Tam Dazed for=1r; next; next", "", "next"),
        ("fight Mara,Tam; condition Tam Dazed turn=Tam ends=end; next; next", "next", "next"),
        ("fight Tam,Mara; condition Tam Dazed for=1r; next; next", "delay; next", "next"),
        ("fight Mara,Korr; condition Tam Dazed for=1r; next; next", "next", "next"),
        ("fight Tam; condition Tam Dazed for=1r; next", "", "next"),
        ("fight; condition Tam Dazed for=9r; end", "damage Tam 1", "fight"),
        ("condition Tam Dazed for=1h; time +3h", "roll d6", "time +1m"),
        ("fight; condition Tam Dazed for=9r; rest short", "", "rest short"),
        ("condition Tam Dazed until=long; downtime 7d", "", "downtime 1d"),
    ],
    ids=[
        "after the bearer's turn",
        "ending as that turn starts",
        "ending as that turn ends",
        "a delay does not finish the turn",
        "an onlooker's goes with the round",
        "alone in the fight",
        "when the next fight starts",
        "when the clock next moves",
        "not by the rest that ended it",
        "not by the days that ended it",
    ],
)
def test_it_waits_until_play_has_moved_on(until_it_ends, meanwhile, last):
    table = Table(*CAST, until_it_ends)
    assert table.shown["due"] == ENDED
    assert table.do(meanwhile).shown["due"] == ENDED
    assert table.do(last).shown["due"] == []
    assert table["Tam"].conditions == ()


def test_a_timer_and_a_check_still_wait_for_an_answer():
    table = Table(MARA, "timer torch 1h; time +1d; time +1m; fight; next; next; end")
    assert table.shown["due"] == ["Fatigue Check: Mara", "torch has run out"]
