"""Editing what a save has only one of: the keys at its top, its setup, its fight and so on."""

from typing import Any

from emberwatch.model.campaign import Campaign
from emberwatch.storage.format import agenda_format, campaign_format, fight_format
from emberwatch.storage.toml import merge
from emberwatch.storage.toml.block import CHARACTER, ENCOUNTER, JOURNAL, LISTED, ROOT, Block, Check


def names_change(before: Campaign, campaign: Campaign) -> bool:
    """A change of names can alter what is meant by a table that names others, or leaves them implied."""
    return list(campaign.named) != list(before.named) or campaign.groups != before.groups


def edited(written: list[Block], before: Campaign, campaign: Campaign, newline: str) -> list[Block]:
    """All the blocks, with everything but the characters brought up to date."""
    blocks = list(written)
    in_root = {key.lower() for key in blocks[0].data}
    names_changed = names_change(before, campaign)
    # An inline list gives way to tables.
    outgrown = {CHARACTER} if campaign.encounters == before.encounters else {CHARACTER, ENCOUNTER}
    outgrown.add(JOURNAL)
    same = campaign.but(characters=(), journal=()) == before.but(characters=(), journal=())
    if same and not names_changed and in_root.isdisjoint(outgrown):
        return blocks
    old, new = campaign_format.write_around(before), campaign_format.write_around(campaign)
    if names_changed or old["fight"] != new["fight"]:
        old["fight"] = _fight_as_written(blocks)
    old["agenda"] = agenda_format.with_words_as_written(old["agenda"], _as_written(blocks, "agenda", {}))
    for key in campaign_format.TABLES:
        if key not in in_root:
            _update_table(blocks, key, old.pop(key), new.pop(key), campaign, newline)
    if old != new or in_root & outgrown:
        reads_right = _reads_around(campaign, [ROOT, *in_root])
        blocks[0] = blocks[0].edited(old, new | dict.fromkeys(outgrown), newline, reads_right)
    return blocks


def _update_table(
    blocks: list[Block],
    key: str,
    old: merge.Data | None,
    new: merge.Data | None,
    campaign: Campaign,
    newline: str,
) -> None:
    keys = [block.key for block in blocks]
    reads_right = _reads_around(campaign, [key])
    if key not in keys:
        if new and merge.worth_saying(new):
            index = next((index for index, it in enumerate(keys) if it in (*LISTED, None)), len(keys))
            blocks.insert(index, Block.fresh(key, new, newline).checked(reads_right))
    elif new is None and old is not None:
        comments = blocks[keys.index(key)].comments
        blocks[keys.index(key)] = Block(None, newline.join(["", *comments, ""]) if comments else "")
    elif new is not None and old != new:
        blocks[keys.index(key)] = blocks[keys.index(key)].edited(old or {}, new, newline, reads_right)


def _as_written(blocks: list[Block], wanted: str, default: Any = None) -> Any:
    """A table under its own header or among the keys at the top, in any letter case."""
    tops = (top for block in blocks if block.key in (ROOT, wanted) for top in block.data.items())
    return next((value for key, value in tops if key.lower() == wanted), default)


def _fight_as_written(blocks: list[Block]) -> merge.Data | None:
    """A hand-written fight may leave out its order or turn, or name someone who has gone."""
    table = _as_written(blocks, "fight")
    if table is None:
        return None
    return dict.fromkeys(fight_format.KEYS) | {key.lower(): value for key, value in table.items()}


def _reads_around(campaign: Campaign, keys: list[str]) -> Check:
    """Checks the parts of the campaign that these top-level keys hold."""
    fields = [key for key in keys if key in campaign_format.TABLES]
    if ROOT in keys:
        fields += ["name", "clock", "last_rest"]

    def reads_right(block: Block) -> bool:
        read = campaign_format.read_around(block.data, campaign.characters, [])
        return all(getattr(read, name) == getattr(campaign, name) for name in fields)

    return reads_right
