"""mypy cannot count the facts that a reason takes, so every call of `because` in the source is read here."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import emberwatch
from emberwatch.model.reasons import Why
from emberwatch.reports.words import WORDS

SOURCE = Path(emberwatch.__file__).parent


def facts_worded(why):
    return {int(field) for _, field, _, _ in Formatter().parse(WORDS[why]) if field}


def reasons_given(code):
    """Each reason in a call of `because`, with the call. One call may choose between two reasons."""
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "because":
            first = call.args[0]
            for chosen in [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]:
                yield Why[ast.unparse(chosen).removeprefix("Why.")], call


def miscounted(code):
    return [
        ast.unparse(call)
        for why, call in reasons_given(code)
        if facts_worded(why) != set(range(len(call.args) - 1))
    ]


def source_files():
    return [path.read_text(encoding="utf-8") for path in sorted(SOURCE.rglob("*.py"))]


def test_every_reason_is_given_just_the_facts_that_its_wording_uses():
    assert [call for code in source_files() for call in miscounted(code)] == []


def test_every_reason_has_its_wording():
    assert set(WORDS) == set(Why)


@pytest.mark.parametrize(
    "call",
    [
        pytest.param("because(Why.INJURY)", id="fact left out"),
        pytest.param("because(Why.DIED, name)", id="fact too many"),
        pytest.param("because(Why.DIED if dead else Why.INJURY)", id="wrong for one of two reasons"),
    ],
)
def test_a_miscount_is_found(call):
    assert miscounted(call) == [call]
