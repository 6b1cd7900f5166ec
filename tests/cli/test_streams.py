"""Whatever becomes of the standard streams, the exit status tells whether the call did its work."""

import os
import subprocess

import pytest

from tests.storage.helpers import PROGRAM, RIDGE, hp, on_disk, play, posix_only, program


@posix_only
def test_a_reader_that_leaves_early_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "show", "ridge.toml"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
@pytest.mark.parametrize(
    "arguments, status",
    [
        pytest.param(["show"], 1, id="nothing changed"),
        pytest.param(["do", "damage Mara 1"], 0, id="the save changed"),
    ],
)
def test_output_that_cannot_be_written_is_reported_and_the_status_tells_if_the_save_changed(
    save, arguments, status
):
    with save.open() as read_only:
        done = program(arguments[0], "ridge.toml", *arguments[1:], stdout=read_only)
    assert done.returncode == status and "Cannot write the output" in done.stderr
    assert (save.read_text() == RIDGE) == bool(status)


def in_shell(redirection, *arguments):
    line = ["sh", "-c", f'exec "$@" {redirection}', "sh", *PROGRAM, *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=120)


@posix_only
@pytest.mark.parametrize("redirection", [">&-", "2>&-", "<&-", "<&- >&- 2>&-", "1</dev/null 2</dev/null"])
def test_do_saves_and_succeeds_whichever_streams_are_unusable(save, home, redirection):
    save.write_text(RIDGE.replace("stamina = 7", "stamina = 99"))  # so that it has a notice to give too
    assert in_shell(redirection, "do", "ridge.toml", "damage Mara 1").returncode == 0
    assert hp(on_disk(save)) == 13 and hp(play(save, "undo")) == 14
    assert not (home / "crash.log").exists()


@posix_only
def test_new_and_recover_succeed_with_no_output(save):
    made = in_shell(">&-", "new", "moor.toml")
    save.with_name("moor.toml").unlink()
    for done in made, in_shell(">&-", "recover", "moor.toml"):
        assert done.returncode == 0 and done.stderr.startswith("Done and saved.")
    assert on_disk(save.with_name("moor.toml")).name == "moor"


@posix_only
@pytest.mark.parametrize(
    "redirection, arguments, status, said",
    [
        (">&-", "show ridge.toml", 1, "Cannot write the output"),
        (">&-", "log ridge.toml", 1, "Cannot write the output"),
        (">&-", "--help", 1, "Cannot write the output"),
        (">&-", "log ridge.toml --output log.txt", 0, ""),
        ("<&-", "do ridge.toml -", 1, "Cannot read standard input"),
        ("<&-", "play ridge.toml", 1, "standard input is not"),
        ("<&- >&-", "watch ridge.toml", 1, "standard input is not"),
        ("2>&-", "do ridge.toml dance", 1, ""),
        ("2>&-", "dance", 2, ""),
        ("2</dev/null", "dance", 2, ""),
    ],
)
def test_an_unusable_stream_is_no_bug(save, home, redirection, arguments, status, said):
    done = in_shell(redirection, *arguments.split())
    assert (done.returncode, done.stdout, save.read_text()) == (status, "", RIDGE)
    assert said in done.stderr and not (home / "crash.log").exists()


@posix_only
@pytest.mark.parametrize("screen", ["play", "watch"])
def test_a_screen_is_not_drawn_into_a_file(screen):
    ours, terminal = os.openpty()
    done = program(screen, "ridge.toml", stdin=terminal, stdout=terminal)
    os.close(ours)
    os.close(terminal)
    assert done.returncode == 1 and "standard error is not" in done.stderr
