from hypothesis import given
from hypothesis import strategies as st

from emberwatch.ui.lines import fit, width_of, wrap

LINES = st.lists(st.tuples(st.text("ab李 :\x1b\n", max_size=30), st.sampled_from(["", "dim"])), max_size=5)


def text_of(line):
    return "".join(text for text, _ in line)


@given(LINES, st.integers(0, 40))
def test_a_fitted_line_is_exactly_that_wide_and_printable(line, width):
    fitted = fit(line, width)
    assert width_of(fitted) == width and text_of(fitted).isprintable()


@given(LINES.map(lambda line: fit(line, 300)), st.integers(6, 40))
def test_wrapping_loses_no_letter_and_overflows_no_line(line, width):
    lines = wrap(line, width, indent=2)
    assert "".join(map(text_of, lines)).replace(" ", "") == text_of(line).replace(" ", "")
    assert max(map(width_of, lines)) <= width


def test_a_change_of_ink_is_no_place_to_break():
    assert list(map(text_of, wrap([("HP 4 → 16", ""), (": rest", "dim")], 9))) == ["HP 4 →", "16: rest"]
