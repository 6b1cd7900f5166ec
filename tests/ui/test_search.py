"""The one search, on ctrl+p."""

import pytest
from textual import events

from emberwatch.commands.registry import COMMANDS
from emberwatch.ui.screens import search
from emberwatch.ui.screens.keys import KEYS
from tests.storage.helpers import play
from tests.ui.driving import example, mouse, on_disk, post

WORDS = {
    "potion": "h Heal",
    "level up": "G Gain a Rank",
    "loot": "_ Give, take or loot",
    "item": "_ Give, take or loot",
    "initiative": "# Give an initiative",
    "sleep": "r Rest the party",
    "phones": "ctrl+l Share the game",
    "QR": "ctrl+l Share the game",
    "send someone away": "< Send away",
    "core vital": "Raise a Core Vital",
    "tell the players": '" Tell the players',
    "fix a mistake": "Fix a mistake",
}


def best(screen):
    """Returns the first row of the list."""
    listed = screen.app.screen.command_line.query_one("SearchList")
    return " ".join(screen.lines[listed.content_region.y].split())


def test_it_knows_a_referees_own_words(screen):
    for word, row in WORDS.items():
        assert best(screen.press(f"<ctrl+p>{word}")).startswith(row), word
        screen.press("<escape>")


def test_so_does_the_help(screen):
    for word, row in WORDS.items():
        assert row in " ".join(screen.resize(110, 60).press(f"?{word}").text.split()), word
        screen.press("<escape>")


def test_each_game_gets_its_own_action(launch, tmp_path):
    screen = launch(example(tmp_path, "lantern-deep"))
    assert best(screen.press("<ctrl+p>potion")) == "W Restore VIT"
    assert best(screen.press("<escape><ctrl+p>level up")) == "Raise a Core Vital"


@pytest.mark.parametrize(
    ("script", "who", "expected"),
    [
        ("<ctrl+p>potion<enter>3<enter>", "Mara", {"hp": 17}),
        ("3<ctrl+p>potion<enter>", "Mara", {"hp": 17}),
        ("<ctrl+p>damage<enter>3<enter>", "Mara", {"hp": 11}),
        ("<ctrl+p>dama<enter><enter>3<enter>", "Mara", {"hp": 11}),
        ("<ctrl+p>dam<tab>ko<tab> 4<enter>", "Korr", {"hp": 13}),
        (" <ctrl+p>korr<enter>2d", "Korr", {"hp": 15}),
        ("<ctrl+p>bandit<enter>2<enter>", "Bandit2", {"side": "foe"}),
        ("<ctrl+p>new name<enter>Tam Tom<enter>", "Tom", {"hp": 5}),
        ("<ctrl+p>heal Tam 1<enter>:<up><enter>", "Tam", {"hp": 7}),
    ],
)
def test_choosing(screen, save, script, who, expected):
    screen.press(script)
    assert expected.items() <= on_disk(save)[who].items()


def test_a_command_of_one_word_runs_as_typed(screen, save):
    screen.press("<ctrl+p>fight<enter><ctrl+p>next<enter>")
    assert on_disk(save)["turn"] == "Tam"


def test_an_encounter_opens_where_it_is_listed(launch, save):
    play(save, "add wolf to=Den", "add bandit to=Toll")
    launch(save).press("<ctrl+p>toll<enter>d")
    assert "Bandit" in on_disk(save) and "Wolf3" not in on_disk(save)


def test_a_rule_opens_in_the_help(screen):
    assert "Total the five Core Vitals" in screen.press("<ctrl+p>rules maximum vit<enter>").text


def test_a_mistyped_command_gets_its_suggestion(screen):
    assert "Did you mean damage?" in screen.press("<ctrl+p>damge Mara 3<enter>").status


def test_every_action_and_command_is_listed(screen):
    labels = {row.label for source in search.SOURCES for row in source(screen.app.screen)}
    actions = {it.help for it in KEYS.values() if not (it.shared or it.with_notes) and it.name != "palette"}
    assert actions | {f":{word}" for word in COMMANDS} <= labels


def test_the_wheel_reaches_every_group(launch, save):
    screen, seen = launch(save, (120, 40)).press("<ctrl+p>"), set()
    for _ in range(24):
        seen |= {line.strip(" ▁▂▃▄▅▆▇") for line in screen.lines}
        screen.run(post, screen.app, *(mouse(events.MouseScrollDown, 10, 30) for _ in range(6)))
    assert {"Often wanted", "Fights", "Characters", "From the bestiary", "Typed commands", "Rules"} <= seen


@pytest.mark.parametrize(
    ("phrase", "row"),
    [
        ("buy a sword", "_ Give, take or loot"),
        ("split the gold", "_ Give, take or loot"),
        ("player is absent", "< Send away"),
        ("make camp", "r Rest the party"),
        ("change max hp", "e Edit the character"),
        ("add an item", "Make or describe an item"),
        ("random encounter", "* The agenda"),
    ],
)
def test_a_phrase_finds_the_actions_that_share_a_word_with_it(screen, phrase, row):
    assert row in " ".join(screen.press(f"<ctrl+p>{phrase}").text.split())


@pytest.mark.parametrize("line", ["delete wolf9", "remove Wolf9"])
def test_enter_takes_no_guess_until_it_is_moved_to(screen, save, line):
    assert "Remove from the campaign" in screen.press(f"<ctrl+p>{line}").text
    screen.press("<enter>")
    assert "Mara" in on_disk(save)
    screen.press(f"<ctrl+p>{line}<down><enter>")
    assert "Mara" not in on_disk(save)
