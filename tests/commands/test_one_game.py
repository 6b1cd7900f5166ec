"""A table that plays one game meets nothing of the other, unless it types it."""

import re
from contextlib import suppress

import pytest

from emberwatch.commands import action, registry
from emberwatch.commands.completion import command_in, complete
from emberwatch.model.character import Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.notation import setup_fields
from emberwatch.reports import rulebook, show
from emberwatch.ui.screens.keys import KEYS
from tests.manual.reference import REFERENCE
from tests.playing import CREATURES, Table

HEALTH = """health hp stamina con pre str abilit(y|ies) injur\\w* mend fatigue respite short.rests?
long.rests? unsafe ranks? aid damage reduce check advisory"""
VITALITY = """vitality vit vitals max_vit trance refresh\\w* magic.dice action.dice ready gasp pool breather
restore rest.healing recovery.rolls? (?-i:Dying) unconscious commit"""
WORDS = {
    Sheet.HEALTH: re.compile(rf"\b(?:{'|'.join(HEALTH.split())})\b", re.IGNORECASE),
    Sheet.VITALITY: re.compile(rf"\b(?:{'|'.join(VITALITY.split())})\b", re.IGNORECASE),
}
SHEET = {Sheet.HEALTH: "CON=d10 PRE=d8 STR=d10", Sheet.VITALITY: "max_vit=6"}
HARM = {
    Sheet.HEALTH: "damage all 9; injure Mara CON",
    Sheet.VITALITY: "wound party 2; spend Tam 1; trance Mara 2; commit Mara 1 Ward; setup rest_healing=1",
}
EVENING = """bestiary; add wolf count=2; keep Mara as=Wolf; fight; next; delay; end; time +2d; rest short
rest safe; rest safe for=2h; rest safe for=30h; rest safe broken=Tam:1h deny=Korr; time +3d nightly=safe
downtime 2d; plan safe; plan safe go; condition Tam Dazed until=long; counter Tam luck 1/2 refill=short"""
SLIPS = """add Nobody; set Mara; setup; set Mara foo=3; set Mara CON=none PRE=none STR=none max_vit=none
rest x; plan x; time +1d nightly=x; counter Tam luck 1/2 refill=x; condition Tam Dazed until=x"""


@pytest.fixture(params=Sheet)
def game(request):
    return request.param


def table_of(game):
    cast = (f"add {name} {SHEET[game]}" for name in ("Mara", "Tam", "Korr"))
    return Table(f"setup sheets={game}", *cast, HARM[game])


def script(text):
    return text.replace("\n", "; ").split("; ")


def in_help(table):
    for title, commands in registry.topics_for(table.campaign).items():
        for it in commands:
            yield from (title, it.usage, it.help, it.example, command_in(it.word, table.campaign).usage)
            yield from (f"{option} {option.help}" for option in it.options)
    yield from (f"{key.name} {key.help} {key.footer}" for key in keys_of(table))


def keys_of(table):
    return [key for key in KEYS.values() if key.is_played(table.campaign)]


def in_the_rules(table):
    page = (REFERENCE / "rules.md").read_text(encoding="utf-8")
    return map(" ".join, rulebook.passages(page, table.campaign.sheets_in_play))


def in_the_setup(table):
    return (f"{it.word} {it.label} {it.hint}" for it in setup_fields.fields_for(table.campaign))


def in_completion(table):
    yield from complete("", table.context())
    for command in registry.commands_for(table.campaign):
        words = command.example.split()
        stems = [" ".join(words[:length]) + " " for length in range(1, len(words) + 1)]
        stems += [f"{command.example} {it.word}=" for it in command.options if it.word != "sheets"]
        for stem in stems:
            yield from complete(stem, table.context())


def in_the_log(table):
    for line in script(EVENING):
        yield (
            Table(campaign=table.campaign)
            .do(*(["fight"] if line in ("next", "delay", "end") else []), line)
            .said
        )
    yield from show.as_text(table.campaign)
    yield from show.as_text(table.do("remove all").campaign)


def in_refusals(table):
    lines = [*script(SLIPS), "", *(f"{word}x" for word in registry.COMMANDS)]
    for command in registry.commands_for(table.campaign):
        lines += [command.word, f"{command.example} zz=1", f"{command.example} zzzz"]
        lines += [f"{command.example} {it.word}x=1" for it in registry.COMMANDS[command.word].options]
    for line in lines:
        try:
            action.run(action.parse(line, table.campaign), table.context())
        except Refusal as refusal:
            yield re.sub('"[^"]*"', "", f"{refusal} {refusal.cause}")  # less what was typed


PLACES = [in_help, in_the_rules, in_the_setup, in_completion, in_the_log, in_refusals]


def mentions(game, texts):
    # The one way to change games has to name them.
    texts = (text.replace("sheets=health|vitality|both|auto", "") for text in texts)
    return [(found[0], text) for text in texts if (found := WORDS[game].search(text))]


@pytest.mark.parametrize("place", PLACES)
def test_a_table_meets_its_own_game_and_nothing_of_the_other(game, place):
    (other,) = set(Sheet) - {game}
    met = list(place(table_of(game)))
    assert mentions(other, met) == []
    assert mentions(game, met)


def test_the_examples_keep_a_table_to_its_game(game):
    for command in registry.commands_for(table_of(game).campaign):
        table = table_of(game)
        if command.example == registry.COMMANDS[command.word].example:
            with suppress(Refusal):  # test_table runs these, each in a state that suits it
                table.run(command.example)
        else:
            table.run(command.example)
        assert table.campaign.only_game is game, command.example


@pytest.mark.parametrize("word", ["heal", "react"])
def test_the_keys_are_found_by_everyday_words(game, word):
    keys = keys_of(table_of(game))
    assert any(word in re.findall(r"\w+", f"{key.help} {key.also}".lower()) for key in keys)


@pytest.mark.parametrize(
    ("played", "typed", "reading"),
    [
        (Sheet.HEALTH, "set Mara max_vit=4; trance Mara 1", "magic=1"),
        (Sheet.VITALITY, "set Mara CON=d8 str=10; damage Mara 3", "hp=13 STR=d10"),
        (Sheet.VITALITY, "rest respite", "day=2"),
    ],
    ids=["a Vitality sheet", "a Health sheet", "a kind of rest"],
)
def test_the_other_game_still_works_when_typed(played, typed, reading):
    table_of(played).do(typed).reads(reading)


def test_a_second_sheet_brings_its_game_into_sight():
    table = table_of(Sheet.HEALTH).do("set Mara max_vit=4")
    assert registry.commands_for(table.campaign) == list(registry.COMMANDS.values())


def test_the_bestiary_leaves_out_a_template_of_the_other_game():
    table = table_of(Sheet.HEALTH)
    table.templates = lambda: (CREATURES[0], CREATURES[1].but(health=None))
    assert table.do("bestiary").said == "Wolf: CON d8 PRE d8. Sample creature. Harries whoever lags behind."
    assert table.do("add Bandit")["Bandit"].vitality
