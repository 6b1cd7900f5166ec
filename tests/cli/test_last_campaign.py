import pytest

from emberwatch.storage import recent_saves


@pytest.mark.parametrize("arguments", ["show", "show --json", "log", "log --markdown --evening", "watch"])
def test_with_no_save_a_call_does_what_it_would_for_the_last(call, tmp_path_factory, monkeypatch, arguments):
    call("do", "ridge.toml", "damage Mara 1")
    named = call(*arguments.split(), "ridge.toml")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert call(*arguments.split()) == named


def test_the_last_is_the_one_played_made_or_commanded_and_not_one_looked_at(call, save):
    def last():
        return call("log", "--markdown")[1].splitlines()[0]

    call("new", "moor.toml")
    call("show", "ridge.toml")
    call("log", "ridge.toml")
    call("do", "ridge.toml", "damage Nobody 1")
    assert last() == "# moor"
    call("do", "ridge.toml", "damage Mara 1")
    assert last() == "# The Ridge Road"
    recent_saves.remember(save.with_name("moor.toml"))  # as the screen does
    assert last() == "# moor"


@pytest.mark.parametrize("name", ["show", "log", "watch"])
def test_with_no_last_campaign_it_asks_for_a_save(call, name):
    status, out, errors = call(name)
    assert (status, out) == (1, "") and "no last campaign" in errors


def test_another_campaign_never_stands_in_for_one_that_has_gone(call, save):
    call("new", "moor.toml")
    call("do", "ridge.toml", "damage Mara 1")
    save.unlink()
    status, out, errors = call("log", "--markdown")
    assert (status, out) == (1, "") and "ridge.toml" in errors


def test_a_home_that_cannot_be_written_does_not_stop_a_command(call, save, monkeypatch):
    call("do", "ridge.toml", "checkpoints")  # which starts its history
    monkeypatch.setenv("EMBERWATCH_HOME", str(save / "home"))
    assert call("do", "ridge.toml", "damage Mara 1")[::2] == (0, "")


def test_a_save_alone_is_played(call):
    assert call("ridge.toml") == call("play", "ridge.toml")
    assert "invalid choice" in call("shwo")[2]
