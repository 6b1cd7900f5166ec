import pytest

from emberwatch.commands.completion import complete
from emberwatch.commands.registry import COMMANDS
from tests.playing import MARA, Table


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dam", ["damage "]),
        ("RES", ["restore ", "rest ", "resume "]),
        ("damage ", ["damage Mara", 'damage "Old Tom"', "damage party", "damage foes", "damage all"]),
        ("damage w", []),
        ("wound w", ["wound Wisp"]),
        ("heal g", []),
        ("remove g", ["remove Ghost"]),
        ('damage "old t', ['damage "Old Tom"']),
        ("damage Mara,o", ['damage Mara,"Old Tom"']),
        ("injure Mara s", ["injure Mara STR"]),
        ("injure Old s", []),
        ("release Mara w", ['release Mara "Wall of Ash"']),
        ("rest s", ["rest short", "rest safe"]),
        ("rest safe br", ["rest safe broken="]),
        ("rest safe aid=m", ["rest safe aid=Mara"]),
        ("restore Mara 1 o", ["restore Mara 1 over"]),
        ("set Mara size=l", ["set Mara size=large"]),
        ("add mo", ['add "Moss Bear"']),
        ("xyzzy ", []),
    ],
)
def test_completion(typed, offered):
    table = Table(MARA, 'add "Old Tom" CON=d8; add Wisp max_vit=2; add Ghost CON=d8 dead=yes')
    table.do("trance Mara 1; commit Mara 1 Wall of Ash")
    assert list(complete(typed, table.context()).values()) == offered


def test_an_empty_line_offers_every_command():
    assert list(complete("", Table().context())) == list(COMMANDS)
