"""Times launching, keys and dialogs, each as a ratio to a Textual app of one label."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

import emberwatch
from emberwatch.storage.disk import files
from tests.benchmark import notes, own_table
from tests.benchmark.stopwatch import Stopwatch

EMBERWATCH = str(Path(sys.executable).with_name("emberwatch"))
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
HISTORY = {6: 0, 60: 10_000, 600: 100_000}  # commands, by the number of characters
BATCH = 10_000
PARTY = 6
ESCAPE = "\x1b[27u"  # unambiguous, so nothing waits to see what follows it
LAUNCH_TARGET, KEY_TARGET, PROMPT_TARGET, DIALOG_TARGET = 2, 5, 12, 25  # as ratios to the baseline
KEYS = {"damage": "d", "undo": "u"}
FIGHT_KEYS = KEYS | {"next turn": "n"}
PROMPTS = {"a prompt": "d", "a picker": "i", "the menu": ";", "the search": "\x10"}
DIALOGS = {
    "a form": "e",
    "in full": "l",
    "rest preview": "r",
    "the log": "L",
    "the recap": "\x12",
    "the agenda": "*",
    "the bestiary": "@",
    "encounters": "!",
    "help": "?",
}
FADE = 1.0  # seconds in which a highlight fades, which would be counted as painting
SLOW = 0.1  # seconds of silence that end the painting of a dialog
IDLE = 3  # seconds


class Row(NamedTuple):
    name: str
    target: int | None = None
    unit: str = "ms"


def do(save, lines):
    start = time.perf_counter()
    subprocess.run(
        [EMBERWATCH, "do", save, "-"], input="\n".join(lines).encode(), check=True, capture_output=True
    )
    return time.perf_counter() - start


def prepared(encounters):
    """Each has a captain with facts, attacks and a note, twelve skeletons, and three wolves."""
    for n in range(encounters):
        yield f'add Captain CON=d12 PRE=d8 max_hp={30 + n} note="Holds door {n}, and talks." to=Room{n}'
        yield f"revise Room{n} stat Captain Armour {n % 4}"
        yield f"revise Room{n} attack Captain Sabre 1d8+{n % 5} stamina=1"
        yield f"add Skeleton max_hp={5 + n % 3} count=12 to=Room{n}"
        yield f"add Wolf count=3 to=Room{n}"


def campaign(folder, characters, commands, encounters):
    """A party of six and the rest foes, all with both sheets. Also times each batch of `do`."""
    save = str(folder / f"{characters}-{commands}.toml")
    subprocess.run([EMBERWATCH, "new", save], check=True, capture_output=True)
    sheets = "CON=d12 PRE=d8 STR=d10 vitals=1,2,2,2,2"
    foes = [f"add Foe {sheets} side=foe count={characters - PARTY}"] if characters > PARTY else []
    do(save, [f"add Hero {sheets} count={PARTY}", *foes, *prepared(encounters)])
    names = [f"Hero{n + 1}" for n in range(PARTY)] + [f"Foe{n + 1}" for n in range(characters - PARTY)]
    moves = ("damage {} 3", "spend {} 1", "heal {} 3", "refresh {}")
    lines = [moves[n % 4].format(names[n // 4 % characters]) for n in range(commands)]
    batches = [do(save, lines[start : start + BATCH]) for start in range(0, commands, BATCH)]
    return save, batches


def bare_write(save):
    """Seconds that this disk takes, just now, to replace a file of the save's size durably."""
    data, probe = Path(save).read_bytes(), Path(f"{save}.probe")
    time.sleep(0.05)
    start = time.perf_counter()
    files.replace(probe, data)
    return time.perf_counter() - start


def measure(save, keys, given):
    """Returns pairs of figures for each row, and the idle share. The two apps take turns, to share noise."""
    pairs = defaultdict(list)
    for launch in range(given.launches):
        baseline = Stopwatch(BASELINE, "ready")
        ours = Stopwatch([EMBERWATCH, "play", save], "STA")
        pairs[Row("launch", LAUNCH_TARGET)].append((ours.launch * 1000, baseline.launch * 1000))
        if launch < given.launches - 1:
            ours.close()
            baseline.close()
    for _ in range(given.presses):
        ours.press("1")
        for name, key in keys.items():
            pairs[Row(name, KEY_TARGET)].append((ours.press(key) * 1000, baseline.press("x") * 1000))
    ours.rest(FADE)
    for _ in range(given.openings):
        for target, openers in (PROMPT_TARGET, PROMPTS), (DIALOG_TARGET, DIALOGS):
            for name, key in openers.items():
                pairs[Row(name, target)].append(
                    (open_and_close(ours, key) * 1000, baseline.press("x") * 1000)
                )
    pairs[Row("peak memory", unit="MB")].append((ours.peak_memory(), baseline.peak_memory()))
    idle = ours.idle_share(IDLE)
    ours.close()
    baseline.close()
    return pairs, idle


def open_and_close(ours, key):
    """Returns the seconds that it took to open."""
    seconds = ours.press(key, quiet=SLOW, showing=b"esc")
    ours.press(ESCAPE, quiet=SLOW)
    return seconds


def report(heading, save, keys, given):
    pairs, idle = measure(save, keys, given)
    print(f"\n{heading}")
    print(f"  {'':<14}{'median':>11}{'first':>8}{'baseline':>10}{'ratio':>7}{'target':>8}")
    for row, figures in pairs.items():
        ours, baseline = (median(side) for side in zip(*figures, strict=True))
        line = (
            f"{row.name:<14}{ours:8.1f} {row.unit}{figures[0][0]:8.1f}{baseline:10.1f}{ours / baseline:7.2f}"
        )
        verdict = f"{row.target:8}{'  MISSED' if ours > row.target * baseline else ''}" if row.target else ""
        print(f"  {line}{verdict}")
    print(f"  idle          {idle:8.2%} of a core")
    print(f"  bare write    {median(bare_write(save) for _ in range(9)) * 1000:8.1f} ms", flush=True)


def compare_notes(folder, given):
    notes.write_vault(folder / "vault")
    (folder / "plain").mkdir()
    saves = [campaign(it, PARTY, 0, 0)[0] for it in (folder, folder / "plain")]
    do(saves[0], ["setup notes=vault", "go Vault 0-0"])
    notes.report(*([EMBERWATCH, "play", save] for save in saves), BASELINE, given)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument("characters", nargs="*", type=int, default=[6, 60])
    parser.add_argument("--history", type=int, help="commands of history, in place of the usual")
    parser.add_argument("--encounters", type=int, default=0, help="prepared in each campaign")
    parser.add_argument("--launches", type=int, default=5)
    parser.add_argument("--presses", type=int, default=21, help="of each key")
    parser.add_argument("--openings", type=int, default=5, help="of each prompt and dialog")
    parser.add_argument("--notes", action="store_true", help="compare a large vault of notes with none")
    parser.add_argument(
        "--own-table", action="store_true", help="with house rules, festivals, soak and items"
    )
    given = parser.parse_args()
    compileall.compile_dir(Path(emberwatch.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EMBERWATCH_HOME"] = folder
        if given.notes:
            compare_notes(Path(folder), given)
            return
        for characters in given.characters:
            commands = HISTORY.get(characters, 0) if given.history is None else given.history
            save, batches = campaign(Path(folder), characters, commands, given.encounters)
            size = f"{characters} characters, {commands} commands of history, {given.encounters} encounters"
            if given.own_table:
                do(save, own_table.COMMANDS)
                size += ", the table's own rules"
            report(f"{size}, among cards", save, KEYS, given)
            do(save, ["fight"])
            report(f"{size}, in a fight", save, FIGHT_KEYS, given)
            if batches:
                print(f"  do            {median(batches):8.1f} s for {min(commands, BATCH)} commands")


main()
