import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.notation.notes import headings, markdown


def outline(source, file="keep.md"):
    return [(it.heading, it.line, it.level) for it in headings.split(file, source).walk()]


def test_a_note_has_its_own_text_and_its_subheadings_as_parts():
    whole = headings.split("a/keep.md", "Intro\n# Gate\nShut.\n## Guard\nAsleep.\n# Yard\n")
    gate, yard = whole.parts
    assert (whole.heading, whole.text, gate.text, yard.heading) == ("keep", "Intro\n", "Shut.\n", "Yard")
    (guard,) = gate.parts
    assert (guard.where, guard.text_line, guard.under) == ("a/keep.md, line 4", 5, "Gate")


def test_one_heading_over_the_whole_file_stands_for_it():
    assert outline("\n# The Keep\n## Gate") == [("The Keep", 2, 1), ("Gate", 3, 2)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_front_matter_code_and_comments_hold_no_headings(ending):
    source = "---\ntags: a\n# no\n---\n# Gate\n```\n# no\n```\n<!--\n# no\n-->\n#tag\n\nWell\n---\n"
    assert outline(source.replace("\n", ending)) == [("Gate", 5, 1), ("Well", 14, 2)]


def test_a_rule_at_the_top_is_not_front_matter():
    assert outline("---\n# Gate\n---\n# Yard")[1:] == [("Gate", 2, 1), ("Yard", 4, 1)]


@pytest.mark.parametrize(
    ("written", "heading"),
    [
        ("**7.** The *Well* ##", "7. The Well"),
        ("Room #3", "Room #3"),
        ("[[Ilse|The witch]] &amp; co {#witch}", "The witch & co"),
        ("[red]Gate\x1b[2J", "[red]Gate\ufffd[2J"),
    ],
)
def test_a_heading_is_plain_text(written, heading):
    assert outline(f"# {written}")[0][0] == heading


BLOCKS = ["# A", "## B #", "  ### C", "#D", "E\n===", "F\n---", "text", "---", "- item", "> # G", "    # H"]
BLOCKS += ["```\n# I\n```", "~~~\n```\n# J\n~~~", "<!--\n\n# K\n-->", "|a|\n|---|\n|b|", "- item\n---"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(BLOCKS), max_size=8))
def test_the_headings_are_those_that_the_parser_finds(blocks):
    source = "\n\n".join(["Intro", *[it for it in blocks if it != "  ### C" or "- item" not in blocks]])
    parsed = [it for it in markdown.tokens(source) if it.type == "heading_open" and it.level == 0]
    assert [it[1:] for it in outline(source)[1:]] == [(it.map[0] + 1, int(it.tag[1])) for it in parsed]


def test_a_no_break_space_is_a_space():
    note = headings.split("a.md", "#\xa0The\xa0Well\n3\xa0Giant\xa0Rats")
    assert (note.heading, note.text) == ("The Well", "3 Giant Rats\n")
