"""Checks over the whole table of commands."""

import inspect

import pytest

from emberwatch.commands.registry import COMMANDS
from emberwatch.model import why
from emberwatch.model.requests import ActionKind, PlayerAction
from tests.playing import MARA, TAM, SavedTable

PROMISED = """add remove rename note set damage heal stamina injure mend rest time downtime rank roll check
spend trance refresh commit release wound restore pool gasp fight next end hide reveal undo redo"""
READY_FOR = {
    "use": 'counter Mara potion 1 use="heal 2"',
    "resume": "rest safe stop=2h",
    "mend": "injure Mara CON",
    "commit": "trance Mara 1",
    "release": "trance Mara 1; commit Mara 1 Ward",
    "pool": "wound Korr 4",
    "gasp": "wound Korr 4; pool Korr 0",
    **dict.fromkeys(["clear", "secret"], "condition Tam Stunned"),
    "tick": "condition Tam Bleeding each=1d4; fight Tam",
    "unchanged": "wound Korr 3",
    "reveal": "hide Korr",
    "unmask": "set Korr alias=Stranger",
    "heal": "damage party 9",
    "refresh": "spend Mara 1",
    "restore": "wound Mara 2",
    "forget": "keep Korr as=Veteran",
    "rewind": "checkpoint before the ambush; damage Mara 1",
    "redo": "undo",
    **dict.fromkeys(["muster", "revise", "deploy", "discard"], "add wolf to=Ambush"),
    "settle": "time +1d",
    "join": "fight Mara",
    "ungroup": "group party",
    "give": "counter Mara arrows 12",
    "light": "supply torches 6",
    "back": "away Tam",
    **dict.fromkeys(["next", "delay", "order", "leave", "end", "initiative"], "fight"),
}


def test_every_promised_command_is_there():
    assert set(PROMISED.split()) <= COMMANDS.keys()


@pytest.mark.parametrize("word", COMMANDS)
def test_every_command_and_option_has_help(word):
    command = COMMANDS[word]
    assert command.help and all(option.help for option in command.options)


@pytest.mark.parametrize("word", COMMANDS)
def test_every_example_does_something(word, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.toml").write_text('[[character]]\nname = "Ilse"\nmax_vit = 3\n')
    (tmp_path / "save.md").write_text("# 7. The Well\nA dry shaft.\n# Treasure\n1. A ring\n2. A cup\n")
    cast = MARA, TAM, "add Korr max_vit=3; add wolf"
    with SavedTable(tmp_path / "save.toml", *cast, READY_FOR.get(word, "")) as table:
        if word in ("grant", "halve", "refuse"):
            table.store.tap("Mara", "tap", PlayerAction(ActionKind.DAMAGE, 4))
        table.run(COMMANDS[word].example)
    assert table.said and not any(event.reason(why.Nothing) for event in table.events)


@pytest.mark.parametrize("word", COMMANDS)
def test_every_handler_takes_just_the_declared_arguments(word):
    """mypy checks the parameters' types. It cannot see the options, or a parameter that is left out."""
    command = COMMANDS[word]
    _context, *taken = inspect.signature(command.run).parameters.values()
    named = [each for each in taken if each.kind is not each.VAR_KEYWORD]
    required = [each for each in named if each.default is each.empty]
    assert len(required) == len(command.params)
    keywords = {each.name for each in named[len(required) :]}
    options = {option.keyword for option in command.options}
    if named == taken:
        assert keywords == options
    else:
        assert keywords <= options
