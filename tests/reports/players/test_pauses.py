"""The players hear of a resumed rest once, as the rest that it became."""

import pytest

from emberwatch.reports.players import lately
from emberwatch.reports.players.recap import drafts
from tests.reports.players.helpers import Recorded, lines_about

ANN = "add Ann CON=d12 hp=2 stamina=0"


def said_of_ann(script):
    return [line.split(" ", 2)[2] for line in lines_about("Ann", Recorded(ANN, script))]


@pytest.mark.parametrize(
    ("rest", "stops"),
    [
        ("rest safe", ["3h"]),
        ("rest safe", ["5m", "3h"]),
        ("rest safe for=8h", ["7h"]),
        ("rest respite for=30h", ["26h"]),
        ("rest respite for=48h", ["30h"]),
        ("downtime 3", ["20h", "10h", "1h"]),
        ("time +3d nightly=unsafe", ["20h", "24h"]),
    ],
)
def test_it_reads_as_if_it_had_not_stopped(rest, stops):
    legs = "; resume ".join(f"stop={it}" for it in stops)
    assert said_of_ann(f"{rest} {legs}; roll d6; resume") == said_of_ann(rest)


def test_the_tv_drops_so_far_once_the_rest_is_resumed():
    def shown():
        return [it.text for it in lately.happenings(table.campaign, reversed(table.story))][:-1]

    table = Recorded(ANN, "rest safe stop=3h; tell It rains")
    assert shown() == ["It rains", "Ann: Short Rest, so far"]
    table.do("resume")
    assert shown() == ["Ann: Safe Long Rest", "It rains"]


def test_a_rest_that_was_given_up_is_not_joined_to_a_later_one():
    lines = said_of_ann("rest safe stop=3h; time +1h; rest safe stop=1h; resume")
    assert ["Short Rest" in it for it in lines] == [False, True, False]


@pytest.mark.parametrize("stop", ["44h", "10h", "70h"])
def test_the_recap_adds_up_the_legs_of_a_journey(stop):
    table = Recorded(ANN, f"time +3d nightly=unsafe stop={stop}; tell A ford; resume")
    recap = "\n".join(drafts.tell(table.campaign, reversed(table.story)))
    assert recap.count("on the road") == 1 and "3 days on the road" in recap
