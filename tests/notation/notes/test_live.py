import pytest

from emberwatch.model.note import Note
from emberwatch.notation.notes import live, markdown
from emberwatch.notation.notes.live import Creatures, Dice, Link, Prepared

WELL = Note("7. The Well", "barrow.md", 4)
KNOWN = live.Known(
    ("Wolf", "Wolf Spider", "Harpy", "Watchman", "Hound of Ash"),
    ("Toll Bridge",),
    {"7. The Well": WELL}.get,
)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A fall deals 2d6.", {"2d6": Dice("2d6")}),
        ("2d6*10 gold, 1d4*5 gems", {"2d6*10": Dice("2d6*10"), "1d4*5": Dice("1d4*5")}),
        ("Knife (d6), `3d6 + 2`!", {"d6": Dice("d6"), "3d6 + 2": Dice("3d6 + 2")}),
        ("**2d4** Wolves howl", {"2d4 Wolves": Creatures("Wolf", "2d4")}),
        ("1d4+1 wolf spiders", {"1d4+1 wolf spiders": Creatures("Wolf Spider", "1d4+1")}),
        ("Three harpies", {"Three harpies": Creatures("Harpy", "3")}),
        ("a watchman", {"a watchman": Creatures("Watchman", "1")}),
        ("2x Hounds of Ash", {"2x Hounds of Ash": Creatures("Hound of Ash", "2")}),
        ("2d4 badgers", {"2d4": Dice("2d4")}),
        ("At the toll bridge", {"toll bridge": Prepared("Toll Bridge")}),
        ("[[Toll Bridge]]", {"Toll Bridge": Prepared("Toll Bridge")}),
        ("[[7. The Well|down 2d6 feet]]", {"down 2d6 feet": Link(WELL)}),
        ("[down](7.%20The%20Well)", {"down": Link(WELL)}),
        ("[[Nowhere]], [web](https://example.org), wolves, a wolfhound", {}),
        ("and6 d0 999d6 d66 5-3 wolves, 1-7 wolves, 1-4 days", {}),
        ("Wolves (3)", {"Wolves (3)": Creatures("Wolf", "3")}),
        (
            "Wolves x3, Harpy ×1d4",
            {"Wolves x3": Creatures("Wolf", "3"), "Harpy ×1d4": Creatures("Harpy", "1d4")},
        ),
        ("2 Wolves (12), Wolf (12), Wolves (3 HP)", {"2 Wolves": Creatures("Wolf", "2")}),
        (
            "1-4 Wolves, 2–8 Wolves",
            {"1-4 Wolves": Creatures("Wolf", "1d4"), "2–8 Wolves": Creatures("Wolf", "2d4")},
        ),
        ("2d6 hungry Wolves", {"2d6 hungry Wolves": Creatures("Wolf", "2d6")}),
        ("two hundred wolves, in 3 days wolves come, a carved wolf, one of Wolves", {}),
        ("The Hound of Ash waits", {"The Hound of Ash": Creatures("Hound of Ash", "1")}),
        ("the wolf, the Wolves, the Harpy's nest, bathe Wolf", {}),
    ],
)
def test_only_what_resolves_is_live(source, expected):
    prose = markdown.prose(source)
    assert {prose.text[it.start : it.end]: it.meaning for it in live.spans(prose, KNOWN)} == expected


def test_prose_keeps_the_referees_words_and_drops_only_markup():
    prose = markdown.prose("<b>Ask</b> <name><br>*why* <!-- aside -->[@click=quit]\x1b")
    assert prose == ("Ask <name>\nwhy [@click=quit]\ufffd", ((11, 14, "em", ""),))
