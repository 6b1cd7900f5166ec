"""A save as the user laid it out, together with the campaign that it describes."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.rules import diff
from emberwatch.storage import campaign_tables, journal_tables
from emberwatch.storage.encounter_tables import EncounterTables
from emberwatch.storage.format import (
    campaign_format,
    character_format,
    template_format,
    versions,
)
from emberwatch.storage.toml import merge, placement, toml_text
from emberwatch.storage.toml.block import CHARACTER, JOURNAL, ROOT, Block
from emberwatch.storage.toml.toml_text import BOM

Recall = Callable[[str], str | None]
# Even a badly damaged save keeps one of these lines.
MARK_OF_A_SAVE = re.compile(
    rb"\[\[? ?(?:character|encounter)|\b(?:format|day|character) ?= ?[\d\[]", re.IGNORECASE
)


@dataclass
class Document:
    """An edit rewrites, and checks, only the tables that changed."""

    campaign: Campaign
    text: str
    notices: list[str] = field(default_factory=list)
    # The tables that the last edit removed, for undo to put back.
    retired: dict[str, str] = field(default_factory=dict)
    format: int | None = None  # the one that its keys need, whatever it says, if that is known

    @classmethod
    def parse(cls, data: bytes) -> "Document":
        notices: list[str] = []
        try:
            text = toml_text.decode(data)
            parsed = toml_text.parse(text)
            campaign = campaign_format.read(parsed, notices)
        except Refusal as refusal:
            if data.strip() and not _looks_like_a_save(data):
                raise Refusal(f"This is not an Emberwatch save. {refusal}") from None
            raise
        return cls(campaign, text, notices, format=versions.needed_by(parsed))

    @classmethod
    def of(cls, campaign: Campaign) -> "Document":
        empty = Campaign(campaign.name)
        root = Block.fresh(ROOT, campaign_format.write_around(empty), "\n")
        return cls(empty, root.text).edited(campaign)

    @cached_property
    def data(self) -> bytes:
        return self.text.encode()

    def edited(self, campaign: Campaign, recall: Recall = lambda name: None) -> "Document":
        if campaign == self.campaign:
            return self
        blocks, retired = self._all_blocks(campaign, recall)
        if campaign.encounters != self.campaign.encounters:
            tables = EncounterTables(self._newline, recall, retired)
            blocks = tables.edited(blocks, self.campaign.encounters, campaign.encounters)
        old, new = self.campaign.journal, campaign.journal
        blocks, cut = journal_tables.edited(blocks, old, new, self._newline, recall)
        retired |= cut
        formats = {block: self._formats.get(block) or _format_of(block) for block in blocks}
        needed = max(formats.values())
        is_empty = not (campaign.characters or new or any(it.data for it in blocks))  # it would not open
        blocks[0] = _stating_format(blocks[0], needed, self._newline, even_if_oldest=is_empty)
        text = "".join(placement.joined(blocks, self._newline))
        if self.text.startswith(BOM):
            text = BOM + text
        document = Document(campaign, text, retired=retired, format=needed)
        if len(document.data) > limits.SAVE_BYTES:
            raise Refusal(
                "That would make the save larger than its limit of 2 MB. Remove characters or notes."
            )
        document._blocks, document._formats = blocks, formats
        return document

    def stating_sides(self) -> "Document":
        """With a `side` in every character's table, even where a save lets it go without saying."""
        blocks = list(self._blocks)
        places = (at for at, block in enumerate(blocks) if block.key == CHARACTER)
        for at, character in zip(places, self.campaign.characters, strict=False):
            if not template_format.names_a_side(blocks[at].table):
                old = character_format.write(character) | {"side": None}
                new = old | {"side": character.side.value}
                blocks[at] = blocks[at].edited(old, new, self._newline, _reads_as(character))
        text = "".join(placement.joined(blocks, self._newline))
        return Document(self.campaign, BOM + text if self.text.startswith(BOM) else text, format=self.format)

    @cached_property
    def _newline(self) -> str:
        return "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    @cached_property
    def _blocks(self) -> list[Block]:
        """A sub-table joins the table that it belongs to."""
        blocks: list[Block] = []
        latest: dict[str | None, Block] = {}
        for key, starts, text in toml_text.sections(self.text.removeprefix(BOM)):
            continues = key == JOURNAL and journal_tables.joins(blocks[-1])
            if (starts and not continues) or key not in latest:
                latest[key] = Block(key, "")
                blocks.append(latest[key])
            latest[key].text += text
        return blocks

    @cached_property
    def _formats(self) -> dict[Block, int]:
        """What the tables need, so far as that is known without parsing each."""
        return dict.fromkeys(self._blocks, versions.OLDEST) if self.format == versions.OLDEST else {}

    def _all_blocks(self, campaign: Campaign, recall: Recall) -> tuple[list[Block], dict[str, str]]:
        # Characters written as one inline list have no blocks, and get them here.
        existing = [block for block in self._blocks if block.key == CHARACTER]
        unclaimed = dict(zip(self.campaign.named, existing, strict=False))
        was = diff.renames(self.campaign, campaign)
        names = [was.get(name, name) for name in campaign.named]
        left_over = placement.hand_on_prefaces(unclaimed, set(names))
        names_changed = campaign_tables.names_change(self.campaign, campaign)
        tables: list[Block] = []
        newcomers = []
        for name, new in zip(names, campaign.characters, strict=True):
            if block := unclaimed.pop(name, None):
                old = self.campaign.named[name]
                if (names_changed or old != new) and _leaves_turns_implied(block, old):
                    old = character_format.read(block.table, [])
                tables.append(self._updated(block, old, new))
            else:
                tables.append(self._newcomer(new, recall(new.name), existing or tables))
                newcomers.append(tables[-1])
        around = campaign_tables.edited(self._blocks, self.campaign, campaign, self._newline)
        blocks = placement.with_tables(CHARACTER, around, [*tables, left_over])
        for block in newcomers:
            placement.take_back_preface(blocks, block)
        return blocks, {name: block.text for name, block in unclaimed.items()}

    def _updated(self, block: Block, old: Character, new: Character) -> Block:
        if old == new:
            return block
        was = character_format.write(old)
        # A value that was clamped to its maximum as it was read is put right in the file too.
        for key in "hp", "stamina":
            if isinstance(full := was[key], merge.Implied) and _is_above(block.table.get(key), full.value):
                was[key] = block.table[key]
        return block.edited(was, character_format.write(new), self._newline, _reads_as(new))

    def _newcomer(self, new: Character, retired: str | None, others: list[Block]) -> Block:
        """The table that this same character had before being removed, or else a fresh one."""
        recalled = _recalled(new, retired, self._newline)
        old, block = recalled or (new, Block.fresh(CHARACTER, character_format.write(new), self._newline))
        if others:
            block = Block(CHARACTER, toml_text.respelled(block.text, others[0].text))
        return self._updated(block.checked(_reads_as(old)), old, new)


def _format_of(block: Block) -> int:
    return versions.NEWEST if block.key == JOURNAL else versions.needed_by(block.data)


def _stating_format(root: Block, needed: int, newline: str, even_if_oldest: bool) -> Block:
    key = next((key for key in root.data if key.lower() == "format"), None)
    if key is None:
        if needed == versions.OLDEST and not even_if_oldest:
            return root
        return Block(ROOT, f"format = {needed}{newline}{root.text}")
    if root.data[key] in (needed, str(needed)):
        return root
    wanted = root.data | {key: needed}
    return root.edited(root.data, wanted, newline, lambda block: block.data == wanted)


def _looks_like_a_save(data: bytes) -> bool:
    """A history holds a copy of its save, and UTF-16 has a NUL beside each letter."""
    return not data.startswith(b"SQLite") and bool(MARK_OF_A_SAVE.search(data.replace(b"\0", b"")))


def _leaves_turns_implied(block: Block, character: Character) -> bool:
    """A hand-written condition may not say whose turn counts its rounds, or may name someone who has gone."""
    turns = [condition.turn for condition in character.conditions]
    return any(turns) and turns != [each.get("turn") for each in block.table.get("conditions", {}).values()]


def _is_above(written: object, most: object) -> bool:
    return isinstance(written, int) and isinstance(most, int) and written > most


def _recalled(character: Character, text: str | None, newline: str) -> tuple[Character, Block] | None:
    if text:
        with suppress(Refusal, ValueError):
            block = Block(CHARACTER, text.replace("\r\n", "\n").replace("\n", newline))
            old = character_format.read(block.table, [])
            if diff.fingerprint(old) == diff.fingerprint(character):
                return old, block
    return None


def _reads_as(character: Character) -> Callable[[Block], bool]:
    return lambda block: character_format.read(block.table, []) == character
