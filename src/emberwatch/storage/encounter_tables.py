"""Editing the prepared encounters of a save: only the table of the encounter or creature that changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import N, names
from emberwatch.storage.format import encounter_format
from emberwatch.storage.format.encounter_format import CREATURE, write_head, write_troop
from emberwatch.storage.toml import placement, toml_text
from emberwatch.storage.toml.block import ENCOUNTER, ENCOUNTER_CREATURE, Block, Check


@dataclass
class EncounterTables:
    """One edit. A table that goes is `retired`, so that undo can `recall` it with its comments."""

    newline: str
    recall: Callable[[str], str | None]
    retired: dict[str, str] = field(default_factory=dict)

    def edited(self, blocks: list[Block], old: Sequence[Encounter], new: Sequence[Encounter]) -> list[Block]:
        """All of a save's blocks. Encounters written as one inline list have none, and get them here."""
        existing = [block for block in blocks if block.key == ENCOUNTER]
        unclaimed = dict(zip(names(old), existing, strict=False))
        pairs = _paired(old, new)
        left_over = placement.hand_on_prefaces(unclaimed, {was.name for was, _ in pairs if was})
        tables: list[Block] = []
        newcomers = []
        for was, encounter in pairs:
            if was and (block := unclaimed.pop(was.name, None)):
                tables.append(self._encounter(block, was, encounter))
            else:
                tables.append(self._new_encounter(encounter, existing or tables))
                newcomers.append(tables[-1])
        self.retired |= {_key(name): block.text for name, block in unclaimed.items()}
        blocks = placement.with_tables(ENCOUNTER, blocks, [*tables, left_over])
        for block in newcomers:
            placement.take_back_preface(blocks, block)
        return blocks

    def _encounter(self, block: Block, old: Encounter, new: Encounter) -> Block:
        if old == new:
            return block
        head, *creatures = toml_text.subtables(block.text)
        if not creatures or write_head(old) != write_head(new):  # creatures written inline get tables too
            inline: dict[str, object] = {} if creatures else {CREATURE: ...}
            before, after = write_head(old) | inline, write_head(new) | dict.fromkeys(inline)
            reads_right = _reads_as(new.but(troops=()))
            head = Block(ENCOUNTER, head).edited(before, after, self.newline, reads_right).text
        unclaimed = dict(zip(names(old.troops), creatures, strict=False))
        parts = [Block(ENCOUNTER, head)]
        for was, troop in _paired(old.troops, new.troops):
            if was and (text := unclaimed.pop(was.name, None)):
                parts.append(self._creature(Block(ENCOUNTER_CREATURE, text), was, troop))
            else:
                table = self._new_creature(new, troop).text
                parts.append(Block(ENCOUNTER_CREATURE, toml_text.respelled(table, (creatures or [head])[0])))
        self.retired |= {_key(new.name, name): text for name, text in unclaimed.items()}
        return Block(ENCOUNTER, "".join(placement.joined(parts, self.newline))).checked(_reads_as(new))

    def _creature(self, block: Block, old: Troop, new: Troop) -> Block:
        if old == new:
            return block
        was = write_troop(old)
        # These may have been clamped to their maximum as they were read.
        was |= {key.lower(): value for key, value in block.table.items() if key.lower() in ("hp", "stamina")}
        return block.edited(was, write_troop(new), self.newline, _reads_as_troop(new))

    def _new_encounter(self, new: Encounter, others: list[Block]) -> Block:
        if (block := self._recalled(ENCOUNTER, _key(new.name), _reads_as(new))) is None:
            empty = new.but(troops=())
            block = self._encounter(Block.fresh(ENCOUNTER, write_head(empty), self.newline), empty, new)
        text = toml_text.respelled(block.text, others[0].text) if others else block.text
        return Block(ENCOUNTER, text).checked(_reads_as(new))

    def _new_creature(self, encounter: Encounter, new: Troop) -> Block:
        recalled = self._recalled(ENCOUNTER_CREATURE, _key(encounter.name, new.name), _reads_as_troop(new))
        return recalled or Block.fresh(ENCOUNTER_CREATURE, write_troop(new), self.newline)

    def _recalled(self, table: str, key: str, reads_right: Check) -> Block | None:
        if text := self.recall(key):
            with suppress(Refusal, ValueError):
                block = Block(table, text.replace("\r\n", "\n").replace("\n", self.newline))
                return block if reads_right(block) else None
        return None


def _key(*path: str) -> str:
    """Among the retired, where characters go by their names. No name holds a line break."""
    return "\n".join([ENCOUNTER, *path])


def _paired(old: Sequence[N], new: Sequence[N]) -> list[tuple[N | None, N]]:
    """Each with what it was: its namesake, or else the one whose place it has taken."""
    by_name, staying = {it.name: it for it in old}, set(names(new))
    replaced = {at: it for at, it in enumerate(old) if it.name not in staying and len(old) == len(new)}
    return [(by_name.get(it.name) or replaced.get(at), it) for at, it in enumerate(new)]


def _reads_as(encounter: Encounter) -> Check:
    return lambda block: encounter_format.read(block.table, []) == encounter


def _reads_as_troop(troop: Troop) -> Check:
    return lambda block: encounter_format.read_troop(block.table, []) == troop
