"""A save as the user laid it out, together with the campaign that it describes."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.storage import toml_text
from emberwatch.storage.save import earlier_texts, editing, sections
from emberwatch.storage.save.earlier_texts import Recall
from emberwatch.storage.save.schema import campaign as schema
from emberwatch.storage.save.schema.campaign import CAMPAIGN, FORMAT
from emberwatch.storage.save.schema.codecs import lower_keys
from emberwatch.storage.save.sections import Section
from emberwatch.storage.save.tables import TableEditor, own_sections
from emberwatch.storage.toml_text import BOM

# Even a badly damaged save keeps one of these lines.
MARK_OF_A_SAVE = re.compile(
    rb"\[\[? ?(?:character|encounter)|\b(?:format|day|character) ?= ?[\d\[]", re.IGNORECASE
)


@dataclass
class Document:
    """A save's text and its campaign. An edit rewrites, and checks, only the tables that changed."""

    campaign: Campaign
    text: str
    written: Campaign  # what the text says to the letter, as with HP above the maximum, or with no ids
    format: int = FORMAT
    notices: list[str] = field(default_factory=list)
    retired: dict[str, str] = field(default_factory=dict)  # for history to keep, and a later edit to recall

    @classmethod
    def parse(cls, data: bytes) -> "Document":
        """Reads a save. Ids are as they are written, so they may be missing or repeated."""
        try:
            text = toml_text.decode(data)
            parsed = toml_text.parse(text)
            campaign, written, notices = schema.read(parsed)
        except Refusal as refusal:
            if data.strip() and not _looks_like_a_save(data):
                raise Refusal(f"This is not an Emberwatch save. {refusal}") from None
            raise
        return cls(campaign, text, written, schema.format_of(parsed), notices)

    @classmethod
    def of(cls, campaign: Campaign) -> "Document":
        empty = Campaign(campaign.name)
        return cls(empty, editing.fresh((), CAMPAIGN.write(empty), "\n").body, empty).edited(campaign)

    @cached_property
    def data(self) -> bytes:
        return self.text.encode()

    def with_ids(self, campaign: Campaign) -> "Document":
        """Returns the same text, with these ids for its characters. The next edit writes them."""
        return self if campaign == self.campaign else replace(self, campaign=campaign)

    def edited(self, campaign: Campaign, recall: Recall = lambda key: None) -> "Document":
        if campaign == self.campaign:
            return self
        document = self._restored(campaign, recall) or self._rewritten(campaign, recall)
        if len(document.data) > limits.SAVE_BYTES:
            raise Refusal(
                "That would make the save larger than its limit of 2 MB. Remove characters or notes."
            )
        is_tidy = self.format == FORMAT and self.written == self.campaign
        document.retired |= earlier_texts.remember(document.text, self.text, self.campaign, is_tidy, recall)
        return document

    def stating_sides(self) -> "Document":
        """Returns it with a `side` in every character's table, even where a save needs none."""
        if self.format != FORMAT:
            return self._rewritten(self.campaign).stating_sides()
        edited = list(self._sections)
        places = (at for at, section in enumerate(edited) if section.key == ("character",))
        for at, character in zip(places, self.campaign.characters, strict=False):
            table = edited[at : at + 1]
            if "side" not in lower_keys(sections.parse(table, depth=1)):
                old = {"name": character.name, "side": None}
                new = old | {"side": character.side.value}
                (edited[at],) = editing.edit(table, table, old, new, self._newline)
        return replace(self, text=self._joined(edited))

    def _restored(self, campaign: Campaign, recall: Recall) -> "Document | None":
        """Returns the save as it stood when it last described this campaign, if that was lately."""
        if not (found := earlier_texts.find(self.text, campaign, recall)):
            return None
        text, is_tidy = found
        if is_tidy:
            return Document(campaign, text, campaign)
        earlier = replace(Document.parse(text.encode()), campaign=campaign, notices=[])
        has_its_ids = [it.id for it in earlier.written.characters] == [it.id for it in campaign.characters]
        return earlier if earlier.format == FORMAT and has_its_ids else earlier._rewritten(campaign)

    def _rewritten(self, campaign: Campaign, recall: Recall = lambda key: None) -> "Document":
        editor = TableEditor(self._newline, recall)
        old = schema.old_keys(sections.parse(own_sections(self._sections, CAMPAIGN)), self.written, campaign)
        edited = editor.edit_keys(
            self._sections, CAMPAIGN, old, CAMPAIGN.write(campaign), lambda it: schema.reads_as(it, campaign)
        )
        edited = editor.edit_lists(edited, CAMPAIGN, self.written, self.campaign, campaign)
        document = Document(campaign, self._joined(edited), campaign, retired=editor.retired)
        document._sections = edited
        return document

    def _joined(self, edited: list[Section]) -> str:
        return (BOM if self.text.startswith(BOM) else "") + sections.join(edited, self._newline)

    @cached_property
    def _newline(self) -> str:
        return "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    @cached_property
    def _sections(self) -> list[Section]:
        text = self.text.lstrip(BOM).replace("\r\r\n", "\r\n")
        return sections.cut(text if text.endswith("\n") else text + self._newline)


def _looks_like_a_save(data: bytes) -> bool:
    """Returns whether unreadable data was once a save.

    A history holds a copy of its save, and UTF-16 has a NUL beside each letter.
    """
    return not data.startswith(b"SQLite") and bool(MARK_OF_A_SAVE.search(data.replace(b"\0", b"")))
