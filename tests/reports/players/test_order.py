import pytest

from emberwatch.reports.players import players_view
from tests.playing import MARA, TAM, Table
from tests.reports.players.helpers import ANN, SPY


def order(script):
    view = players_view.view(Table(MARA, TAM, ANN, SPY, "hide Spy", script).campaign)
    everyone = [*view.party, *view.foes]
    return " ".join(f"{'+'.join(everyone[at].name for at in it.places)}:{it.round}" for it in view.order)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("", ""),
        ("fight Mara,Tam,Ann", "Mara:1 Tam:1 Ann:1"),
        ("fight Mara,Tam,Ann; next", "Tam:1 Ann:1 Mara:2"),
        ("fight Mara,Tam,Ann; set Tam dead=yes", "Mara:1 Ann:1"),
        ("fight Mara,Tam,Ann; delay after=Tam", "Tam:1 Mara:1 Ann:1"),
        ("fight Mara,Tam,Ann; next; order Ann", "Tam:1 Ann:1 Mara:2"),
        ("fight Mara,Tam; next; order Tam", "Tam:1 Tam:2 Mara:2"),
        ("add wolf count=2; group foes; fight Mara,foes,Tam; next", "Wolf1+Wolf2:1 Tam:1 Mara:2"),
        ("fight Mara,Tam,Ann; next; group Mara,Ann", "Tam:1 Ann:1 Mara+Ann:2"),
        ("fight Mara,Tam,Ann; next; group Mara,Ann; next", "Ann:1 Tam:2 Mara+Ann:2"),
        ("fight Mara,Tam,Ann,Spy; next; group Mara,Ann; next; next", "Ann:1 Tam:2 Mara+Ann:2"),
        ("group Mara,Ann; fight Mara,Ann,Tam; ungroup Mara,Ann", "Mara+Ann:1 Tam:1"),
        ("group Mara,Ann; fight Mara,Ann,Spy,Tam; ungroup Mara,Ann; next", "Mara+Ann:1 Tam:1"),
        ("group Mara,Ann,Spy; fight Mara,Ann,Spy,Tam", "Mara+Ann:1 Tam:1"),
        ("fight Mara,Spy,Tam", "Mara:1 Tam:1"),
        ("fight Mara,Spy,Tam; next", "Mara:1 Tam:1"),
        ("fight Spy,Mara,Tam", "Mara:1 Tam:1"),
        ("fight Spy,Mara,Tam; next; next", "Tam:1 Mara:2"),
        ("fight Spy,Mara,Tam; next; next; next", "Tam:1 Mara:2"),
    ],
)
def test_the_order_runs_on_from_the_marker_whoever_is_hidden(script, expected):
    assert order(script) == expected


def test_a_foe_shows_its_conditions_but_not_the_secret_ones():
    table = Table("add wolf; condition Wolf Frightened 2 for=1h; condition Wolf Cursed secret=yes")
    [wolf] = players_view.view(table.campaign).foes
    assert [(it.name, it.value, it.minutes) for it in wolf.conditions] == [("Frightened", 2, None)]
