import re

import pytest

from emberwatch.model.character import Sheet
from emberwatch.reports import rulebook
from tests.manual.reference import REFERENCE

PAGE = """# Rules

<!-- A remark for editors. -->

For all.

## Blows <!-- health -->

| a | b |
|---|---|

- One.
- Two. <!-- vitality -->

## Turns

- Three. <!-- vitality -->
"""
TABLE = "| a | b |\n|---|---|"


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ([Sheet.HEALTH], [("Blows", TABLE), ("Blows", "- One.")]),
        ([Sheet.VITALITY], [("Turns", "- Three.")]),
        (list(Sheet), [("Blows", TABLE), ("Blows", "- One."), ("Blows", "- Two."), ("Turns", "- Three.")]),
    ],
    ids=["health", "vitality", "both"],
)
def test_a_passage_needs_its_own_games_and_its_headings(played, expected):
    assert list(rulebook.passages(PAGE, played)) == [("Rules", "For all."), *expected]


@pytest.mark.parametrize("played", [[Sheet.HEALTH], [Sheet.VITALITY], list(Sheet)], ids=" and ".join)
def test_no_ruling_cites_one_that_is_not_shown(played):
    page = (REFERENCE / "rules.md").read_text(encoding="utf-8")
    shown = "\n".join(text for _, text in rulebook.passages(page, played))
    assert set(re.findall(r"\b[A-Z]\d+\b", shown)) == set(re.findall(r"Our ruling (\w+)\.", shown))
