import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from emberwatch.commands.action import parse
from emberwatch.dispatch import Store
from emberwatch.storage import save_files

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes and permissions")

RIDGE = """\
format = 3
name = "The Ridge Road"
day = 3
time = "14:30"

[[character]]
name = "Mara"
id = "k3x9qa"
abilities = { CON = "d12", PRE = "d8", STR = "d10" }  # healthy dice
injuries = { CON = 1 }                                 # steps lost
hp = 14
stamina = 7
vitals = [1, 2, 2, 2, 2]
wounds = 1                                             # VIT lost

[[character]]
name = "Ridge Wolf"
id = "p7m2zd"
side = "foe"
max_vit = 4
"""
EVERY_KEY = Path(__file__).parents[1] / "fixtures" / "format-1" / "every-key.toml"
PROGRAM = [sys.executable, "-m", "emberwatch"]


def run(store, *lines):
    return store.dispatch(*map(parse, lines))


def play(path, *lines):
    """Opens the save, runs the commands and closes it, as one run of the program would."""
    with closing(Store(path)) as store:
        run(store, *lines)
        assert store.trouble is None
        return store.campaign


def program(*arguments, **options):
    """The program in a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*PROGRAM, *map(str, arguments)], encoding="utf-8", timeout=120, **options)


def on_disk(path):
    return save_files.load(path).campaign


def hp(campaign):
    return campaign.named["Mara"].health.hp


def standing(store):
    """The commands that undo would take back, oldest first."""
    return [entry.line for entry, stands, _ in store.timeline.log_forwards() if stands and entry.parent]


def edit(path, old, new):
    """Changes the file as a text editor would, with no lock."""
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))


def beside(path, ending):
    return path.with_name(f"{path.name}.{ending}")
