"""A call writes a line that reads back as the same call."""

import ast
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

import emberwatch
from emberwatch.commands import action
from emberwatch.commands.language.call import Caller
from emberwatch.commands.registry import COMMANDS
from emberwatch.commands.topics import (
    encounters,
    health,
    journal,
    rests,
    roster,
    supplies,
    tracking,
    vitality,
)
from tests.playing import MARA, Table

SOURCE = Path(emberwatch.__file__).parent
AWKWARD = ["wait", "a=b", 'the "big" one', "torch,", "two words", "off-hand", "{x}"]


def run(table, call):
    return table.run(action.of(call, table.context()).line)


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (health.damage(["Mara", "Old Tam"], "1d6 + 2"), 'damage Mara,"Old Tam" "1d6 + 2"'),
        (vitality.spend("Mara", 2, for_="a parry", md=True), 'spend Mara 2 for="a parry" md'),
        (vitality.wound("Mara", 0, take=None), "wound Mara 0"),
        (rests.rest_("safe", wait=False).adding(aid="A").adding(aid="B"), "rest safe aid=A aid=B"),
        (roster.add("Ilse", CON="d10", hidden=True, note=""), 'add Ilse CON=d10 hidden=yes note=""'),
        (encounters.revise("The Crypt", roster.hide("Old Tam")), 'revise "The Crypt" hide "Old Tam"'),
    ],
)
def test_the_line(call, line):
    assert call.line == line


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_whole(text):
    table = Table(MARA)
    run(table, journal.journal(text))
    assert text in table.said


@pytest.mark.parametrize("name", ["wait", "two words", "torch,"])
def test_a_label_does_not_take_the_next_word(name):
    table = Table(MARA)
    run(table, tracking.timer(name, "1h"))
    assert [(it.name, it.minutes) for it in table.campaign.timers] == [(name, 60)]


def test_a_name_is_not_taken_for_an_option():
    table = Table(MARA, "add Wait CON=d8; damage all 5")
    run(table, rests.rest_("safe", (table["Wait"],)))
    assert (table["Wait"].health.hp, table["Mara"].health.hp) == (16, 19)


def test_two_names_are_not_taken_for_one():
    table = Table('add Ash CON=d8; add Tam CON=d8; add "Ash Tam" CON=d8; counter Ash arrows 3')
    run(table, supplies.give("Ash", "Tam", "arrows", 2))
    assert table["Tam"].counters[0].left == 2


@pytest.mark.parametrize(
    "mistake",
    [
        lambda who: vitality.spend(who, 1, mdd=None),
        lambda who: vitality.spend(who, 1, md="yes"),
        lambda who: vitality.spend(who, 1, for_=who),
        lambda who: vitality.spend(who, who),
        lambda who: vitality.spend(None, 1),
    ],
)
def test_a_call_that_does_not_fit_its_command_is_a_bug(mistake):
    with pytest.raises(TypeError):
        mistake(Table(MARA).campaign.characters)


def options_in_the_source():
    """Yields where each option of a call is written, its word, and the commands that it could be for."""
    for path in [*SOURCE.glob("ui/**/*.py"), *SOURCE.glob("commands/**/*.py")]:
        module = import_module(".".join(path.relative_to(SOURCE.parent).with_suffix("").parts))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                callee = node.args[0] if ast.unparse(node.func) == "partial" else node.func
                parts = ast.unparse(callee).split(".")
                found = reduce(lambda it, name: getattr(it, name, None), parts, module)
                if isinstance(found, Caller) or parts[-1] == "adding":
                    commands = [found.command] if found else COMMANDS.values()
                    yield from (
                        (f"{path.name}:{node.lineno}", it.arg, commands) for it in node.keywords if it.arg
                    )


def test_no_call_in_the_source_misspells_an_option():
    written = list(options_in_the_source())
    assert {"md", "nightly", "from_"} <= {word for _, word, _ in written}
    for where, word, commands in written:
        assert word in {option.keyword for it in commands for option in it.options}, where
