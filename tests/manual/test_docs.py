"""What the docs show is run, so they cannot drift from the program."""

import os
import re
import runpy
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from emberwatch.commands import registry
from emberwatch.commands.topics.health import topic
from emberwatch.storage import new_campaigns, settings
from emberwatch.storage.save.document import Document
from emberwatch.ui.app import RefereeApp
from emberwatch.ui.screens import main
from emberwatch.ui.screens.keys import KEYS
from emberwatch.ui.state.keymap import Keymap
from tests.manual import reference, screenshots
from tests.ui.driving import Screen, on_disk

ROOT = reference.DOCS.parent
PAGES = [ROOT / "README.md", *sorted(reference.DOCS.rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda p: p.name
    )


@pytest.mark.parametrize("page", reference.PAGES, ids=lambda page: page.name)
def test_the_generated_pages_are_current(page):
    assert page.read_text(encoding="utf-8") == reference.current(page), reference.__doc__


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_the_console_examples_run_and_print_what_is_shown(page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", "".join(blocks(page, "console")), re.M
    ):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, (command, done.stderr)
        assert not shown or done.stdout == shown, command


@pages_with("toml")
def test_the_toml_examples_open(page, home):
    for block in blocks(page, "toml"):
        if "[[character]]" in block:
            assert Document.parse(block.encode()).notices == []
        else:
            (home / "settings.toml").write_text(block, encoding="utf-8")
            chosen = settings.load()
            assert chosen.problems + Keymap(KEYS, chosen.keys).problems == []


def test_the_first_evening_goes_as_it_says():
    text = (reference.DOCS / "guide" / "first-evening.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\| (`.+?) \| .+ \| `(.+)` \|$", text, re.M)
    assert len(steps) == text.count("\n| `")
    screen = Screen(RefereeApp(None), (120, 40))
    try:
        for presses, seen in steps:
            for press in re.findall(r"`(.+?)`", presses):
                screen.press(
                    {"space": " ", "esc": "<escape>", "enter": "<enter>", "tab": "<tab>"}.get(press, press)
                )
            assert seen in screen.text or seen in screen.status, presses
    finally:
        screen.close()


def test_the_walk_through_adds_a_working_command_and_key(monkeypatch):
    monkeypatch.setattr(topic, "commands", [])
    modules = [f"emberwatch.{folder}.health" for folder in ("rules.sheets", "commands.topics", "ui.prompts")]
    for module, block in zip(modules, blocks(reference.DOCS / "architecture.md", "python"), strict=True):
        names = vars(sys.modules[module]).copy()
        exec(block, names)
        monkeypatch.setattr(f"{module}.rally", names["rally"], raising=False)
    key = names["rally"]
    monkeypatch.setitem(registry.COMMANDS, "rally", key.command)
    assert key.default not in [it.default for it in KEYS.values()]
    monkeypatch.setitem(KEYS, key.name, key)
    # The bindings are made from the table as the screen's module is imported.
    monkeypatch.setattr("emberwatch.ui.app.MainScreen", runpy.run_path(main.__file__)["MainScreen"])
    with closing(
        Screen(RefereeApp(str(save := new_campaigns.copy_example("ridge-road"))), (80, 24))
    ) as screen:
        screen.press(f"j{key.default}")
    assert on_disk(save)["Tam"]["stamina"] == 6


def anchors(page):
    headings = re.findall(r"^#+ (.*?)(?: <!--.*)?$", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_every_picture_is_one_that_is_redrawn():
    assert {file.stem for file in screenshots.FOLDER.glob("*.svg")} == screenshots.PICTURES.keys()
    assert {file.name for file in screenshots.FOLDER.glob("*.png")} == {"tv.png", "phone.png"}


def test_ci_runs_the_readmes_test_line():
    (line,) = (
        line for block in blocks(PAGES[0], "sh") for line in block.splitlines() if "venv/bin/pytest" in line
    )
    assert line in (ROOT / ".ci" / "run").read_text().splitlines()


def test_every_ruling_that_the_code_cites_is_on_the_rules_page():
    page = (reference.REFERENCE / "rules.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"Our ruling (\w+)\.", page))
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "src").rglob("*.py"))
    assert set(re.findall(r"\b[CTHRFKVG]\d\d?\b", source)) <= listed
