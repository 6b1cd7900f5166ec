"""A save as the user laid it out, together with the campaign that it describes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from emberwatch.rules import changes, limits
from emberwatch.rules.campaign import Campaign
from emberwatch.rules.character import Character
from emberwatch.rules.refusal import Refusal
from emberwatch.storage import campaign_format, character_format, merge, toml_text
from emberwatch.storage.block import CHARACTER, ROOT, Block
from emberwatch.storage.toml_text import BOM

Recall = Callable[[str], str | None]


@dataclass
class Document:
    """An edit rewrites, and checks, only the tables that changed."""

    campaign: Campaign
    text: str
    notices: list[str] = field(default_factory=list)
    # The commented tables of the characters whom the last edit removed, for undo to put back.
    retired: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, data: bytes) -> "Document":
        notices: list[str] = []
        text = toml_text.decode(data)
        return cls(campaign_format.read(toml_text.parse(text), notices), text, notices)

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
        tables, retired = self._character_blocks(campaign, recall)
        blocks = _seated(self._blocks_around(campaign), tables)
        texts = (block.text if block.text[-1:] in "\n" else block.text + self._newline for block in blocks)
        document = Document(campaign, BOM * self.text.startswith(BOM) + "".join(texts), retired=retired)
        if len(document.data) > limits.SAVE_BYTES:
            raise Refusal(
                "That would make the save larger than its limit of 2 MB. Remove characters or notes."
            )
        document._blocks = blocks
        return document

    @cached_property
    def _newline(self) -> str:
        return "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    @cached_property
    def _blocks(self) -> list[Block]:
        """A sub-table joins the table that it belongs to."""
        blocks: list[Block] = []
        latest: dict[str | None, Block] = {}
        for key, starts, text in toml_text.sections(self.text.removeprefix(BOM)):
            if starts or key not in latest:
                latest[key] = Block(key, "")
                blocks.append(latest[key])
            latest[key].text += text
        return blocks

    def _character_blocks(self, campaign: Campaign, recall: Recall) -> tuple[list[Block], dict[str, str]]:
        # Characters written as one inline list have no blocks, and get them here.
        existing = (block for block in self._blocks if block.key == CHARACTER)
        pairs = zip(self.campaign.characters, existing, strict=False)
        unclaimed = {old.name: (old, block) for old, block in pairs}
        was = changes.renames(self.campaign, campaign)
        blocks = []
        for new in campaign.characters:
            if found := unclaimed.pop(was.get(new.name, new.name), None) or _recalled(new, recall(new.name)):
                old, block = found
                if old != new:
                    written = character_format.write(old), character_format.write(new)
                    block = block.edited(*written, self._newline, _reads_as(new))
            else:
                block = Block.fresh(CHARACTER, character_format.write(new), self._newline).checked(
                    _reads_as(new)
                )
            blocks.append(block)
        return blocks, {name: block.text for name, (_, block) in unclaimed.items() if block.comments}

    def _blocks_around(self, campaign: Campaign) -> list[Block]:
        """All the blocks, with everything but the characters brought up to date."""
        blocks = list(self._blocks)
        in_root = {key.lower() for key in blocks[0].data}
        if CHARACTER not in in_root and campaign.but(characters=()) == self.campaign.but(characters=()):
            return blocks
        old, new = campaign_format.write_around(self.campaign), campaign_format.write_around(campaign)
        for key in campaign_format.TABLES:
            if key not in in_root:
                self._update_table(blocks, key, old.pop(key), new.pop(key), campaign)
        if old != new or CHARACTER in in_root:
            reads_right = _reads_around(campaign, [ROOT, *in_root])
            blocks[0] = blocks[0].edited(old, new | {CHARACTER: None}, self._newline, reads_right)
        return blocks

    def _update_table(
        self,
        blocks: list[Block],
        key: str,
        old: merge.Data | None,
        new: merge.Data | None,
        campaign: Campaign,
    ) -> None:
        keys = [block.key for block in blocks]
        reads_right = _reads_around(campaign, [key])
        if key not in keys:
            if new and merge.worth_saying(new):
                place = next((place for place, it in enumerate(keys) if it in (CHARACTER, None)), len(keys))
                blocks.insert(place, Block.fresh(key, new, self._newline).checked(reads_right))
        elif new is None:
            comments = blocks[keys.index(key)].comments
            blocks[keys.index(key)] = Block(None, "".join(line + self._newline for line in comments))
        elif old != new:
            blocks[keys.index(key)] = blocks[keys.index(key)].edited(
                old or {}, new, self._newline, reads_right
            )


def _seated(blocks: list[Block], characters: list[Block]) -> list[Block]:
    """Puts the characters, in order, where characters stood; any more follow the last table."""
    queue = iter(characters)
    seated = [next(queue, None) if block.key == CHARACTER else block for block in blocks]
    kept = [block for block in seated if block and (block.text or block.key == ROOT)]
    end = max(place for place, block in enumerate(kept) if block.key is not None) + 1
    return [*kept[:end], *queue, *kept[end:]]


def _recalled(character: Character, text: str | None) -> tuple[Character, Block] | None:
    """The table that this same character had before being removed."""
    if text:
        with suppress(Refusal, ValueError):
            block = Block(CHARACTER, text)
            if changes.build(old := character_format.read(block.table, [])) == changes.build(character):
                return old, block
    return None


def _reads_as(character: Character) -> Callable[[Block], bool]:
    return lambda block: character_format.read(block.table, []) == character


def _reads_around(campaign: Campaign, keys: list[str]) -> Callable[[Block], bool]:
    """Checks the parts of the campaign that these top-level keys hold."""
    fields = [key for key in keys if key in campaign_format.TABLES] + ["name", "clock", "last_rest"] * (
        ROOT in keys
    )

    def reads_right(block: Block) -> bool:
        read = campaign_format.read_around(block.data, campaign.characters, [])
        return all(getattr(read, name) == getattr(campaign, name) for name in fields)

    return reads_right
