"""The hardest commands on 200 characters, or on up to the limit, and one evening out of a long history.

Run with `python -m tests.benchmark.limits`. docs/performance.md gives the method and the figures.
"""

import argparse
import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import emberwatch
from emberwatch.commands import action
from emberwatch.dispatch import Store
from emberwatch.model import limits
from tests.benchmark import largest
from tests.benchmark.largest import long_name, name

TARGET = 2.0  # seconds, for any command on this many characters:
SIZE = 200
HISTORIES = 1_000, 100_000  # entries
EVENING = 200  # entries
WEEK = 7 * 24 * 3600
# The program notes its own peak memory: the figure that its parent is given includes the parent's.
MEASURED = """
from emberwatch.cli import main
status = main()
with open("/proc/self/status") as own, open("status", "w") as kept:
    kept.write(own.read())
raise SystemExit(status)
"""


def filled(start, repeated, end=""):
    """A command of the greatest length."""
    return start + repeated * ((limits.COMMAND - len(start) - len(end)) // len(repeated)) + end


MANY_DAYS = ["plan safe aid=party restore=1", "downtime 1000d", "time +1000d nightly=safe"]
ON_EVERYONE = [
    *("damage all 1", "condition all Soaked for=1h", "counter all coin 5", "set all hp=1 note=seen"),
    *("hide all", "time +1h", "rest safe", "fight roll=d20", "check all CON+PRE", "keep all", "remove all"),
    *MANY_DAYS,
]


def cases(size):
    """Returns, by save, each command, or its label and the command."""
    everyone = largest.everyone(size)
    shortened = everyone[-limits.SHORTENED :]
    return {
        largest.crowd: [
            *ON_EVERYONE,
            (
                "fight, an init= for each",
                "fight " + " ".join(f"init={name(n).lower()}:{n}" for n in everyone),
            ),
            ("fight, init=all: to the limit", filled("fight", " init=all:1")),
            ("fight, init= to the limit", filled("fight", f" init=hero{size}:1")),
            ("damage, 200 shortened names", "damage " + ",".join(f"h{n}" for n in shortened) + " 1"),
            (
                "damage, spaced names to the limit",
                filled("damage ", "a b c d e f g h i j k l m n o p q r s t, ", "all 1"),
            ),
            ("rest, spaced values to the limit", filled("rest safe", " restore=1" + " + 1" * 40)),
            ("rest, broken sums to the limit", filled("rest safe", " restore=1" + " +" * 99)),
            ("rest, broken lengths to the limit", filled("rest safe", " for=1" + " 1" * 99)),
            ("wound, a label to the limit", filled("wound all 1", " a")),
            ("fight, the most dice", "fight roll=100d1000"),
            ("rest, aid=all to the limit", filled("rest safe", " aid=all")),
            ("rest, cap=all: to the limit", filled("rest safe", " cap=all:1/1")),
            ("rest, restore= to the limit", filled("rest safe", " restore=1")),
            ("rest, 10,000 rolls", "rest safe" + " restore=hero1:100d6" * 10_000),
            ("damage, one name to the limit", filled("damage ", f"hero{size}, ", "all 1")),
            ("damage, a sum to the limit", filled("damage all 1", "+1d6")),
            ("roll, a sum to the limit", filled("roll 1", "+100d1000")),
            ("roll, brackets to the limit", filled("roll ", "(")),
            ("time, a sum to the limit", filled("time +", "1m")),
            ("check, Abilities to the limit", filled("check all CON", "+PRE")),
            ("set, Abilities to the limit", "set all " + " ".join(f"A{n}=d8" for n in range(25_000))),
            ("note, past its limit", filled("note all ", "a ")),
            ("one word to the limit", filled("", "a")),
            ("quotes to the limit", filled("damage ", '"')),
        ],
        largest.long_names: [
            ("damage, all by name", "damage " + ",".join(long_name(n).lower() for n in everyone) + " 1"),
            ("damage, 200 by their starts", "damage " + ",".join(long_name(n)[:5] for n in shortened) + " 1"),
            ("damage, a near miss", f"damage Q{long_name(1)[1:]} 1"),
            *("fight", "keep all"),
        ],
        largest.laden: [*ON_EVERYONE, "damage Hero1 1", "clear all c0", "counter all k0 +1", "time +10d"],
        largest.infirmary: [*MANY_DAYS, "plan safe restore=1 go"],
        largest.expedition: [
            *MANY_DAYS,
            "time +1000d",
            "away all rest=safe",
            "back all",
            "give all party k0",
        ],
        largest.scattered: ["time +10m", "time +1000d"],
        largest.hungry: ["time +1d", "downtime 1000d", "give all party k0"],
        largest.busy: [*MANY_DAYS, "time +1000d", "time next", "downtime 1000d stop=next", "agenda"],
        largest.battlefield: ["next", "end", "leave foes", "remove foes", "rename Hero1 Ann", "rest short"],
        largest.empty: [
            ("add, all at once", f"add Hero CON=d12 PRE=d8 vitals=1,2,2,2,2 count={size}"),
            "import crowd.toml all",
            "import laden.toml all",
        ],
    }


# What is played after the entry that is then reverted.
MOVES = "damage Hero{} d4", "check Hero{} CON+PRE", "heal Hero{} 3", "time +{}m"
REVERTS = [
    (largest.party, "the most steps", [MOVES[n % 4].format(n // 4 % 6 + 1) for n in range(limits.REPLAYED)]),
    (largest.party, "a step too many", ["roll d6"] * (limits.REPLAYED + 1)),
    (largest.party, "the most downtime", ["downtime 1000d"] * limits.REPLAYED),
    (largest.crowd, "100 steps on one", ["damage Hero2 1", "heal Hero2 1"] * 50),
    (largest.crowd, "100 steps on all", ["damage all 1", "heal all 1"] * 50),
    (largest.laden, "20 steps on one", ["damage Hero2 1", "heal Hero2 1"] * 10),
    (largest.laden, "5 rests", ["rest safe"] * 5),
    (largest.infirmary, "3 of downtime", ["downtime 300d"] * 3),
]


class Run(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    refusal: str


def program(folder, *arguments, text=""):
    """Runs the program to its end in this folder, which is also its home."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.write(text.encode())
        given.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-c", MEASURED, *arguments],
            stdin=given,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            cwd=folder,
            env=os.environ | {"EMBERWATCH_HOME": str(folder)},
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        errors.seek(0)
        refusal = errors.read().decode().strip() if status else ""
    assert not (folder / "crash.log").exists(), (folder / "crash.log").read_text()
    peak = int(re.search(r"VmHWM:\s*(\d+)", (folder / "status").read_text())[1])
    return Run(seconds, usage.ru_utime + usage.ru_stime, peak / 1024, refusal)


def fastest(tries, ready, folder, *arguments, text=""):
    """The best of several runs, each on a fresh copy of a folder. Leaves the last run's files in `folder`."""
    runs = []
    for _ in range(tries):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(ready, folder)
        runs.append(program(folder, *arguments, text=text))
    return min(runs)


def report(label, run, size=SIZE):
    verdict = f"refused: {run.refusal[:60]}" if run.refusal else ""
    mark = "OVER" if run.seconds > TARGET * max(1, size / SIZE) else ""
    figures = f"{run.seconds:6.2f} s {run.cpu:6.2f} s of CPU {run.megabytes:5.0f} MB"
    print(f"  {label[:42]:<42}{figures} {mark:<4} {verdict}".rstrip(), flush=True)


def commands(top, wanted, tries, size):
    ready, played, undone = top / "ready", top / "played", top / "undone"
    ready.mkdir()
    for make in cases(size):
        (ready / f"{make.__name__}.toml").write_text(make(size))
    for make, lines in cases(size).items():
        save = f"{make.__name__}.toml"
        labelled = [(case, case) if isinstance(case, str) else case for case in lines]
        if not (chosen := [case for case in labelled if wanted in f"{make.__name__} {case[0]}"]):
            continue
        print(f"\n{make.__name__}, {(ready / save).stat().st_size:,} bytes")
        assert not program(ready, "do", save, "checkpoint start").refusal
        for label, line in chosen:
            report(label, fastest(tries, ready, played, "do", save, "-", text=line), size)
            if not (undo := fastest(tries, played, undone, "do", save, "undo")).refusal:
                report("  and undo", undo, size)


def reverts(top, wanted, tries, size):
    if chosen := [case for case in REVERTS if wanted in f"revert {case[0].__name__} {case[1]}"]:
        print("\nrevert, of one entry before many")
    for number, (make, label, lines) in enumerate(chosen):
        (ready := top / f"revert{number}").mkdir()
        (ready / "save.toml").write_text(make(size))
        assert not program(
            ready, "do", "save.toml", "-", text="\n".join(["stamina Hero1 -1", *lines])
        ).refusal
        run = fastest(tries, ready, top / "played", "do", "save.toml", "revert 2")
        report(f"{make.__name__}, {label}", run, size)


def history(folder, entries):
    """Evenings of 200 entries each, a week apart."""
    folder.mkdir()
    save, moves = (
        folder / "long.toml",
        ("damage Hero{} 3", "spend Hero{} 1", "heal Hero{} 3", "refresh Hero{}"),
    )
    save.write_text(largest.party())
    evening = [action.parse(moves[n % 4].format(n // 4 % 6 + 1)) for n in range(EVENING)]
    with closing(Store(save)) as store:
        for week in range(entries // EVENING):
            with patch("time.time", return_value=time.time() + week * WEEK):
                store.dispatch(*evening)


def evenings(top, wanted, tries):
    calls = [call for call in ("log --evening", "log --markdown --evening") if wanted in call]
    if not calls:
        return
    print(f"\nthe last evening, of {EVENING} entries")
    for entries in HISTORIES:
        history(top / str(entries), entries)
    for call in calls:
        runs = [
            min(program(top / str(n), *call.split(), "long.toml") for _ in range(tries)) for n in HISTORIES
        ]
        for entries, run in zip(HISTORIES, runs, strict=True):
            report(f"{call}, {entries:,} in all", run)
        short, long = runs
        slower, larger = long.seconds / short.seconds, long.megabytes / short.megabytes
        print(f"    ratios: time {slower:.2f}, memory {larger:.2f}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark.limits")
    parser.add_argument("text", nargs="?", default="", help="only cases with this in their save or label")
    parser.add_argument("--tries", type=int, default=3, help="runs of each, of which the fastest counts")
    parser.add_argument("--characters", type=int, default=SIZE, help="more are allowed time in proportion")
    given = parser.parse_args()
    compileall.compile_dir(Path(emberwatch.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as folder:
        commands(Path(folder), given.text, given.tries, given.characters)
        reverts(Path(folder), given.text, given.tries, given.characters)
        evenings(Path(folder), given.text, given.tries)


if __name__ == "__main__":
    main()
