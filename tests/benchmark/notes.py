"""Times one campaign with 2,000 files and 10 MB of notes, and with none. All but launch is in CPU time."""

import time
from collections import defaultdict
from random import Random
from statistics import median

from tests.benchmark.stopwatch import Stopwatch

FILES, ROOMS, BYTES = 2000, 8, 10_000_000
SAME_TARGET, OPENING_TARGET = 1.1, 25  # as ratios to having no notes, and to the baseline
WORDS = "the a damp stair door torch bones whisper under iron moss lantern 2d6 well rope rusted and of"
SEARCH, ENTER, ESCAPE = "\x10", "\r", "\x1b[27u"
READ_BY = 3  # seconds after launch


def write_vault(folder):
    chance = Random(0)
    for file in range(FILES):
        rooms = []
        for room in range(ROOMS):
            prose = (" ".join(chance.choices(WORDS.split(), k=60)) for _ in range(2))
            onward = f"1d4 Wolves guard [[Vault {file}-{(room + 1) % ROOMS}]]."
            rooms.append(
                "\n\n".join([f"## Vault {file}-{room}", *prose, onward]).ljust(BYTES // FILES // ROOMS)
            )
        (path := folder / f"region {file % 40}" / f"site {file}.md").parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(rooms))


def cpu(watch, keys):
    before = watch.cpu_time()
    watch.press(keys)
    return watch.cpu_time() - before


def report(with_notes, without, baseline, given):
    """Takes the three commands that start the programs."""
    pairs = defaultdict(list)
    for launch in range(given.launches):
        ours = Stopwatch(with_notes, "STA")
        time.sleep(READ_BY)
        plain = Stopwatch(without, "STA")
        pairs["launch", SAME_TARGET].append((ours.launch, plain.launch))
        if launch < given.launches - 1:
            ours.close()
            plain.close()
    label = Stopwatch(baseline, "ready")
    for _ in range(given.presses):
        for name, keys in ("a digit", "1"), ("damage", "d"), ("undo", "u"):
            pairs[name, SAME_TARGET].append((cpu(ours, keys), cpu(plain, keys)))
    for opening in range(given.openings):
        for watch in ours, plain:
            watch.press(SEARCH)
        for letter in f"vault {1500 + opening}-3":
            pairs["a letter typed", None].append((cpu(ours, letter), cpu(label, "x")))
        plain.press(ESCAPE)
        pairs["opening a note", OPENING_TARGET].append((cpu(ours, ENTER), cpu(label, "x")))
        assert b"guard" in ours.painted, "no note was opened"
    print(f"\n{FILES} files of notes")
    print(f"  {'':<14}{'median':>11}{'worst':>8}{'against':>10}{'ratio':>7}{'target':>8}")
    for (name, target), figures in pairs.items():
        mine, other = (median(side) * 1000 for side in zip(*figures, strict=True))
        worst = max(figures)[0] * 1000
        verdict = f"{target:8}{'  MISSED' if mine > target * other else ''}" if target else ""
        print(f"  {name:<14}{mine:8.1f} ms{worst:8.1f}{other:10.1f}{mine / other:7.2f}{verdict}")
    print(f"  peak memory   {ours.peak_memory():8.1f} MB{plain.peak_memory():18.1f}")
    for watch in ours, plain, label:
        watch.close()
