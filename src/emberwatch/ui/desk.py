"""The main mode: a selection, marks and a number, waiting for a key that acts on them."""

import os
from collections.abc import Callable

from emberwatch.commands import action
from emberwatch.commands.language import syntax
from emberwatch.commands.language.context import Request
from emberwatch.commands.language.spec import Key, Param
from emberwatch.commands.registry import KEYS
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.store import Store
from emberwatch.ui import footer, paint
from emberwatch.ui.lines import Line, clip, joined
from emberwatch.ui.modes.mode import ARROWS, Mode, moved

IN_A_NUMBER = ".,+-*/"  # after a digit these are typed, and not keys


class Desk(Mode):
    shows_news = True

    def __init__(self, store: Store, act: Callable[["Desk", Key | None, str | None], None]) -> None:
        self.store = store
        self._act = act
        self.place = 0
        self.marks: set[str] = set()
        self.number = ""
        self.last_amount: tuple[Key, str] | None = None
        self.last_time = "phase"
        self.let_go = False  # the referee has quit, knowing of any unsaved play
        self.changes = 0  # how often the store has spoken
        self._seen = store.campaign
        store.subscribe(self._follow)

    @property
    def campaign(self) -> Campaign:
        return self.store.campaign

    @property
    def selected(self) -> Character | None:
        return self.campaign.characters[self.place] if self.campaign.characters else None

    @property
    def targets(self) -> list[Character]:
        if self.marks:
            return [each for each in self.campaign.characters if each.name in self.marks]
        return [self.selected] if self.selected else []

    def select(self, name: str) -> None:
        self.place = names(self.campaign.characters).index(name)

    def move(self, by: int) -> None:
        self.place = moved(self.place, by, len(self.campaign.characters))

    def mark(self) -> None:
        self.marks ^= {self.selected.name} if self.selected else set()

    def press(self, key: str) -> None:
        if key in "0123456789" or (self.number and key in IN_A_NUMBER):
            self.number += key
            return
        number, self.number = self.number, ""
        if key == "backspace":
            self.number = number[:-1]
        elif key == "escape":
            self.marks = set()
        elif key in ARROWS:
            self.move(ARROWS[key])
        elif key in ("ctrl+c", "ctrl+q"):
            self._act(self, KEYS["quit"], None)
        elif (bound := self.stage.keymap.get(key)) or key == "enter":
            self._act(self, bound, number or None)
        else:
            raise Refusal(f"{key} does nothing here. {self.stage.keymap.label('help')} lists the keys.")

    def do(self, *lines: str) -> tuple[Event, ...]:
        """Runs commands, and says what they did."""
        events = self.store.dispatch(*map(action.parse, lines))
        self.stage.say(_news(events))
        self.tell_notices()
        return events

    def preview(self, line: str) -> Request:
        return self.store.preview(action.parse(line))

    def checked(self, param: Param[object], text: str) -> str:
        """The text, once the reader that its command will use has accepted it."""
        param.read(self.store.context(), text)
        return text

    def poll(self) -> bool:
        head, unsaved = self.store.timeline.head, self.store.has_unsaved_play
        if not self.store.poll():
            return False
        timeline = self.store.timeline
        if unsaved and not self.store.trouble:
            self.stage.say([("All is saved again.", "")])
        elif timeline.head > head:
            self.stage.say([("Elsewhere: ", "accent"), *_news(timeline.entry(timeline.head).events)])
        elif timeline.head < head:
            self.stage.say([("Elsewhere: ", "accent"), ("a command was undone", "")])
        self.tell_notices()
        return True

    def tell_notices(self, *more: str) -> None:
        if notices := [*more, *self.store.take_notices()]:
            self.stage.complain(" ".join(notices))

    def pending(self) -> Line:
        if not (targets := self.targets):
            return []
        whom = clip([(", ".join(names(targets[:20])), "key" if self.marks else "bold")], 32)
        return [(f"{self.number} " * bool(self.number), "key"), ("→ ", "accent"), *whom]

    def detail(self) -> Line:
        """The cause of a failed save, or else more about the selected character, or else the legend."""
        if self.store.trouble:
            folder = f"{self.store.path.parent}{os.sep}"  # left off, so that the cause fits the line
            return [(str(self.store.trouble).replace(folder, "", 1), "danger")]
        if (selected := self.selected) is None:
            return []
        # A crowded roster gives a foe one line, with no room for its Abilities.
        dice = paint.abilities(selected.health) if selected.is_foe and selected.health else []
        note = [(selected.note, "dim italic")] * bool(selected.note)
        if more := joined([dice, paint.extras(selected, brief=False), note]):
            return more
        return paint.legend(selected.has(Sheet.HEALTH), selected.has(Sheet.VITALITY))

    def keys(self) -> list[tuple[str, str]]:
        campaign, label = self.campaign, self.stage.keymap.label
        usable = footer.usable(campaign, self.targets)
        keys = [
            (label(key.name), "end" if key.name == "fight" and campaign.fight else key.footer)
            for key in usable
        ]
        if self.last_amount:
            key, amount = self.last_amount
            keys.insert(0, (label("repeat"), f"{key.footer or key.help.lower()} {syntax.unquote(amount)}"))
        return [*keys, (label("help"), "help")]

    def _follow(self) -> None:
        """Keeps the selection on the same character, until a new turn takes it (G1)."""
        before, now = self._seen, self.store.campaign
        self._seen = now
        self.changes += 1
        if now.clock != before.clock:
            self.last_amount = None
        self.marks.intersection_update(now.named)
        was = before.characters[self.place].name if before.characters else None
        if now.fight and _turn(now) != _turn(before):
            self.select(now.fight.turn)
            self.marks = set()  # or the next key would pass over them
        elif was in now.named:
            self.select(was)
        else:
            self.move(0)


def _news(events: tuple[Event, ...]) -> Line:
    return joined(map(paint.event, paint.newsworthy(events)[:12]))


def _turn(campaign: Campaign) -> tuple[int, str] | None:
    return (campaign.fight.round, campaign.fight.turn) if campaign.fight else None


def whom(characters: list[Character]) -> str:
    return syntax.quote_names(names(characters))


def spoken(characters: list[Character]) -> str:
    return listed(names(characters), "and", most=4)
