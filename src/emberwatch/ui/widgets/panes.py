"""The panes beside the roster: a character in full, what is due, the supplies and timers, and the log."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from textual import events
from textual.content import Content

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import counted
from emberwatch.reports import narration, sheets, supplies
from emberwatch.reports.narration import LogLine, Sentence
from emberwatch.rules.due import Due, due_list
from emberwatch.ui.base.text import NOTHING, clickable, flowed, hanging, joined, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import live_text, paint, parts, stat_block
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.roster.entries import RosterEntry

MOST_DUE = 40


class Pane(TextView):
    """Text under a title. Its corner shows the key that opens it in full."""

    def __init__(self, session: Session, id: str, key: str = "", does: str = "") -> None:
        super().__init__(id=id, classes="pane")
        self._session = session
        self._title = NOTHING
        self._key = ""
        self.set_key(key, does)

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1 and event.style.meta.get("@click", "").startswith(live_text.ACTION):
            event.prevent_default().stop()  # the first click has rolled or deployed it

    def set_key(self, key: str, does: str) -> None:
        if key != self._key:
            self._key, bound = key, key and self._session.keymap.key(key)
            hint = text((bound, Tone.KEY), (f" {does}", Tone.DIM))
            self.border_subtitle = clickable(hint, f"screen.key({key!r})") if bound else None

    def set_title(self, title: Content) -> None:
        if not title.is_same(self._title):
            self.border_title = self._title = title


class CharacterPane(Pane):
    _who = ""
    _drawn_from: object = None

    def on_click(self, event: events.Click) -> None:
        if parts.under(event):
            self.screen.clear_selection()
            self.post_message(RosterEntry.Clicked(self._who, event))

    def show_character(self, character: Character | None, marker: str = "", compact: bool = False) -> None:
        """Shows them, or hides the pane. A compact one may be cut short, so its title lists its contents."""
        self.display = character is not None
        if character is None:
            return
        campaign, before = self._session.campaign, self._session.mouse.before.get(character.id)
        table = campaign.clock, campaign.setup, campaign.fight is None
        sources = character, before, marker, compact, table, character.note and self._session.reading.sources
        if self._drawn_from != sources:
            self._who, self._drawn_from = character.name, sources
            holds = self._contents(character) if compact and character.attacks else NOTHING
            self.set_title(joined([text((marker, Tone.KEY)), paint.name(character), holds], " "))
            note = [live_text.marked(line, self._session.reading) for line in _note_lines(character)]
            self.show(partial(_sheet, character, campaign, note, compact=compact, before=before))

    def _contents(self, character: Character) -> Content:
        held = counted(len(character.attacks), "attack") + (" and a note" if character.note else "")
        return text(
            (f" {held}: ", Tone.DIM), (self._session.keymap.key("details"), Tone.KEY), (" in full", Tone.DIM)
        )


def _sheet(
    character: Character,
    campaign: Campaign,
    note: list[Content],
    width: int,
    compact: bool,
    before: Character | None,
) -> Content:
    """Draws the details, in a fight under the dice, which a member of a crowd has nowhere else to click."""
    details = in_full(character, campaign, width, compact, before, note)
    has_tray = campaign.fight and not character.is_out and (character.group or not compact)
    if has_tray and character.vitality:
        return joined([paint.tray(character.vitality), details], "\n")
    return details or text(("No conditions or notes.", Tone.DIM))


def in_full(
    character: Character,
    campaign: Campaign,
    width: int,
    compact: bool = False,
    before: Character | None = None,
    note: list[Content] | None = None,
) -> Content:
    """Draws all the details that a row has no room for. `note` is their note, if it is drawn already."""
    facts = list(map(paint.tag, parts.tags_in_place(character, before, brief=False)))
    facts += stat_block.facts(character, campaign.setup.vitals)
    if character.is_foe:
        facts += paint.abilities(character)
    facts.append(paint.rests(character, campaign.clock, campaign.setup.rest_rules))
    if compact:
        facts += stat_block.attacks_in_brief(character)
    rows = flowed(filter(None, facts), width)
    if not compact:
        rows += stat_block.attacks(character, width)
    return lines(rows + (note or _note_lines(character)))


def _note_lines(character: Character) -> list[Content]:
    return [text(line) for line in character.note.splitlines()]


class DuePane(Pane):
    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:
            event.prevent_default().stop()  # the next item has moved up under the pointer

    def show_due(self, first: Due | None, compact: bool) -> None:
        """Lists what wants an answer. A compact pane runs its items together, and hides when it has none.

        It may be cut short, so its title counts the items, and the one that Enter settles is `first`.
        """
        campaign = self._session.campaign
        due = sorted(enumerate(due_list(campaign)), key=lambda it: it[1] != first)
        awaited = sheets.awaited(campaign)
        items = [self._item(it, at) for at, it in due[:MOST_DUE]] + [message(it, Tone.DIM) for it in awaited]
        count = len(due) + len(awaited)
        self.set_title(text((f"Due ({count})" if count > 1 else "Due", Tone.STRONG)))
        self.display = bool(items) or not compact
        if self.display:
            self.show(partial(_listed, items or [text(("Nothing is due.", Tone.DIM))], compact))

    def _item(self, item: Due, at: int) -> Content:
        words = message(sheets.due(item, self._session.campaign), Tone.ALARM if item.now else Tone.ACCENT)
        drawn = clickable(words, f"screen.due({at})")
        return live_text.marked(drawn, self._session.reading) if item.owed in live_text.OWN_WORDS else drawn


class PartyPane(Pane):
    def on_mount(self) -> None:
        self.set_title(text(("Party", Tone.STRONG)))

    def show_party(self, compact: bool) -> None:
        """Lists running timers and supplies. It is hidden in a fight, and for a table that has none."""
        campaign = self._session.campaign
        items = []
        if campaign.fight is None:
            running = (f"{it.name}: {clock.span(it.minutes)} left" for it in campaign.timers if it.minutes)
            items += [clickable(message(it), "screen.key('timer')") for it in running]
            items += [clickable(message(it), "screen.key('supplies')") for it in supplies.in_store(campaign)]
        self.display = bool(items)
        if items:
            self.show(partial(_listed, items, compact))


def _listed(items: list[Content], compact: bool, width: int) -> Content:
    return lines(flowed(items, width, " · ") if compact else items)


class LogPane(Pane):
    def on_mount(self) -> None:
        self.set_title(text(("Log", Tone.STRONG)))
        self.watch(self.screen, "revision", self._update)

    def on_resize(self) -> None:
        self.styles.opacity = 1 if self.size.height else 0  # a heading alone would be noise
        self._update()

    def _update(self) -> None:
        if not self.display:  # showing a hidden pane would lay the screen out at every key
            return
        told: list[LogLine] = []
        with suppress(Refusal):  # the store sets a damaged history aside, and says so
            story = narration.lines(self._session.campaign, self._session.recent.story())
            told = list(islice(story, self.size.height))
        self.show(lambda width: lines(islice(_rows(told, width), self.size.height)))


def _rows(told: list[LogLine], width: int) -> Iterator[Content]:
    heading = None
    for line in told:
        if line.heading != heading:
            heading = line.heading
            yield text((heading, Tone.DIM))
        yield _told(line.sentence, line.entries, width)


@lru_cache(maxsize=256)
def _told(sentence: Sentence, entries: tuple[int, ...], width: int) -> Content:
    return hanging(
        " ", clickable(paint.sentence(sentence), f"screen.fix({', '.join(map(str, entries))})"), width
    )
