import pytest

from emberwatch import notation
from emberwatch.notation.numbering import shortened_to, unnumbered

NAMES = ["Wolf1", "Wolf13", "Dire Wolf3", "Ash Ghoul2", "Goblin #2", "Old Tom"]


@pytest.mark.parametrize(
    "name", ["Goblin", "Goblin2", "Goblin 12", "Goblin #2", "Goblin (2)", "Goblin-2", "Goblin No. 2"]
)
def test_a_name_without_its_number(name):
    assert unnumbered(name) == "Goblin"


def test_a_name_that_is_all_number_stays():
    assert unnumbered("47") == "47"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("w1", ["Wolf1"]),
        ("w13", ["Wolf13"]),
        ("dw3", ["Dire Wolf3"]),
        ("Wolf3", []),
        ("AshGhoul2", ["Ash Ghoul2"]),
        ("ash2", ["Ash Ghoul2"]),
        ("goblin2", ["Goblin #2"]),
        ("g2", ["Ash Ghoul2", "Goblin #2"]),
        ("oldtom", ["Old Tom"]),
        ("Tom", []),
        ("2", []),
    ],
)
def test_a_shortened_name(typed, meant):
    assert shortened_to(typed, NAMES) == meant


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        (r'"C:\My Games\inn.toml"', r"C:\My Games\inn.toml"),
        (r"& 'C:\My Games\inn.toml'", r"C:\My Games\inn.toml"),
        (r"C:\(old)\inn.toml", r"C:\(old)\inn.toml"),
        (r"'/games/Tom'\''s inn.toml' ", "/games/Tom's inn.toml"),
        (r"/games/the\ inn\ \(2\).toml", "/games/the inn (2).toml"),
        ("file:///games/the%20inn.toml", "/games/the inn.toml"),
        ("Tom's inn.toml", "Tom's inn.toml"),
    ],
)
def test_a_pasted_path(pasted, path):
    assert notation.path(pasted) == path
