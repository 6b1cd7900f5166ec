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

import emberwatch
from emberwatch.storage.disk import files
from tests.benchmark.stopwatch import Stopwatch

EMBERWATCH = str(Path(sys.executable).with_name("emberwatch"))
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
HISTORY = {6: 0, 60: 10_000, 600: 100_000}  # commands, by the number of characters
BATCH = 10_000
PARTY = 6
ESCAPE = "\x1b[27u"  # unambiguous, so nothing waits to see what follows it
KEYS = {"damage": "d", "undo": "u", "next turn": "n"}
OPENING = {
    "a prompt": "d",
    "a picker": "i",
    "the menu": ";",
    "rest preview": "r",
    "a form": "e",
    "the log": "L",
}
FADE = 1.0  # seconds in which a highlight fades, which would be counted as painting
SLOW = 0.15  # seconds of silence that end the painting of a dialog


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
    """A party of six and the rest foes, all with both sheets, in a fight. Also times each batch of `do`."""
    save = str(folder / f"{characters}-{commands}.toml")
    subprocess.run([EMBERWATCH, "new", save], check=True, capture_output=True)
    sheets = "CON=d12 PRE=d8 STR=d10 vitals=1,2,2,2,2"
    foes = [f"add Foe {sheets} side=foe count={characters - PARTY}"] if characters > PARTY else []
    do(save, [f"add Hero {sheets} count={PARTY}", *foes, *prepared(encounters)])
    names = [f"Hero{n + 1}" for n in range(PARTY)] + [f"Foe{n + 1}" for n in range(characters - PARTY)]
    moves = ("damage {} 3", "spend {} 1", "heal {} 3", "refresh {}")
    lines = [moves[n % 4].format(names[n // 4 % characters]) for n in range(commands)]
    batches = [do(save, lines[start : start + BATCH]) for start in range(0, commands, BATCH)]
    do(save, ["fight"])
    return save, batches


def bare_write(save):
    """Seconds that this disk takes, just now, to replace a file of the save's size durably."""
    data, probe = Path(save).read_bytes(), Path(f"{save}.probe")
    time.sleep(0.05)
    start = time.perf_counter()
    files.replace(probe, data)
    return time.perf_counter() - start


def measure(save, launches, presses):
    """Emberwatch and the baseline take turns, so that both meet the same noise."""
    times, writes = defaultdict(list), []
    for launch in range(launches):
        baseline = Stopwatch(BASELINE, "ready")
        ours = Stopwatch([EMBERWATCH, "play", save], "STA")
        times["launch"].append((ours.launch * 1000, baseline.launch * 1000))
        for _ in range(presses // launches):
            ours.press("1")
            for name, key in KEYS.items():
                times[name].append((ours.press(key) * 1000, baseline.press("x") * 1000))
            ours.rest(FADE)
            for name, key in OPENING.items():
                times[name].append((ours.press(key, quiet=SLOW) * 1000, baseline.press("x") * 1000))
                ours.press(ESCAPE, quiet=SLOW)
            writes.append(bare_write(save))
        times["peak memory"].append((ours.peak_memory(), baseline.peak_memory()))
        if launch == launches - 1:
            idle = ours.idle_share(5)
        ours.close()
        baseline.close()
    return times, idle, median(writes)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument("characters", nargs="*", type=int, default=list(HISTORY))
    parser.add_argument("--history", type=int, help="commands of history, in place of the usual")
    parser.add_argument("--encounters", type=int, default=0, help="prepared in each campaign")
    parser.add_argument("--launches", type=int, default=5)
    parser.add_argument("--presses", type=int, default=25, help="of each key")
    given = parser.parse_args()
    compileall.compile_dir(Path(emberwatch.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EMBERWATCH_HOME"] = folder
        for characters in given.characters:
            commands = HISTORY.get(characters, 0) if given.history is None else given.history
            save, batches = campaign(Path(folder), characters, commands, given.encounters)
            times, idle, write = measure(save, given.launches, given.presses)
            print(f"\n{characters} characters, {commands} commands of history, {given.encounters} encounters")
            for name, pairs in times.items():
                ours, baseline = (median(side) for side in zip(*pairs, strict=True))
                unit = "MB" if name == "peak memory" else "ms"
                print(
                    f"  {name:<14}{ours:8.1f} {unit}  baseline {baseline:6.1f}  ratio {ours / baseline:.2f}"
                )
            print(f"  idle          {idle:8.2%} of a core")
            print(f"  bare write    {write * 1000:8.1f} ms")
            if batches:
                print(f"  do            {median(batches):8.1f} s for {min(commands, BATCH)} commands")


main()
