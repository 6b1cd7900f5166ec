import os
import signal
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from emberwatch.storage import recent_saves, save_files, settings
from emberwatch.storage.history import database
from tests.playing import MARA, TAM, SavedTable
from tests.reports.players.helpers import called
from tests.storage.helpers import PROGRAM

HERE = "--host", "127.0.0.1"


@pytest.fixture
def table(tmp_path):
    others = "add Vesper CON=d8 hidden=yes", "add wolf", "set Tam alias=Stranger"
    with SavedTable(tmp_path / "save.toml", MARA, TAM, *others) as table:
        yield table


@pytest.fixture
def serve(table):
    with ExitStack() as started:

        def start(*options):
            call = [*PROGRAM, "serve", table.store.path, *HERE, *options]
            child = subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
            started.enter_context(child)
            started.callback(child.kill)
            return child, [child.stdout.readline() for _ in range(3)]

        yield start


def get(url, **params):
    return httpx.get(url, params=params, trust_env=False, verify=False, timeout=30)


@pytest.mark.skipif(os.name != "posix", reason="it is stopped with a signal")
def test_serve_prints_the_links_follows_the_save_and_keeps_them_over_a_restart(table, serve):
    child, lines = serve("--port", "0")
    assert [line.split()[0] for line in lines] == ["The", "Mara:", "Stranger:"]
    urls = [line.split()[-1] for line in lines]
    assert [get(url).status_code for url in urls] == [200] * 3

    seen = get(f"{urls[0]}/view").headers["x-version"]
    table.do("add Ilse CON=d10")
    assert "Ilse" in get(f"{urls[0]}/view", seen=seen).text
    assert child.stdout.readline().startswith("Ilse: http://127.0.0.1:")

    good = table.store.path.read_bytes()
    table.store.path.write_bytes(good + b"\nVesper = = 1\n")
    assert "cannot be read or written" in child.stderr.readline()
    assert "Ilse" in get(urls[0]).text
    table.store.path.write_bytes(good)

    child.terminate()
    assert (child.communicate(), child.returncode) == (("", ""), 0)
    child, again = serve()
    assert again == lines
    child.kill()
    child.wait()
    _, new = serve("--new-links")
    assert [get(url).status_code for url in (*urls, new[1].split()[-1])] == [404, 404, 404, 200]


@pytest.mark.skipif(os.name != "posix", reason="it is stopped with a signal")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_tap_that_could_not_be_saved_is_kept_when_it_stops(table, serve, ending):
    table.do("setup players=act")
    child, lines = serve("--port", "0")
    table.store.path.write_bytes(broken := table.store.path.read_bytes() + b"\nVesper = = 1\n")
    form = {"tap": "one", "action": "stamina", "amount": "3"}
    assert httpx.post(f"{lines[1].split()[-1]}/act", data=form, trust_env=False).status_code == 202
    child.send_signal(signal.Signals[ending])
    errors, kept = child.communicate()[1], recent_saves.read()[0]
    assert child.returncode == 1 and f"kept in {kept}." in errors and "Vesper" not in errors
    assert save_files.load(kept).campaign.named["Mara"].health.stamina == 9
    assert table.store.path.read_bytes() == broken


@pytest.mark.skipif(os.name != "posix", reason="it is stopped with a signal")
@pytest.mark.parametrize(("history", "said"), [(None, ""), (b"no database", "The history was unusable")])
def test_a_missing_or_damaged_history_is_not_called_a_fault_in_the_save(table, serve, history, said):
    table.store.close()
    (file := database.path_for(table.store.path)).unlink()
    if history:
        file.write_bytes(history)
    child, _ = serve("--port", "0")
    child.terminate()
    assert child.communicate()[1].partition(" (")[0] == said


def test_a_tap_that_no_longer_fits_the_mended_save_is_owned_up_to_with_no_real_name(table, serve):
    table.do("setup players=act")
    child, lines = serve("--port", "0")
    good = table.store.path.read_text(encoding="utf-8")
    table.store.path.write_text(f"{good}\nhp = = 1\n", encoding="utf-8")
    assert "cannot be read or written" in child.stderr.readline()
    form = {"tap": "one", "action": "stamina", "amount": "3"}
    assert httpx.post(f"{lines[2].split()[-1]}/act", data=form, trust_env=False).status_code == 202
    mended = table.store.path.with_name("mended")
    mended.write_text(good.replace('name = "Tam"', 'name = "Tam"\ndead = true'), encoding="utf-8")
    mended.replace(table.store.path)
    said = child.stderr.readline()
    assert "some play no longer fits it" in said and "save-unsaved.toml" in said and "Tam" not in said


def test_a_busy_port_is_refused_in_a_sentence(table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        answer = called("serve", table.store.path, *HERE, "--port", port)
    assert answer == (1, "", f"Port {port} is in use. Choose another.\n")


@pytest.mark.parametrize("port", ["-1", "65536", "http", "٣"])
def test_what_is_no_port_is_refused(table, port):
    with pytest.raises(SystemExit, match="2"):
        called("serve", table.store.path, *HERE, "--port", port)


def test_links_use_the_public_address_of_the_call_or_else_of_the_settings(serve):
    settings.remember_public_url("https://usual.example.com")
    for options, start in [
        ((), "https://usual.example.com/"),
        (("--public-url", "https://tonight.example.com"), "https://tonight.example.com/"),
        (("--public-url", "none"), "http://127.0.0.1:"),
    ]:
        child, lines = serve("--port", "0", *options)
        assert all(line.split()[-1].startswith(start) for line in lines)
        child.kill()
        child.wait()
