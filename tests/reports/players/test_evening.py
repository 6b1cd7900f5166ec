"""`emberwatch recap`."""

import re
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from emberwatch.commands.language.syntax import quote
from emberwatch.model.refusal import Refusal
from emberwatch.reports.players.recap import chat, drafts
from tests.commands.lines import CAST, any_line, chances
from tests.playing import MARA, TAM, SavedTable
from tests.reports.players.helpers import Recorded, called, told

HOUR = 3600
PARTY = MARA, TAM, "add Korr CON=d10 STR=d8"
FIRST_NAMES = "Al", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"
EIGHT = [f"{first} of the House of the Long and Winding Name" for first in FIRST_NAMES]


def recap(table, **options):
    return "\n".join(drafts.tell(table.campaign, reversed(table.story), **options))


def after(*scripts):
    """An evening with the party already there."""
    return Recorded(*scripts, campaign=Recorded(*PARTY).campaign)


def test_an_evening_reads_as_a_story():
    table = after(
        "tell The reeve pays 40 silver.; journal The reeve is lying",
        "add Wolf max_hp=8 side=foe count=3; fight; damage foes 8; wound Tam 1; wound Tam 2; injure Korr STR",
        "end; remove foes; rest short; time +2d",
        "add Ogre max_hp=30 side=foe; add Imp max_hp=1 side=foe; fight Ogre,Imp,Korr; next; next",
        "damage Imp 1; injure Korr STR; end; rank Mara approved; damage Mara 4; condition Tam Poisoned",
    )
    assert recap(table).splitlines() == [
        "Test: day 1 to day 3",
        "",
        "Korr died. 2 days passed, with 2 fights.",
        "",
        "Day 1",
        "- “The reeve pays 40 silver.”",
        "- Beat 3 Wolves in 1 round. Tam took 3 Wounds. Korr was Wounded in STR.",
        "- 2 days passed.",
        "",
        "Day 3",
        "- Fought Ogre and Imp for 1 round, and brought down Imp. Korr died.",
        "- Mara reached Rank 2.",
        "",
        "How everyone stands",
        "- Mara: 20/24 HP, Fatigue 5",
        "- Tam: 3/6 VIT, Fatigue 5, Poisoned",
        "- Korr: dead",
    ]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("", "There is nothing to tell yet."),
        ("downtime 7d", "- Everyone spent 7 days in Respite."),
        ("downtime 2d Mara,Tam", "- Mara and Tam spent 2 days in Respite."),
        ("add wolf count=1; fight; end", "- Fought Wolf for 1 round."),
        ("add K9 from=Wolf; fight; end", "- Fought K9 for 1 round."),
        ('add "Number 7" from=Wolf; fight; end', "- Fought Number 7 for 1 round."),
        ("add wolf; fight", "- Still fighting Wolf."),
        ("add wolf; remove Wolf; add bandit; fight; end", "- Fought Bandit for 1 round."),
        ("add wolf; add bandit; fight party,Wolf; end", "- Fought Wolf for 1 round."),
        ("add wolf; fight; remove Wolf; end", "- Fought Wolf for 1 round."),
        ("add wolf; fight; add bandit hidden=yes; end", "- Fought Wolf for 1 round."),
        ("add wolf; add bandit; fight; end; hide Bandit", "- Fought Wolf for 1 round."),
        ("add wolf; fight; damage Wolf 99; set Wolf dead=yes; end", "- Beat Wolf in 1 round."),
        ("add wolf; damage Wolf 99", "- Wolf was brought down."),
        (
            "add wolf count=2 alias=Shape; fight; damage Wolf1 99; end",
            "2 Shapes for 1 round, and brought down Shape.",
        ),
        ('add wolf alias=Shape; fight; set Wolf alias=""; damage Wolf 99; end', "- Beat Wolf in 1 round."),
        ("set Tam dead=yes; set Tam dead=no", "Tam died and came back to life."),
        ("setup months=Frost:30,Thaw:31; time +31d nightly=safe", "Test: 1 Frost to 2 Thaw"),
    ],
)
def test_what_is_told(script, line):
    assert line in recap(after(script))


def a_long_evening(tells, length):
    table = Recorded(*(f"add {quote(name)} CON=d10 STR=d8 max_vit=9" for name in EIGHT))
    for number, letter in enumerate("ABCDEFGHIJ"):
        foe = f"{letter}{letter.lower()}rk from the Deep Places under the Hill"
        table.do(f"add {quote(foe)} max_hp=5 side=foe count=3; fight; damage party 1; damage foes 5; end")
        table.do(f"remove foes; wound {quote(EIGHT[number % 8])} 1; time +1d")
    table.do(*(f"tell Rumour {number}: {('so they say ' * 200)[:length]}" for number in range(tells)))
    table.do(f"injure {quote(EIGHT[0])} STR; set {quote(EIGHT[1])} dead=yes; rank {quote(EIGHT[2])} approved")
    return recap(table)


@pytest.mark.parametrize(("tells", "length"), [(0, 0), (5, 40), (20, 40), (1, 1900), (8, 500), (200, 150)])
def test_a_long_evening_keeps_what_matters_most(tells, length):
    told = a_long_evening(tells, length)
    assert len(told) < 2000
    for kept in (
        "Bo.*… died",
        "Al.*… was Wounded in STR",
        "Cy.*… reached Rank 2",
        r"took \d Wound",
    ):
        assert re.search(kept, told)
    assert "10 days passed" in told
    assert "Hal" in told.partition("How everyone stands")[2]
    if tells <= 5 and length <= 40:
        assert told.count("- Beat 3 ") == 10
    numbers = list(map(int, re.findall(r"Rumour (\d+)", told)))
    assert numbers == list(range(tells))[-len(numbers) :]
    assert len(numbers) == tells if tells <= 20 else f"Told (the last {len(numbers)} of 200)" in told


def test_the_widest_names_in_the_largest_party_fit():
    table = Recorded(f"setup name={quote('*🐺 ' * 60)}")
    for number in range(60):
        name = quote(f"{number} {'*🐺 @a ' * 30}{number}")
        table.do(f"add {name} CON=d10 STR=d8 max_vit=9; wound {name} {number + 1}")
        table.do(
            f"set {name} rank={number + 1}; rank {name} approved; injure {name} STR; tell {'*🐺 ' * 600}"
        )
    table.do("fight; end; set party dead=yes")
    assert len(recap(table).encode("utf-16-le")) // 2 < 2000


@given(chances)
@settings(max_examples=10)
def test_any_play_can_be_told(chance):
    table = Recorded(*CAST)
    for step in range(150):
        with suppress(Refusal):
            table.run(any_line(chance, table.names))
        if step % 30 == 29:
            assert 0 < len(recap(table)) < 2000


HOSTILE = [
    *("@everyone", "@here", "<@123>", "<@&123>", "<!channel>", "<#123>", "#general", "a@b.example"),
    *("https://a.example/x", "www.a.example", "a.example", "[x](y)", "![x](y)", "<http://a|b>", "10.0.0.1"),
    *("*a*", "**a**", "_a_", "__a__", "~~a~~", "||a||", "`a`", "```", "\\", "$a$", "<b>", "&amp;", ":smile:"),
    *("#", "-#", ">", "-", "+", "1.", "---", "===", "[a]:", "/kick", "word"),
]


@given(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=4), st.sampled_from([" ", ""]))
@settings(max_examples=300)
def test_users_text_stays_text(words, between):
    typed = between.join(words)
    line = chat.as_text(typed)
    opening, inline, _ = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(line)
    assert opening.type == "paragraph_open"
    assert {it.type for it in inline.children} <= {"text", "code_inline"}
    assert "".join(it.content for it in inline.children).replace(chat.BREAK, "") == typed.replace("`", "'")
    assert not re.search(r"@\w|<[@!#\w]|#\w|://|\w\.example|:smile:|10\.0\.0\.1", line)
    assert not re.search(r"[*~|]|\b_|_\b", re.sub("`.*?`", "", line))


@pytest.mark.parametrize(
    "text", ["Ka'el's 3.5 gp (or so) & more: at 18:00!", "snake_case costs $5", "Ælin 狼"]
)
def test_ordinary_text_is_left_as_it_is(text):
    assert chat.as_text(text) == text


def two_evenings(save):
    with patch("time.time", return_value=0.0), SavedTable(save, *PARTY) as table:
        table.do("tell First; time +2d nightly=safe; add wolf; fight", *["damage Mara 1; heal Mara 1"] * 2)
        with patch("time.time", return_value=7.0 * HOUR):
            table.do("damage Wolf 99; end; tell Second; tell Slip; undo; journal Private")


def test_the_last_evening_or_all_of_them(tmp_path):
    two_evenings(save := tmp_path / "save.toml")
    status, last, errors = called("recap", save)
    assert (status, errors) == (0, "")
    assert re.findall("First|Second|Slip|Private", last) == ["Second"]
    assert "- Fought Wolf for 1 round, and brought down Wolf." in last
    file = tmp_path / "recap.md"
    assert called("recap", save, "--all", "--output", file) == (0, "", "")
    first, second = file.read_text(encoding="utf-8").split("\n---\n\n")
    assert second == last
    assert first.startswith("Test: day 1 to day 3\n")
    assert first.endswith("- Still fighting Wolf.\n")


def test_only_the_last_evening_is_read():
    table = after("tell Old", "tell Older", "tell New")
    story = iter([table.story[2].but(played_at=7.0 * HOUR), table.story[1], table.story[0]])
    assert "Old" not in "".join(drafts.tell(table.campaign, story))
    assert list(story) == table.story[:1]


def test_what_was_told_outlasts_the_history(tmp_path):
    two_evenings(save := tmp_path / "save.toml")
    (tmp_path / "save.toml.history").unlink()
    status, told, errors = called("recap", save)
    assert (status, re.findall("First|Second|Slip|Private", told)) == (0, ["First", "Second"])
    assert "no history" in errors


def test_a_told_line_follows_an_edit_to_the_save(tmp_path):
    with SavedTable(save := tmp_path / "save.toml", MARA, "tell The duke did it; tell Rain") as table:
        table.edit("The duke", "Someone").edit('"Rain"\ntold = true', '"Rain"')
    for call in ["recap"], ["log", "--markdown"]:
        assert re.findall("duke|Someone|Rain", called(*call, save)[1]) == ["Someone"]


def test_a_reverted_mistake_is_not_told(tmp_path):
    with SavedTable(save := tmp_path / "save.toml", MARA) as table:
        table.do("tell Oops; time +2d; set Mara dead=yes; tell Right; revert 3; revert 4; revert 5")
    assert re.findall("Oops|days|died|Right", called("recap", save)[1]) == ["Right"]


def test_a_fault_in_the_save_names_nobody(tmp_path):
    SavedTable(save := tmp_path / "save.toml", "journal Vesper did it").store.close()
    save.write_text(save.read_text(encoding="utf-8") + "Vesper = 1\n", encoding="utf-8")
    status, told, errors = called("recap", save)
    assert (status, told) == (1, "")
    assert "run emberwatch show" in errors
    assert "Vesper" not in errors


def test_loot_a_journey_and_hunger_are_told_and_kinds_of_rest_are_not():
    table = after(
        "supply rations 12 daily=each; add Wolf max_hp=8 side=foe; counter Wolf gold 12; give Wolf party",
        "time +6d nightly=unsafe; downtime 14d eat stop=+78h",
    )
    assert recap(table).splitlines()[5:10] == [
        "- The party gained 12 rations and took 12 gold.",
        "- The party spent 6 days on the road, ran out of rations and went short of rations for 2 days.",
        "",
        "Day 7",
        "- Everyone spent 3 days in Respite. The party went short of rations for 3 days.",
    ]
    assert "Long Rest" not in recap(table)
    assert "- 06:00 The party: took 12 gold" in told(table)
    assert "- 00:00 The party: ran out of rations, went short of rations for 2 days" in told(table)


def test_those_resting_elsewhere_do_not_hide_a_journey():
    said = recap(after("away Mara,Tam rest=respite; time +5d nightly=unsafe"))
    assert "The party spent 5 days on the road. Mara and Tam spent 5 days in Respite." in said


@pytest.mark.parametrize(
    "script",
    [
        "supply venom 1 daily=1 secret=yes; time +3d",
        "supply venom 1 daily=1; time +3d; supply venom secret=yes",
        "counter Mara venom 1 daily=1 secret=yes; time +3d",
        "add Imp max_hp=1 side=foe; counter Imp venom 2 secret=yes; give Imp party",
        "add Venom max_hp=1 side=foe hidden=yes; counter Venom gold 2; give Venom party",
        'supply "venom sacs" 2; add Venom max_hp=1 side=foe; hide Venom',
    ],
)
def test_secret_supplies_and_hidden_givers_are_not_told(script):
    table = after(script)
    assert "venom" not in f"{recap(table)} {told(table)}".lower()
