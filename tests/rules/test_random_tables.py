"""Random tables, in each shape that people write them."""

from collections import Counter

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes import headings, markdown
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.notes.random_tables import is_table, likely_tables, tables_in
from emberwatch.rules.chance.dice import KeyedRoller
from emberwatch.rules.chance.draws import draw
from tests.playing import Loaded


def grid(*rows):
    """A Markdown table, from rows written as `1|Rain`."""
    rule = "|".join("---" for _ in rows[0].split("|"))
    return "".join(f"|{row}|\n" for row in (rows[0], rule, *rows[1:]))


def notes(text, heading="T"):
    return Notebook([headings.split("a.md", f"# {heading}\n{text}")])


def drawn(text, *faces, **options):
    dice = Loaded().fall(*faces)
    result = draw(notes(text), "T", dice, **options)
    assert not dice.faces
    return result.text


def refusal(text, **options):
    with pytest.raises(Refusal) as refused:
        draw(notes(text), "T", KeyedRoller(), **options)
    return str(refused.value)


D4 = {
    "die in the header": grid("d4|Sky", "1|a", "2|b", "3|c", "4|d"),
    "die in the first row": grid(" | ", "**d4**|**Sky**", "**1**|a", "**2**|*b*", "**3**|c", "**4**|d"),
    "no die": grid(" | ", "1|a", "2|b", "3|c", "4|d"),
    "no header": grid("1|a", "2|b", "3|c", "4|d"),
    "a header with no die": grid("Roll|Sky", "1.|a", "2.|b", "3.|c", "4.|d"),
    "folded": grid(" | | | ", "d4|Sky|d4|Sky", "1|a|3|c", "2|b|4|d"),
    "folded with no header": grid(" | | | ", "1|a|3|c", "2|b|4|d"),
    "folded across": grid("#|Sky|#|Sky", "1|a|2|b", "3|c|4|d"),
    "folded unevenly": grid("1d4|Sky|1d4|Sky", "1|a|4|d", "2|b| | ", "3|c| | "),
    "in two pieces": grid("d4|Sky", "1|a", "2|b") + "\n" + grid("d4|Sky", "3|c", "4|d"),
    "Dice Roller": grid("`dice: 1d4`|Sky", "1|a", "2|b", "3|c", "4|d"),
    "on its side": grid("d4|1|2|3|4", "Sky|a|b|c|d"),
    "on its side with no labels": grid(" | | | ", "1|2|3|4", "a|b|c|d"),
    "on its side and folded": grid("1|2", "a|b", "3|4", "c|d"),
    "numbers last": grid("Sky|D4", "a|1", "b|2", "c|3", "d|4"),
    "upside down": grid("d4|Sky", "4|d", "3|c", "2|b", "1|a"),
    "a list": "1. a\n2. b\n3. c\n4. d\n",
    "a loose list": "Some sky.\n\n1) a\n\n2) b\n\n3) c\n\n4) d\n",
    "a lazy list": "1. a\n1. b\n1. c\n1. d\n",
    "bullets": "- 1: a\n- 2: b\n- **3** c\n- 4 – d\n",
    "lines": "Roll 1d4:\n1: a\n2: b\n3: c\n4: d\n",
    "a callout": "> [!note]\n>\n> 1. a\n> 2. b\n> 3. c\n> 4. d\n",
    "after instructions": "1. Look up.\n2. Roll.\n\n" + grid("d4|Sky", "1|a", "2|b", "3|c", "4|d"),
}


@pytest.mark.parametrize("shape", D4)
def test_each_shape_gives_each_face_its_row(shape):
    note = notes(D4[shape]).find("T")
    assert [it.dice for it in tables_in(note)] == ["d4"]
    assert likely_tables([note]) == [note]
    assert [drawn(D4[shape], face) for face in (1, 2, 3, 4)] == list("abcd")
    assert [drawn(D4[shape], rolled=face) for face in (1, 2, 3, 4)] == list("abcd")


@pytest.mark.parametrize("middle", ["2-5", "2–5", "2 — 5", "2−5", "2 to 5", "02-05", "2, 3, 4 or 5", "2--5"])
def test_ranges(middle):
    text = grid("d6|Sky", "1|a", f"{middle}|b", "6|c")
    assert "".join(drawn(text, face) for face in range(1, 7)) == "abbbbc"


def test_a_list_may_have_ranges():
    assert "".join(drawn("1. a\n2-3. b\n   more\n4. c\n", face)[0] for face in range(1, 5)) == "abbc"
    assert drawn("1. a\n2. b\n   more\n", 2) == "b more"


@pytest.mark.parametrize("header", ["d100", "d%", "d00", "Roll"])
@pytest.mark.parametrize("last", [["51-00|b"], ["51-99|c", "00|b"]])
def test_00_is_100(header, last):
    text = grid(f"{header}|Sky", "01-50|a", *last)
    assert (drawn(text, 50), drawn(text, 100), drawn(text, rolled=0)) == ("a", "b", "b")


def test_percentile_dice_may_run_from_00():
    text = grid("d100|Sky", "00-49|a", "50-99|b")
    assert [drawn(text, face) for face in (1, 50, 51, 100)] == list("aabb")
    assert drawn(text, rolled=0) == "a"


def test_open_ends_take_modified_rolls():
    text = grid("2d6|Mood", "3 or less|a", "4-10|b", "11+|c")
    assert [drawn(text, 1, 1), drawn(text, 6, 5), drawn(text, rolled=-1), drawn(text, rolled=15)] == list(
        "acac"
    )
    assert drawn(grid(" | ", "2-10|a", "11+|b"), 6, 6) == "b"


@pytest.mark.parametrize("header", ["2d6", "Roll"])
def test_2_to_12_is_a_bell(header):
    text = grid(f"{header}|N", *(f"{n}|n{n}" for n in range(2, 13)))
    seen = Counter(drawn(text, one, other) for one in range(1, 7) for other in range(1, 7))
    assert seen == {f"n{n}": 6 - abs(n - 7) for n in range(2, 13)}


PAIRS = [(tens, units) for tens in range(1, 7) for units in range(1, 7)]
D66 = [
    grid("d66|N", *(f"{tens}{units}|n{tens}{units}" for tens, units in PAIRS)),
    grid(" | ", *(f"{tens}{units}|n{tens}{units}" for tens, units in PAIRS)),
    grid("d66|1|2|3|4|5|6", *("|".join([str(t), *(f"n{t}{u}" for u in range(1, 7))]) for t in range(1, 7))),
]


@pytest.mark.parametrize("text", D66, ids=["named", "implied", "square"])
def test_d66_is_two_digits(text):
    assert [drawn(text, *pair) for pair in PAIRS] == [f"n{tens}{units}" for tens, units in PAIRS]


def test_d66_has_no_17():
    assert "no row for 17" in refusal(grid("d66|N", "11-36|a", "41-66|b"), rolled=17)


def test_dice_are_taken_from_around_a_table_only_where_they_are_its_own():
    rows = grid(" | ", "2-10|a", "11-20|b")
    assert tables_in(notes(f"At night, use d8 + d12 here.\n\n{rows}").find("T"))[0].dice == "d8+d12"
    assert tables_in(notes(f"2d4 wolves roam here.\n\n{rows}").find("T"))[0].dice == "2d10"
    assert tables_in(notes("1. a\n2. b\n", "T (d8)").find("T"))[0].dice == "d8"


PEOPLE = grid("d2|Trade|Price|Mood", "1|Smith|10|Sour", "2|Cooper|20|Glad")


def test_a_row_gives_every_column_or_the_one_asked_for():
    assert drawn(PEOPLE, 2) == "Trade: Cooper · Price: 20 · Mood: Glad"
    assert [drawn(PEOPLE, 1, column=it) for it in ("mood", "Pr", "1")] == ["Sour", "10", "Smith"]
    assert "Did you mean Trade?" in refusal(PEOPLE, column="Trad e")


@pytest.mark.parametrize(
    "text",
    [
        grid("d2|Virtue", "1|Kind", "2|Bold") + "\n" + grid("d3|Vice", "1|Vain", "2-3|Lazy"),
        grid("d2|Virtue|d3|Vice", "1|Kind|1|Vain", "2|Bold|2-3|Lazy"),
    ],
)
def test_each_of_several_tables_has_its_own_roll(text):
    assert drawn(text, 1, 3) == "Virtue: Kind · Vice: Lazy"
    assert drawn(text, 3, column="Vice") == "Lazy"


def test_columns_of_one_name_are_told_apart_by_number():
    text = grid("d2|Name", "1|Ann", "2|Bo") + "\n" + grid("d2|Name", "1|Cy", "2|Di")
    assert drawn(text, 2, column="2") == "Di"
    assert refusal(text, column="Name") == '"Name" could be column 1 or 2. Say which.'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (grid("d6|X", "1-2|a", "5-6|b"), "line 5: T has no row for 3 to 4 on d6."),
        (grid("d6|X", "2-3|a", "4-6|b"), "line 4: T has no row for 1 on d6."),
        (grid("2d6|X", "2-3|a", "4-11|b"), "line 5: T has no row for 12 on 2d6."),
        ("1. a\n2. b\n4. c\n", "line 4: T has no row for 3 on d4."),
        (grid("d6|X", "1-3|a", "3-6|b"), "line 5: T has two rows for 3, here and on line 4."),
        (grid("d4|X|d4|X", "1|a|2|c", "2|b|3-4|d"), "line 4: T has two rows for 2, here and on line 5."),
        (grid("d3|X", "1|a", "Z|b", "3|c"), 'line 5: in T, "Z" is not a number or a range, such as 3-5.'),
        (grid("d3|X", "1|a", "3-2|b"), 'line 5: in T, "3-2" is not a number or a range, such as 3-5.'),
    ],
)
def test_a_fault_is_named_whatever_is_rolled(text, said):
    assert refusal(text) == refusal(text, rolled=1) == f"a.md, {said}"


def test_numbers_that_fit_no_dice_still_take_real_dice():
    text = grid("Result|X", "6-|a", "7-9|b", "10+|c")
    assert "fit no dice" in refusal(text)
    assert drawn(text, rolled=8) == "b"


def test_a_heading_with_no_table_points_to_those_beneath_it():
    text = grid("Word|Like", "Bog|fen") + "## Gems\n1. a\n2. b\n"
    assert refusal(text) == "a.md, line 1: there is no random table under T. Try Gems."


HOARD = """\
1. A bag of [[Gems]] and [more](#gems)
2. 2d6*10 coins, and a map to [[7. The Well|the well]]
3. `dice: [[Gems^list]]`, then [[T]]

## Gems
1. jet
2. [[Amber]]

## Amber
1. amber
2. amber with a \\*fly\\*

## 7. The Well
It is dry.

Two things lie here:

1. A rope
2. A bucket
"""


def test_links_to_tables_are_drawn_in_place():
    assert drawn(HOARD, 1, 1, 2, 2) == "A bag of jet and amber with a *fly*"
    assert drawn(HOARD, 2, 1, 1, rolled=1) == "A bag of amber and jet"


def test_a_table_may_roll_on_itself_again():
    assert drawn(HOARD, 3, 1, 1, 1, 1) == "jet, then A bag of jet and jet"


def test_dice_and_links_to_other_notes_stay_live():
    book = notes(HOARD)
    result = draw(book, "T", Loaded().fall(2))
    assert result.text == "2d6*10 coins, and a map to the well"
    (link,) = markdown.prose(result.markdown).marks
    assert book.linked(link.target) == book.find("7")
    assert not is_table(book.find("7"))


@pytest.mark.parametrize(
    ("heading", "paragraphs", "draws"),
    [
        ("Gems", 2, True),
        ("100 Gems", 0, True),
        ("Gems (d2)", 6, True),
        ("Hall", 6, False),
        ("3. Hall", 1, False),
    ],
)
def test_a_link_to_a_room_that_holds_a_table_does_not_draw(heading, paragraphs, draws):
    text = "Words.\n\n" * paragraphs + grid("d2|X", "1|a", "2|b")
    assert is_table(notes(text, heading).find(heading)) is draws


@pytest.mark.parametrize("lead", ["Roll 1d2 for each column, then join them.", "One roll per column:"])
def test_each_column_has_its_own_roll_where_the_notes_say_so(lead):
    text = f"{lead}\n\n" + grid("d2|Colour|Beast", "1|Red|Hart", "2|Blue|Boar")
    assert drawn(text, 1, 2) == "Colour: Red · Beast: Boar"
    assert drawn(text, rolled=1, column="Beast") == "Hart"


def test_a_loop_is_named_at_the_link_that_closes_it():
    text = (
        "1. [[B]]\n2. [[B]]\n## B\n" + grid("d2|X", "1-2|[[C]]") + "## C\n" + grid("d2|X", "1-2|[[B]] [[B]]")
    )
    assert refusal(text) == "a.md, line 11: these links go round in a loop: B → C → B."


def test_links_that_multiply_are_refused():
    text = (
        "".join(f"1. {f'[[L{n}]] ' * 9}\n2. {f'[[L{n}]] ' * 9}\n## L{n}\n" for n in range(9)) + "1. a\n2. b\n"
    )
    assert "lead past the limit of 200 rows" in refusal(text)
