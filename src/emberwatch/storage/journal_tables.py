"""Editing the journal of a save.

Its tables are held in runs, each one block, so that a long journal adds no work to a key that leaves it be.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from emberwatch.model.journal import JournalLine
from emberwatch.model.refusal import Refusal
from emberwatch.storage.format import journal_format
from emberwatch.storage.toml import placement, toml_text
from emberwatch.storage.toml.block import JOURNAL, Block, Check

RUN = 16_000  # letters, after which the next table starts another block
Tables = defaultdict[JournalLine, list[tuple[int, str]]]  # each with the run that it was in, the last first


def joins(run: Block) -> bool:
    """Whether a table of the journal that follows this block belongs in it."""
    return run.key == JOURNAL and len(run.text) < RUN


def edited(
    blocks: list[Block],
    old: Sequence[JournalLine],
    new: Sequence[JournalLine],
    newline: str,
    recall: Callable[[str], str | None],
) -> tuple[list[Block], dict[str, str]]:
    """All of a save's blocks, and the tables that went, for undo to `recall` with their comments."""
    runs = [block for block in blocks if block.key == JOURNAL]
    if not runs:
        old = ()  # an inline list gives way to tables
    if old is new or old == new:
        return blocks, {}
    like = runs[0].text if runs else ""
    unclaimed = _take_apart(runs, old, _shared_start(old, new))
    start = len(old) - sum(map(len, unclaimed.values()))
    at = sum(1 for run in runs if run.text) - 1 if start else 0
    runs = runs or [Block(JOURNAL, "")]
    for line in new[start:]:
        if unclaimed[line]:
            own, text = unclaimed[line].pop()
            at = max(at, own)
        else:
            text = _table(line, recall(_key(line)), like, newline)
            if at == len(runs) - 1 and not joins(runs[at]):
                runs.append(Block(JOURNAL, ""))
                at += 1
        runs[at] = Block(JOURNAL, "".join(placement.joined([runs[at], Block(JOURNAL, text)], newline)))
    retired = {_key(line): text for line, tables in unclaimed.items() for _, text in tables}
    placed = placement.with_tables(JOURNAL, blocks, runs)
    return [block for block in placed if block.text or block.key != JOURNAL], retired


def _take_apart(runs: list[Block], lines: Sequence[JournalLine], unchanged: int) -> Tables:
    """Empties the runs from the end, until only unchanged lines are left in them."""
    tables, left, at = Tables(list), list(lines), len(runs)
    while len(left) > unchanged:
        at -= 1
        for text in reversed(_tables_in(runs[at])):
            tables[left.pop()].append((at, text))
        runs[at] = Block(JOURNAL, "")
    return tables


def _tables_in(run: Block) -> list[str]:
    """Comments at either end go with the nearest table."""
    tables, seen_one = [""], False
    for _, starts, text in toml_text.sections(run.text):
        if starts and seen_one:
            tables.append("")
        tables[-1] += text
        seen_one |= starts
    return tables


def _shared_start(old: Sequence[JournalLine], new: Sequence[JournalLine]) -> int:
    shorter = min(len(old), len(new))
    if old[:shorter] == new[:shorter]:
        return shorter
    return next(at for at in range(shorter) if old[at] != new[at])


def _table(line: JournalLine, retired: str | None, like: str, newline: str) -> str:
    text = Block.fresh(JOURNAL, journal_format.write(line), newline).text
    if retired:
        with suppress(Refusal, ValueError):
            recalled = Block(JOURNAL, retired.replace("\r\n", "\n").replace("\n", newline))
            text = recalled.text if _reads_as(line)(recalled) else text
    return Block(JOURNAL, toml_text.respelled(text, like) if like else text).checked(_reads_as(line)).text


def _key(line: JournalLine) -> str:
    """Among the retired, where characters go by their names. No name holds a line break."""
    return f"{JOURNAL}\n{line.clock}\n{line.text}"


def _reads_as(line: JournalLine) -> Check:
    return lambda block: journal_format.read(block.table) == line
