"""Where the tables of characters and encounters stand in a save as they come and go.

A preface is a comment that stands apart above a table, such as a heading or the referee's notes.
It may be about anything, so it stays in the file when the character below it is removed.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from emberwatch.storage.toml.block import ENCOUNTER, JOURNAL, ROOT, Block

PREFACE = re.compile(r"(?:[ \t]*+(?:#[^\n]*+|\r?)\n)*[ \t]*+#[^\n]*+\n(?=[ \t]*+\r?\n)|")


def with_tables(key: str, blocks: list[Block], tables: list[Block]) -> list[Block]:
    """Puts the tables, in order, where those of that key stood, and any more after them.

    The first of their kind go last, but encounters after characters, and the journal after all.
    """
    later = (None,) if key == JOURNAL else (None, ENCOUNTER, JOURNAL)
    queue = iter(tables)
    placed = [next(queue, None) if block.key == key else block for block in blocks]
    kept = [block for block in placed if block and (block.text or block.key == ROOT)]
    end = max(index for index, block in enumerate(kept) if block.key == key or block.key not in later) + 1
    return [*kept[:end], *queue, *kept[end:]]


def joined(blocks: list[Block], newline: str) -> Iterator[str]:
    for above, block in pairwise([Block(None, ""), *blocks]):
        if above.ends_in_comment and block.text.partition("\n")[0].strip():
            yield newline  # or the comment would pass to the table below
        yield block.text if block.text[-1:] in "\n" else block.text + newline


def hand_on_prefaces(tables: dict[str, Block], staying: Collection[str]) -> Block:
    """Moves the prefaces of those who leave to the next who stays. Gives any that are left over."""
    carried = ""
    for name, block in tables.items():
        if name not in staying:
            carried += _preface(block)
        elif carried:
            tables[name], carried = Block(block.key, carried + block.text), ""
    return Block(None, carried)


def take_back_preface(blocks: list[Block], returned: Block) -> None:
    """Reverses that for a character who has come back, so that the preface is not there twice."""
    if preface := _preface(returned):
        own = blocks.index(returned)
        later = (index for index in range(own + 1, len(blocks)) if blocks[index].text.startswith(preface))
        index = next(later, own)
        blocks[index] = Block(blocks[index].key, blocks[index].text.removeprefix(preface))


def _preface(block: Block) -> str:
    return next(PREFACE.finditer(block.text))[0]
