import json
import os
import tomllib
import unicodedata

import pytest

from emberwatch import __version__
from tests.playing import holds
from tests.storage.helpers import RIDGE, program


@pytest.fixture
def shown(call):
    return lambda name="ridge.toml": json.loads(call("show", name, "--json")[1])


def test_a_hand_written_save_gives_its_json(shown):
    campaign = shown()
    mara, wolf = campaign["characters"]
    top = {
        "name": "The Ridge Road",
        "day": 3,
        "time": "14:30",
        "phase": "afternoon",
        "round": 0,
        "turn": None,
    }
    health = {"hp": 14, "max_hp": 20, "stamina": 7, "max_stamina": 10, "wounded": False}
    dice = {"ready": 4, "used": 0, "magic": 0, "committed": 0, "wounded": 1}
    assert holds(campaign, top)
    assert holds(mara, {"name": "Mara", "side": "party", "dead": False})
    assert holds(mara["health"], health | {"short_rests": 0, "fatigue": 0, "rank": 1})
    assert mara["health"]["abilities"] == {
        "CON": {"die": 10, "healthy": 12},
        "PRE": {"die": 8, "healthy": 8},
        "STR": {"die": 10, "healthy": 10},
    }
    assert holds(mara["vitality"], dice | {"vit": 4, "max_vit": 5, "state": "active", "pool": None})
    assert holds(wolf, {"name": "Ridge Wolf", "side": "foe", "health": None, "vitality": {"vit": 4}})


def test_show_prints_the_party_and_writes_nothing(call, save, home):
    before = save.stat().st_mtime_ns
    status, out, errors = call("show", "ridge.toml")
    assert (status, errors) == (0, "")
    assert all(part in out for part in ("The Ridge Road", "Mara", "14/20", "7/10", "4/5", "Ridge Wolf"))
    assert [*save.parent.iterdir(), *home.iterdir()] == [save] and save.stat().st_mtime_ns == before


@pytest.mark.parametrize("options, name", [((), "moor"), (("--name", "Black Moor"), "Black Moor")])
def test_new_makes_an_empty_campaign_that_is_ready_to_play(call, shown, options, name):
    assert call("new", "moor.toml", *options)[0] == 0
    assert holds(shown("moor.toml"), {"name": name, "characters": []})
    assert call("do", "moor.toml", "add Ilse max_vit=3")[::2] == (0, "")


@pytest.mark.parametrize(
    ("options", "setup"),
    [
        ([], None),
        (["--game", "Vitality"], {"sheets": ["vitality"]}),
        (
            ["--game", "both", "--limits", "advisory"],
            {"sheets": ["health", "vitality"], "limits": "advisory"},
        ),
    ],
    ids=["neither", "one game", "both, loosely"],
)
def test_new_takes_the_game_and_the_limits(call, save, options, setup):
    assert call("new", "moor.toml", *options)[0] == 0
    assert (tomllib.loads(save.with_name("moor.toml").read_text()).get("setup") or None) == setup


def test_new_copies_an_example_with_its_notes(call):
    assert call("new", "bell.toml", "--example", "drowned-bell")[0] == 0
    assert "a river pearl" in call("do", "bell.toml", "draw Gems rolled=1")[1]


@pytest.mark.parametrize("arguments", ["mine.toml", "bell.md", "bell.toml --game health"])
def test_an_example_replaces_no_notes_and_takes_no_setup(call, save, arguments):
    (notes := save.with_name("mine.md")).write_text("# Mine")
    before = sorted(save.parent.iterdir())
    assert call("new", *arguments.split(), "--example", "drowned-bell")[0] == 1
    assert (notes.read_text(), sorted(save.parent.iterdir())) == ("# Mine", before)


def test_new_never_overwrites(call, save):
    status, _, errors = call("new", "ridge.toml")
    assert (status, save.read_text()) == (1, RIDGE) and "already exists" in errors


def test_new_does_not_adopt_or_destroy_the_history_of_a_deleted_save(call, save):
    call("do", "ridge.toml", "damage Mara 1")
    save.unlink()
    assert "ridge.toml.history.old" in call("new", "ridge.toml")[2]
    assert "nothing to undo" in call("do", "ridge.toml", "undo")[2]
    assert save.with_name("ridge.toml.history.old").exists()


def test_do_prints_what_happened_and_each_command_is_one_undo_step(call, save):
    status, out, _ = call("do", "ridge.toml", "damage Mara 3", "damage Mara 2")
    assert status == 0 and "14 → 11" in out and "11 → 9" in out
    call("do", "ridge.toml", "undo")
    assert "hp = 11" in save.read_text()


def test_do_reads_standard_input_among_its_arguments(call, save):
    script = "\ufeffdamage Mara 1\r\n\r\n# a comment\r\n  damage Mara 2".encode()
    assert call("do", "ridge.toml", "set Mara hp=20", "-", "damage Mara 4", stdin=script)[0] == 0
    assert "hp = 13" in save.read_text()


def test_do_takes_ten_thousand_commands(shown):
    done = program("do", "ridge.toml", "-", input="time +1m\n" * 10_000)
    assert done.returncode == 0 and holds(shown(), {"day": 10, "time": "13:10"})


@pytest.mark.parametrize(
    "second, cause",
    [
        pytest.param(b"damage Nobody 1", "Nobody", id="unknown name"),
        pytest.param(b"damge Mara 1", "damage", id="unknown command"),
        pytest.param(b"note Mara caf\xe9", "caf", id="not UTF-8"),
        pytest.param(b"redo", "redo", id="nothing to redo"),
    ],
)
def test_do_is_all_or_nothing(call, save, second, cause):
    status, out, errors = call("do", "ridge.toml", "-", stdin=b"damage Mara 1\n" + second)
    assert (status, out, save.read_text()) == (1, "", RIDGE)
    assert "Command 2" in errors and cause in errors
    assert "nothing to undo" in call("do", "ridge.toml", "undo")[2]


def test_log_shows_what_was_undone_only_on_request(call):
    call("do", "ridge.toml", "damage Mara 1", "damage Mara 2", "undo")
    standing, everything = call("log", "ridge.toml")[1], call("log", "ridge.toml", "--all")[1]
    assert "14 → 13" in standing and "13 → 11" not in standing
    assert "13 → 11" in everything and "(undone)" in everything
    assert call("log", "ridge.toml", "--markdown")[1].startswith("# The Ridge Road\n")


@pytest.mark.parametrize("verb", [["show"], ["log"], ["do", "next"], ["recover"], ["watch"]], ids=" ".join)
@pytest.mark.parametrize("name", ["missing.toml", "no/such/folder.toml", ".", "/", "n" * 300, "ridge.toml/x"])
def test_an_unusable_path_exits_1_with_a_sentence(call, save, home, verb, name):
    status, out, errors = call(verb[0], name, *verb[1:])
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert [*save.parent.iterdir(), *home.iterdir()] == [save]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(".", id="a folder"),
        pytest.param("n" * 300, id="too long"),
        pytest.param("ridge.toml/x", id="under a file"),
    ],
)
def test_new_at_an_unusable_path_exits_1_with_a_sentence(call, home, name):
    status, out, errors = call("new", name, "--name", "Moor")
    assert (status, out, errors.count("\n"), list(home.iterdir())) == (1, "", 1, [])


@pytest.mark.parametrize(
    "arguments", ["dance", "recover", "do ridge.toml", "show ridge.toml --xml", "new a b"]
)
def test_a_wrong_call_exits_2(call, arguments):
    status, out, errors = call(*arguments.split())
    assert (status, out) == (2, "") and "usage:" in errors


@pytest.mark.parametrize("arguments", [[], ["play", "ridge.toml"], ["watch", "ridge.toml"]])
def test_the_screens_need_a_terminal(call, arguments):
    status, _, errors = call(*arguments)
    assert status == 1 and "terminal" in errors


def test_version_and_help(call):
    assert call("--version") == (0, f"emberwatch {__version__}\n", "")
    status, out, _ = call("--help")
    assert status == 0 and all(word in out for word in ("play", "new", "show", "log", "watch", "examples"))
    assert "damage WHO N" in call("do", "--help")[1]


def test_a_bug_goes_to_the_crash_log_and_not_to_the_terminal(call, save, home, monkeypatch):
    monkeypatch.setattr("emberwatch.commands.action.run", lambda *_: 1 / 0)
    status, _, errors = call("do", "ridge.toml", "damage Mara 1")
    assert (status, save.read_text()) == (1, RIDGE)
    assert str(home / "crash.log") in errors and "Traceback" not in errors
    assert "ZeroDivisionError" in (home / "crash.log").read_text()


@pytest.mark.parametrize("arguments", [["show", "ridge.toml"], ["do", "ridge.toml", "damage Mara 1"]])
def test_show_and_do_never_import_textual(arguments):
    done = program(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "emberwatch.cli" in imported and not imported & {"textual", "rich"}


@pytest.mark.parametrize("name", ["Ka'el", "Bob [/x]", "Ælin", "李雷", "🐺👩‍🌾", "{0} %s \\n", "Long" * 50])
def test_users_text_stays_text(call, shown, name):
    status, out, _ = call(
        "do", "ridge.toml", f'add "{name}" CON=d8', f'damage "{name}" 1', f"note Mara {name}"
    )
    assert status == 0 and out.count(name) == 3
    assert call("show", "ridge.toml")[1].count(name) == 2
    assert call("log", "ridge.toml")[1].count(name) == 3
    assert name in call("do", "ridge.toml", f'spend "{name}" 1')[2]
    assert shown()["characters"][-1]["name"] == name


@pytest.mark.parametrize("saved, typed", [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_matches_however_its_accents_were_composed(call, save, saved, typed):
    save.write_text(RIDGE.replace("Mara", unicodedata.normalize(saved, "Zoë")), encoding="utf-8")
    assert "14 → 13" in call("do", "ridge.toml", unicodedata.normalize(typed, "damage Zoë 1"))[1]


@pytest.mark.parametrize("code", ["\x1b[2J", "\x07", "\x9b2J", "\u202e"], ids=ascii)
@pytest.mark.parametrize(
    "arguments",
    [
        ["do", "ridge.toml", "add A{} max_vit=1"],
        ["do", "ridge.toml", "note Mara a{}"],
        ["do", "ridge.toml", "{}"],
        ["show", "{}.toml"],
        ["new", "{}.toml", "--name", "Moor"],
        ["show", "ridge.toml", "--{}"],
        ["{}"],
    ],
    ids=" ".join,
)
def test_control_codes_never_reach_the_terminal(call, arguments, code):
    _, out, errors = call(*(argument.format(code) for argument in arguments))
    assert (out or errors) and code[0] not in out + errors + call("show", "ridge.toml")[1]


def test_a_note_of_several_lines_is_indented_in_text_and_whole_in_json(call, shown, save):
    save.write_text(RIDGE + 'note = """one\n\ttwo"""')
    assert "  Note: one\n         two\n" in call("show", "ridge.toml")[1]
    assert shown()["characters"][1]["note"] == "one\n\ttwo"


def test_output_is_utf_8_whatever_the_locale():
    done = program("do", "ridge.toml", "add 李雷 max_vit=1", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and "李雷" in done.stdout
