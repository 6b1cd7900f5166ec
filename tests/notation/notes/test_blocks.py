import pytest

from emberwatch.notation.notes import blocks, headings


def laid_out(source):
    return [it.lead + it.prose.text for it in blocks.of(headings.split("a.md", f"# Top\n{source}"))]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("One.\n\n> [!read-aloud] Two.\n\n## Three\nFour.", ["One.", "Two.", "Three", "Four."]),
        ("- a\n  1. b\n\n     c\n- d", ["• a", "  1. b", "     c", "• d"]),
        ("| | |\n|-|-|\n|1-2|[[A\\|wolves]]|", ["1-2 · wolves"]),
        ("Calm. %%He lies.%%\n\n<!-- so\ndoes she -->", ["Calm. "]),
        ("HP 4\nArmour 1", ["HP 4\nArmour 1"]),
        ("word " * 14 + "and\nmore", ["word " * 14 + "and more"]),
        ("```\n*a*\n```", ["*a*"]),
    ],
)
def test_paragraphs(source, expected):
    assert laid_out(source) == expected


def test_a_long_note_only_lists_its_parts():
    assert laid_out(f"Intro\n## A\n{'word ' * 1000}\n### B\n## C\nText") == ["Intro", "A", "C"]
