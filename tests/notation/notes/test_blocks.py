import pytest

from emberwatch.notation.notes import blocks, headings


def laid_out(source):
    return [it.lead + it.prose.text for it in blocks.of(headings.split("a.md", f"# Top\n{source}"))]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("One.\n\n> [!read-aloud] Two.\n\n## Three\nFour.", ["One.", "read-aloud: Two.", "Three", "Four."]),
        (
            "> [!secret]- GM only\n> A trap.\n\n> [!quote]\n> Cold.",
            ["secret: GM only", "A trap.", "quote", "Cold."],
        ),
        ("A%%\nhe\n\n## lies\n%%\n\nB %%x%%", ["A", "B "]),
        ("```\n%%\n```\n\n`%%` A\n\n%%\n\nx\n\n%%", ["%%", "%% A"]),
        ("%% open\n\nA\n\nB %%x%%", ["%% open", "A", "B "]),
        ("## Crypt %%trapped%% ^id", ["Crypt"]),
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


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("> [!secret] GM only\n> A trap.", ["GM only", "A trap."]),
        ("> Six biers. ^crypt\n\n^alone", ["Six biers."]),
        ("It stirs.[^1]\n\n[^1]: He is blind.", ["It stirs.", "He is blind."]),
        ("~~A **troll**~~ ==*Loud* noise== wakes him", ["Loud noise wakes him"]),
        ("2^3 == 8 == x^2", ["2^3 == 8 == x^2"]),
    ],
)
def test_no_markup_is_told(source, expected):
    assert [it.prose.aloud for it in blocks.of(headings.split("a.md", source))] == expected


def test_lines_keep_their_numbers_after_a_long_comment():
    assert headings.split("a.md", "%%\n\n# Cut\n%%\n# Gate").where == "a.md, line 5"
