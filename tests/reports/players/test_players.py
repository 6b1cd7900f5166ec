"""The players' screen and recap: what they show, and that no secret reaches either."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from emberwatch.commands.language.syntax import quote
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.reports.players import markdown_log, players_view
from tests.commands.lines import any_line, chances, fill
from tests.playing import MARA, TAM, SavedTable, Table
from tests.reports.players.helpers import SPY, Recorded, all_they_get, told


def test_the_recap_goes_by_day_and_gives_foes_no_numbers():
    table = Recorded(
        MARA, "add wolf; fight; damage Mara 5; damage Wolf 3; damage Wolf 13; end; time +1d; heal Mara 2"
    )
    assert told(table).splitlines() == [
        *["# Test", "", "## Day 1", ""],
        *["- 06:00 Mara: arrives", "- 06:00 Wolf: arrives", "- 06:00 A fight begins"],
        *["- 06:00 Mara HP 24 → 19: 5 damage", "- 06:00 Wolf: down", "- 06:00 The fight ends in round 1"],
        *["- 06:00 24 h later: day 2 06:00", "", "## Day 2", "", "- 06:00 Mara HP 19 → 21: healed 2"],
    ]


def test_the_recap_of_the_last_evening():
    table = Recorded(MARA, "damage Mara 5; heal Mara 2")
    table.story[-1] = table.story[-1].but(played_at=7 * 3600)
    assert told(table, last_evening=True).splitlines()[4:] == ["- 06:00 Mara HP 19 → 21: healed 2"]


@pytest.mark.parametrize(
    ("script", "looks"),
    [
        ("spend Wolf 2", "unhurt"),
        ("damage Wolf 7", "hurt"),
        ("wound Wolf 1", "hurt"),
        ("damage Wolf 8", "badly hurt"),
        ("injure Wolf PRE", "badly hurt"),
        ("wound Wolf 4", "down"),
        ("set Wolf dead=yes", "dead"),
    ],
)
def test_a_foe_is_a_name_and_a_word(script, looks):
    assert players_view.view(Table("add wolf", script).campaign).foes == (players_view.Foe("Wolf", looks),)


@pytest.mark.parametrize(
    ("script", "marker"),
    [
        ("fight Mara,Spy,Tam; next", (1, "Mara")),
        ("fight Mara,Spy,Tam; next; next", (1, "Tam")),
        ("fight Spy,Mara,Tam", (1, "Mara")),
        ("fight Spy,Mara,Tam; next; next; next", (1, "Tam")),
        ("fight Mara,Spy,Tam; next; next; next; delay", (2, "Mara")),
        ("fight Spy", (0, None)),
        ("fight Tam,Mara,Spy; next; next; set Mara dead=yes", (1, "Mara")),
        ("fight Tam,Mara,Spy; next; next; order Mara", (1, "Mara")),
        ("fight Tam,Mara,Spy; next; next; rename Mara Ilse; order Ilse", (1, "Ilse")),
        ("fight Spy,Mara,Tam; order Tam", (1, "Mara")),
        ("fight Spy,Mara,Tam; next; next; next; add wolf", (1, "Tam")),
        ("fight Mara,Spy,Tam; leave Mara", (1, "Tam")),
        ("fight Mara,Tam,Spy; next; next; remove Tam", (2, "Mara")),
    ],
)
def test_the_marker_stays_put_while_someone_hidden_acts(script, marker):
    view = players_view.view(Table(MARA, TAM, SPY, "hide Spy", script).campaign)
    assert (view.round, view.turn) == marker


@pytest.mark.parametrize(
    ("name", "label", "shown"),
    [
        ("Spy", "Marked by SPY", False),
        ("Spy", "Spy's curse", False),
        ("Spy", "spy_mark", False),
        ("李雷", "李雷的印记", False),
        ("Spy", "Spyglass", True),
    ],
)
def test_a_label_that_names_someone_hidden_is_withheld(name, label, shown):
    table = Recorded(
        MARA, f'add {name} CON=d8 hidden=yes; condition Mara "{label}"; counter Mara "{label}" 1'
    )
    table.do(f"trance Mara 1; commit Mara 1 {label}")
    assert (
        (label in str(players_view.view(table.campaign)))
        == (markdown_log.as_text(label) in told(table))
        == shown
    )


@pytest.mark.parametrize(
    ("script", "edit"),
    [
        ("hide Spy", None),
        ("hide Spy; remove Spy", None),
        ("hide Spy; rename Spy Mole", None),
        ("rename Spy Mole; hide Mole; remove Mole", None),
        ("hide Spy; checkpoint here; reveal Spy; damage Spy 1; rewind here", None),
        ("hide Spy; reveal Spy; damage Spy 1; undo; undo", None),
        ("", ('name = "Spy"', 'name = "Spy"\nhidden = true')),
        ("", ('"Spy"', '"Mole"')),
    ],
)
def test_hiding_someone_hides_their_past(tmp_path, script, edit):
    past = "fight Mara,Spy; condition Mara Dazed turn=Spy for=3r; damage all 2; delay"
    with SavedTable(tmp_path / "save.toml", MARA, SPY, past) as table:
        assert "Spy" in told(table)
        table.do(script)
        if edit:
            table.edit(*edit).do(f"hide {table.names[1]}")
        assert "2 damage" in (heard := all_they_get(table))
    assert "Spy" not in heard
    assert "Mole" not in heard


def test_whoever_is_revealed_arrives_then_and_keeps_their_secrets():
    table = Recorded(f"{SPY} hidden=yes; damage Spy 3; time +1h; reveal Spy")
    assert [line for line in told(table).splitlines() if "Spy" in line] == ["- 07:00 Spy: arrives"]


# Whatever is secret has Zz in it. The hidden change their names but are never revealed.
SECRET_PLAY = [
    *[
        "note {who} Zz owes money",
        "add Zz{n} CON=d8 max_vit=3 hidden=yes",
        "add Zz from=Wolf count=2 hidden=yes",
    ],
    *["condition {who} Dazed for=2r turn={other}", "delay after={who}", "fight all roll=d20", "next", "next"],
]


def play_with_secrets(table, chance, steps):
    table.do(MARA, TAM, "add wolf; add Zzat CON=d12 max_vit=6; damage all 2; fight Zzat,all; next; hide Zzat")
    for step in range(steps):
        hidden = [name for name in table.names if "Zz" in name]
        line = chance.choice(
            [any_line(chance, table.names), fill(chance.choice(SECRET_PLAY), chance, table.names)]
        )
        if line.startswith(("reveal", "rename")):
            line = f"rename {chance.choice(hidden or ['nobody'])} Zz{step}x"
        with suppress(Refusal):
            table.run(line)
        yield


@given(chances)
@settings(max_examples=50)
def test_no_secret_reaches_the_players(chance):
    table = Recorded()
    for _ in play_with_secrets(table, chance, 40):
        assert "zz" not in str(players_view.view(table.campaign)).lower()
    assert "zz" not in told(table).lower()


@given(chances)
@settings(max_examples=8)
def test_nor_does_one_after_undo_rewind_or_a_hand_edit(chance):
    with TemporaryDirectory() as folder, SavedTable(Path(folder) / "save.toml") as table:
        for _ in play_with_secrets(table, chance, 20):
            timeline = table.store.timeline
            if timeline.head > 9:  # the hiding itself stands
                table.do(chance.choice(["", "", "undo", f"rewind {chance.randint(9, timeline.cursor.last)}"]))
            if chance.random() < 0.2 and '"Zz' in table.store.path.read_text(encoding="utf-8"):
                table.edit('"Zz', '"Zzz')
        assert "zz" not in all_they_get(table).lower()


@given(chances)
@settings(max_examples=50)
def test_a_foe_is_never_told_of_in_numbers(chance):
    table = Recorded(MARA, "add Ogre CON=d12 PRE=d8 max_vit=6; damage Ogre 3; set Ogre side=foe")
    for _ in range(40):
        if (
            not (line := any_line(chance, table.names)).startswith(("rename", "remove"))
            and "side=" not in line
        ):
            with suppress(Refusal):
                table.run(line)
    said = {line[8:] for line in told(table).splitlines() if "Ogre" in line}
    said = {line for line in said if not line.startswith("Ogre: unmasked")}
    assert said <= {
        "Ogre: arrives",
        "Ogre: down",
        "Ogre: DEAD",
        "Ogre: arrives, DEAD",
        "Ogre: back on their feet",
        "Ogre: alive again",
    }
    assert "Ogre" not in [each.name for each in players_view.view(table.campaign).party]


MARKUP = [
    *"\\`*_[]()<>&#|~!:.-+ @/1a",
    "**",
    "~~",
    "&amp;",
    "<b>",
    "http://",
    "www.",
    "a.com",
    "[x](y)",
    "localhost",
]


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=6).map("".join).map(str.strip))
@settings(max_examples=200)
def test_users_text_stays_text_in_the_markdown(text):
    assume(text)
    table = Recorded(campaign=Campaign(text))
    table.run(f"add {quote(text)} CON=d8")
    table.run(f"condition {quote(text)} {quote(text)}")
    inlines = [
        token.children for token in MarkdownIt("gfm-like").parse(told(table)) if token.type == "inline"
    ]
    assert [[(part.type, part.content) for part in inline] for inline in inlines] == [
        [("text", line)] for line in (text, "Day 1", f"06:00 {text}: arrives", f"06:00 {text}: {text}")
    ]


@pytest.mark.parametrize(
    ("hidden", "label", "shown"),
    [
        ("Bandit1", "Bandit's curse", False),
        ("Lady Vesper", "Charmed by Vesper", False),
        ("Wolf2", "Wolf bite", True),
    ],
)
def test_part_of_a_hidden_name_is_withheld_unless_the_players_know_it(hidden, label, shown):
    table = Table(
        MARA, "add Wolf1 max_vit=1", f'add "{hidden}" max_vit=1 hidden=yes', f'condition Mara "{label}"'
    )
    assert bool(players_view.view(table.campaign).party[0].conditions) == shown
