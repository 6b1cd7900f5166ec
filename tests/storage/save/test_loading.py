"""The loader gives the right campaign, or a message that names the cause."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import printable
from emberwatch.storage.save.document import Document
from tests.storage.helpers import EVERY_KEY, RIDGE, hp, on_disk, play
from tests.storage.save.test_layouts import Typist

EXAMPLES = sorted((Path(__file__).parents[3] / "saves").glob("*.toml"))
ABILITIES = 'abilities = { CON = "d12", PRE = "d8", STR = "d10" }'
INJURIES = "injuries = { CON = 1 }"


def read(text):
    return Document.parse(text.encode()).campaign


def changed(old, new):
    assert old in RIDGE
    return RIDGE.replace(old, new)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + RIDGE, id="byte-order mark"),
        pytest.param(RIDGE.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(RIDGE.replace("\n", "\r\r\n"), id="CRLF converted twice"),
        pytest.param(RIDGE.rstrip(), id="no final newline"),
        pytest.param(changed(INJURIES, "injuries = {\n  CON = 1,  # ouch\n}"), id="TOML 1.1"),
        pytest.param(
            changed(ABILITIES, 'abilities.CON = "d12"\nabilities.PRE = "d8"\nabilities.STR = "d10"'),
            id="dotted",
        ),
        pytest.param(
            changed(INJURIES, "").replace("# VIT lost", "\n[character.injuries]\nCON = 1"), id="sub-table"
        ),
    ],
)
def test_the_layout_makes_no_difference(text):
    assert read(text) == read(RIDGE)


@pytest.mark.parametrize(
    "clean, typed",
    [
        ('STR = "d10"', 'str = "D10"'),
        ('STR = "d10"', "STR = 10"),
        ("CON = 1", "con = 1"),
        ("hp = 14", 'HP = "14"'),
        ("hp = 14", "hp = 14.0"),
        ("[1, 2, 2, 2, 2]", '"1, 2,2,2,2"'),
        ('"foe"', '" Foe "'),
        ('"14:30"', "14:30:00"),
        ('"14:30"', "14:30"),
        ('"Mara"', '"\\x4dara"'),
        ('"14:30"', '"2:30 PM"'),
        ("format = 3\n", ""),
    ],
)
def test_the_spelling_makes_no_difference(clean, typed):
    assert read(changed(clean, typed)) == read(RIDGE)


def test_an_hour_needs_no_leading_zero():
    assert read(changed("14:30", "9:05")).clock == (2 * 24 + 9) * 60 + 5


def test_size_ignores_letter_case():
    assert read(changed("stamina = 7", 'size = "Large"')).named["Mara"].vitality.max_vit == 6


def test_hp_and_stamina_above_the_maximum_are_clamped_with_a_notice(save, opened):
    save.write_text(changed("hp = 14\nstamina = 7", "hp = 99\nstamina = 99"))
    store = opened(save)
    assert [notice.split(" of")[0] for notice in store.take_notices()] == ["Mara's hp", "Mara's stamina"]
    assert (hp(store.campaign), store.campaign.named["Mara"].health.stamina) == (20, 10)
    play(save, "spend Mara 1")
    assert "hp = 20\nstamina = 10" in save.read_text()


def test_editing_the_day_tires_nobody(save):
    before = play(save, "time +20h")
    save.write_text(save.read_text().replace("day = 4", "day = 40"))
    assert play(save) == before.but(clock=before.clock + 36 * 24 * 60)


def test_someone_deleted_by_hand_leaves_the_fight_and_passes_the_turn_on():
    document = Document.parse(f'{RIDGE}[fight]\nturn = "Tam"\norder = ["Mara", "Tam", "ridge wolf"]'.encode())
    fight = document.campaign.fight
    assert (fight.order, fight.turn, fight.round) == (("Mara", "Ridge Wolf"), "Ridge Wolf", 1)
    assert "Tam" in document.notices[0]


def crowd(size):
    return "".join(f'[[character]]\nname = "C{number}"\nmax_vit = 1\n' for number in range(size))


def many(pair, size):
    return "{" + ", ".join(pair.format(number) for number in range(size)) + "}"


REFUSED = {
    "a slip in a key": (changed("hp = 14", "hpp = 3"), "Mara.*hpp.*Did you mean hp"),
    "a slip in a header": (changed("[[character]]", "[[characters]]"), "Did you mean character"),
    "no such die": (changed('"d8"', '"d7"'), "Mara.*PRE.*d7.*d12, d10, d8 or d6"),
    "no such Ability": (changed("CON = 1", "DEX = 1"), "Mara.*injuries.*DEX"),
    "no CON": (changed('CON = "d12", ', "").replace(INJURIES, ""), "Mara.*needs CON"),
    "below d6": (changed("CON = 1", "PRE = 2"), "Mara.*PRE.*d6"),
    "negative": (changed("hp = 14", "hp = -1"), "Mara.*hp.*-1"),
    "a fraction": (changed("hp = 14", "hp = 1.5"), "Mara.*hp.*whole number"),
    "a list for a number": (changed("hp = 14", "hp = [14]"), "Mara.*hp.*list"),
    "four vitals": (changed("1, 2, 2, 2, 2", "1, 2, 2, 2"), "Mara.*vitals.*five"),
    "two maxima": (changed("hp = 14", "max_vit = 9"), "Mara.*vitals.*max_vit"),
    "a key twice": (changed("hp = 14", "hp = 14\nHP = 3"), "Mara.*hp.*HP.*same key"),
    "a name twice": (changed("Ridge Wolf", "MARA"), "Two characters.*MARA"),
    "no name": (changed('name = "Ridge Wolf"', ""), "character 2.*name is missing"),
    "a group for a name": (changed("Ridge Wolf", "Party"), "Party.*group"),
    "no sheet": (changed("max_vit = 4", ""), "Ridge Wolf.*needs a sheet"),
    "a key of the other sheet": (RIDGE + "hp = 3", "Ridge Wolf.*hp.*abilities"),
    "single brackets": ('[character]\nname = "Mara"', "double brackets"),
    "no such time": (changed("14:30", "25:00"), "time.*25:00"),
    "a newer format": (changed("format = 3", "format = 4\nmoons = 3"), "format 4.*Upgrade"),
    "broken TOML": (changed("hp = 14", "hp = "), "TOML.*line 11"),
    "a slip below an inline table of several lines": (
        'day = 2\n[[character]]\nname = "Ann"\nabilities = {\n  CON = 8,\n  PRE = 10,\n}\nhp = = 3\n',
        "TOML.*line 8",
    ),
    "cut short": (RIDGE + 'note = """to be', "TOML.*line 21"),
    "curly quotes": (changed('"Mara"', "“Mara”"), "line 7.*left double quotation mark"),
    "a no-break space": (changed("hp = 14", "hp =\xa014"), "line 11.*no-break space"),
    "not UTF-8": (changed("Mara", "Mar\udce9"), "Line 7.*UTF-8"),
    "empty": ("", "empty"),
    "an escape code": (changed("Mara", "Mara\\u001b[2J"), "name.*control code"),
    "an escape code in a key": (changed("hp = 14", '"\\u001b[2J" = 14'), "Mara.*not a key"),
    "over 2 MB": (RIDGE + "#" * 2**21, "2 MB"),
    "1,001 characters": (crowd(1001), "limit is 1000 characters"),
    "a long name": (changed("Mara", "M" * 201), "name.*limit is 200"),
    "a long note": (f'{RIDGE}note = "{"n" * 2001}"', "note.*limit is 2000"),
    "51 counters": (f"{RIDGE}counters = {many('c{} = 1', 51)}", "Ridge Wolf.*limit is 50"),
    "13 Abilities": (f"{RIDGE}abilities = {many('A{} = 8', 13)}", "Ridge Wolf.*limit is 12"),
    "a huge number": (changed("14\n", "9" * 5000 + "\n"), "too long"),
    "a huge hexadecimal": (changed("14\n", "0x" + "f" * 5000 + "\n"), "hp.*too long"),
    "a huge number for a table": (f"timers = 0x{'f' * 5000}", "timers.*too long"),
    "a long timer": (f'{RIDGE}[timers]\ntorch = "1001d"', "torch.*1000d"),
    "deep lists": ("name = " + "[" * 100_000, "16 levels"),
    "deep keys": ("a." * 100_000 + "a = 1", "16 levels"),
}


@pytest.mark.parametrize("text, cause", REFUSED.values(), ids=REFUSED)
def test_what_is_wrong_is_named_and_the_file_is_left_alone(tmp_path, text, cause):
    path, data = tmp_path / "wrong.toml", text.encode(errors="surrogateescape")
    path.write_bytes(data)
    with pytest.raises(Refusal, match=f"^{re.escape(str(path))}.*{cause}") as refusal:
        Store(path)
    assert printable(str(refusal.value)) == str(refusal.value)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (data, [path])


@pytest.mark.parametrize(
    "text, line, limit",
    [
        pytest.param(crowd(1000), "add Ilse max_vit=1", "1000", id="characters"),
        pytest.param(
            crowd(1) + "[setup]\n#".ljust(2**21 - 60, "."), "note C0 " + "n" * 60, "2 MB", id="bytes"
        ),
        pytest.param("day = 999999", "time +1d", "999999", id="days"),
        pytest.param(f"{crowd(1)}counters = {many('c{} = 1', 50)}", "counter C0 more 1", "50", id="counters"),
        pytest.param(f"{crowd(1)}[fight]\nround = 999999", "next", "999999", id="rounds"),
    ],
)
def test_a_save_at_a_limit_opens_and_no_command_takes_it_past(tmp_path, text, line, limit):
    path = tmp_path / "full.toml"
    path.write_bytes(text.encode())
    play(path)
    with pytest.raises(Refusal, match=limit):
        play(path, line)
    assert path.read_text() == text


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_open_without_a_notice(example):
    assert on_disk(example).party and Document.parse(example.read_bytes()).notices == []


def opens_or_is_refused(data):
    """Whatever opens must also be fit to save again."""
    try:
        document = Document.parse(data)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 600 and printable(str(refusal)) == str(refusal)
        return
    moved_on = document.campaign.but(name="Moor", characters=document.campaign.characters[::-1])
    assert Document.parse(document.edited(moved_on).data).campaign == moved_on
    assert Document.parse(Document.of(moved_on).data).campaign == moved_on


@given(st.binary() | st.text().map(str.encode) | st.text("[]{}.,=\"'#\\ \r\n1a").map(str.encode))
def test_any_bytes_open_or_are_refused(data):
    opens_or_is_refused(data)


VALUES = [
    *["0", "-1", "1", "7", "999999", "1e400", "nan", "true", "1979-05-27", "07:32:00", "0x" + "f" * 4000],
    *['""', '" "', '"d6"', '"1h"', '"Mara"', '"²"', '"٣"', '"\\u0000"', '"a,b"', '"1/2"', '"day 1 night"'],
    *["[]", "[[]]", "[{}]", '["Mara", 1]', "[0x" + "f" * 4000 + "]", "{}", "{ a = {} }", '{ "" = 1 }'],
]


@settings(max_examples=500)
@given(st.integers(0, 2**32))
def test_any_mangled_save_opens_or_is_refused(seed):
    chance = Random(seed)
    text = Typist(chance).save() if seed % 2 else EVERY_KEY.read_text(encoding="utf-8")
    pattern, replacements = chance.choice(
        [
            (r"(?<== )[^\r\n]+", VALUES),
            (r'"[^"\n]*"|\b\d+\b', VALUES),
            (r"(?m)^.*\n", ["", "[fight]\n", "[[character]]\n", "[[setup]]\n", "[character.conditions.x]\n"]),
            (r"(?s).", ["", *"\"'[]{}#.=\\\r\n\0 "]),
        ]
    )
    start, end = chance.choice([found.span() for found in re.finditer(pattern, text)])
    opens_or_is_refused((text[:start] + chance.choice(replacements) + text[end:]).encode())


def test_a_save_pasted_with_its_code_fence_is_told_so():
    with pytest.raises(Refusal, match=r"line 1.*backticks"):
        Document.parse(f"```toml\n{RIDGE}```\n".encode())


def test_a_note_of_several_lines_reads_the_same_with_windows_line_endings():
    text = RIDGE + 'note = """\none\ntwo"""\n'
    assert Document.parse(text.replace("\n", "\r\n").encode()).campaign.characters[1].note == "one\ntwo"
