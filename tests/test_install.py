"""Installing for real. These fetch packages, so they run only with `pytest -m install`."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.ui.driving import Terminal

ROOT = Path(__file__).parent.parent


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_reaches_the_example_party_from_an_empty_home(source, tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "-q", source(tmp_path)], check=True)
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(home)
    for name in [name for name in os.environ if name.startswith(("XDG_", "EMBERWATCH_", "PYTHON"))]:
        monkeypatch.delenv(name)
    screen = Terminal(program=[str(tmp_path / "venv/bin/emberwatch")], HOME=str(home))
    screen.wait_for("The example party").burst("<enter>").wait_for("14/20")
    screen.burst("?ruling").wait_for("Our ruling")
    assert screen.burst("<escape>q").wait_for_exit() == 0
    assert [file.name for file in home.rglob("*.toml")] == ["ridge-road.toml"]
    check_that_it_serves_the_pages(tmp_path / "venv/bin/emberwatch", home)
    for call in "new bell.toml --example drowned-bell", "do bell.toml notes":
        printed = subprocess.check_output([tmp_path / "venv/bin/emberwatch", *call.split()], text=True)
    assert "The Sunken Chapel" in printed


def check_that_it_serves_the_pages(program, home):
    call = "serve", "--host", "127.0.0.1"
    server = Terminal(*call, size=(120, 40), program=[str(program)], HOME=str(home)).wait_for("Korr")
    table, mara, *_ = re.findall(r"http://\S+/\w{22}", server.text)
    root = table.rpartition("/")[0]
    with httpx.Client(base_url=root, trust_env=False) as client:
        for url, words in (root, "Type the code"), (table, "The party"), (mara, "Short Rest"):
            page = client.get(url).text
            assert words in page
            assert {client.get(file).status_code for file in re.findall(r'"(/static/.*?)"', page)} == {200}
    server.send("\x03").wait_for_exit()


def test_no_module_needs_posix():
    """Our own imports only: the libraries choose their own by platform."""
    posix_only = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "posix", "curses", "readline"}
    for file in (ROOT / "src").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        imported = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        assert not imported & posix_only, file
