"""One campaign as it is open on screen: the selection, marks, the number typed, and the latest news."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from emberwatch.commands import action
from emberwatch.commands.action import Action
from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import CommandResult
from emberwatch.dispatch import Position, Store
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event
from emberwatch.model.fight import Fight
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import Players
from emberwatch.model.value import names
from emberwatch.rules import identity
from emberwatch.rules.fights import grouping
from emberwatch.rules.players import answering
from emberwatch.rules.secrets import labels
from emberwatch.storage import crash_log
from emberwatch.storage.disk import paths
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.keymap import Keymap
from emberwatch.ui.state.mouse import Mouse
from emberwatch.ui.state.reading import Reading
from emberwatch.ui.state.recent import Recent
from emberwatch.ui.state.runs import Repeatable, Run, Runs
from emberwatch.ui.state.sections import sections_of

if TYPE_CHECKING:
    from emberwatch.web.sharing import Sharing


class News(NamedTuple):
    words: str = ""
    events: tuple[Event, ...] = ()
    is_trouble: bool = False
    refusal: Refusal | None = None  # that the words tell of


class Session:
    """The screen's own state. Change it through its methods, or call `notify` afterwards."""

    def __init__(self, store: Store, keymap: Keymap, on_change: Callable[[], object]) -> None:
        self.store, self.keymap = store, keymap
        self.recent, self.runs, self.mouse = Recent(store), Runs(), Mouse()
        self.reading = Reading(store)
        self._seen, self._marked = store.campaign, labels.marked(store.campaign)
        self.sections = sections_of(self._marked)
        self.selected_name = (
            store.campaign.fight.turn if store.campaign.fight else next(iter(self.order), None)
        )
        self.marks: set[str] = set()
        self.number = ""
        self.repeatable: Repeatable | None = None
        self.import_path = ""  # as last typed, to be offered again
        self.news = News()
        self.quit_confirmed = False  # the referee has quit, knowing of any unsaved play
        self.sharing: Sharing | None = None
        self.revision = 0  # counts changes, so that the screens draw each state once
        self._on_change = on_change
        self._unsubscribe = store.subscribe(self._store_changed)

    @property
    def campaign(self) -> Campaign:
        """Returns the campaign as the referee sees it, with a mark on every secret label."""
        return self._marked

    @property
    def order(self) -> list[str]:
        """Returns everyone's name, in the roster's order."""
        return [each.name for section in self.sections for each in section.members]

    @property
    def selected(self) -> Character | None:
        return self.campaign.named.get(self.selected_name or "")

    @property
    def targets(self) -> list[Character]:
        if self.marks:
            return [each for each in self.campaign.characters if each.name in self.marks]
        return [self.selected] if self.selected else []

    @property
    def is_shared(self) -> bool:
        """Returns whether this table has phones: here, through `serve`, or on an earlier evening."""
        in_use = self.sharing or self.campaign.requests or self.campaign.calls
        return bool(in_use) or os.path.lexists(paths.links(self.store.path))

    @property
    def can_call(self) -> bool:
        return self.is_shared and self.campaign.setup.players is not Players.WATCH

    @property
    def here(self) -> Run:
        """Returns how things stand, for `go_back_to`."""
        return Run(self.store.position, self.selected_name, frozenset(self.marks), self.repeatable)

    @property
    def has_run_undone_play(self) -> bool:
        """Returns whether the latest run of keys took back a step from before it."""
        _, undone = self.store.timeline.route_to(self.runs.latest.position.head)
        return bool(undone)

    def in_sight(self, keys: Iterable[Key]) -> list[Key]:
        is_shared, has_notes = self.is_shared, self.reading.is_in_use
        return [key for key in keys if (is_shared or not key.shared) and (has_notes or not key.with_notes)]

    def notify(self) -> None:
        self.revision += 1
        self._on_change()

    def select(self, name: str | None) -> None:
        if name in self.campaign.named:
            self.selected_name = name
        self.notify()

    def select_only(self, name: str) -> None:
        """Selects them and drops any marks, so that the next key goes to them."""
        self.marks = set()
        self.select(name)

    def move(self, by: int) -> None:
        if self.selected_name:
            self.select(_nearest(self.order, self.order.index(self.selected_name) + by))

    def toggle_mark(self) -> None:
        if self.selected_name:
            self.marks ^= {self.selected_name}
            self.notify()

    def toggle_group_marks(self) -> None:
        """Marks those still standing in the selection's group, among their like, or else in the party."""
        if selected := self.selected:
            party = self.campaign.party
            is_one_of_the_party = not selected.group and selected.name in names(party)
            fellows = party if is_one_of_the_party else grouping.fellows(self.campaign, selected)
            standing = {each.name for each in fellows if not each.is_out}
            self.marks = self.marks - set(names(fellows)) if standing <= self.marks else self.marks | standing
            self.notify()

    def take_number(self) -> str | None:
        number, self.number = self.number, ""
        return number or None

    def do(self, *calls: Call | Action) -> tuple[Event, ...]:
        """Runs commands, and says what they did."""
        events = self.store.dispatch(*map(self.action_of, calls))
        self.tell(News(events=events))
        return events

    def return_to(self, position: Position) -> None:
        self.tell(News(events=self.store.return_to(position)))

    def take_back_run(self) -> None:
        self.number = ""
        if (run := self.runs.pop()) is None:
            raise Refusal(f"No keys are left to take back. {self.keymap.key('undo')} undoes a step.")
        if events := self.go_back_to(run):
            self.tell(News(events=events))
        else:
            self.say("Those keys changed nothing. Press it again for the ones before.")

    def go_back_to(self, run: Run) -> tuple[Event, ...]:
        """Puts the game and the screen as they were before a run of keys, and returns what that undid."""
        events = self.store.return_to(run.position) if run.position != self.store.position else ()
        self.number, self.repeatable = "", run.repeatable
        self.marks = {name for name in run.marks if name in self.campaign.named}
        self.select(run.selected)
        return events

    def preview(self, call: Call | Action) -> CommandResult:
        return self.store.preview(self.action_of(call))

    def tried(self, call: Call) -> Call:
        """Returns the call, unless its command would refuse it."""
        self.preview(call)
        return call

    def would_run(self, line: str) -> bool:
        """Returns whether this is a whole command, which would not be refused."""
        try:
            self.preview(action.parse(line, self.campaign))
        except Refusal:
            return False
        return True

    def action_of(self, call: Call | Action) -> Action:
        return action.of(call, self.store.context()) if isinstance(call, Call) else call

    def say(self, words: str) -> None:
        self.tell(News(words))

    def complain(self, words: str, refusal: Refusal | None = None) -> None:
        self.news = News(words, is_trouble=True, refusal=refusal)
        self.notify()

    def tell(self, news: News, notices: Iterable[str] = ()) -> None:
        """Shows news, unless there is a notice about the files, which matters more."""
        if waiting := [*notices, *self.store.take_notices()]:
            news = News(" ".join(waiting), is_trouble=True)
        self.news = news
        self.notify()

    def poll(self) -> None:
        """Takes in what others have done, and retries a failed save."""
        head, unsaved = self.store.timeline.head, self.store.has_unsaved_play
        if not self.store.poll():
            return
        timeline, news = self.store.timeline, self.news
        if unsaved and not self.store.trouble:
            news = News("All is saved again.")
        elif timeline.head > head and self._latest_from_a_phone():
            pass  # `_store_changed` has told of it
        elif timeline.head > head:
            news = News("Elsewhere: ", timeline.entry(timeline.head).events)
        elif timeline.head < head:
            news = News("Elsewhere: a command was undone")
        self.tell(news)

    def detach(self) -> None:
        """Stops following the store, once the screen has closed."""
        self._unsubscribe()

    def stop_sharing(self) -> None:
        sharing, self.sharing = self.sharing, None
        if sharing:
            sharing.stop()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Shows any refusal or bug, and lets the game go on."""
        try:
            yield
        except Refusal as refusal:
            self.complain(str(refusal), refusal)
        except Exception as bug:
            self.complain(crash_log.report(bug))

    def _store_changed(self) -> None:
        """Keeps the selection on the same character, until a new turn takes it (G1)."""
        before, now = self._seen, self.store.campaign
        if now is before:
            return
        was_at = self.order.index(self.selected_name) if self.selected_name else 0
        self._seen, self._marked = now, labels.marked(now)
        self.sections = sections_of(self._marked)
        self.reading.follow(before, now)
        if now.requests != before.requests:
            self._tell_of_a_tap(before)
        self.marks = {it for name in self.marks if (it := identity.name_now(name, before, now))}
        if now.clock != before.clock:
            self.repeatable = None
        if now.fight and _is_a_new_turn(before.fight, now.fight):
            self.selected_name = now.fight.turn
            self.marks = set()  # or the next key would pass over them
        else:
            renamed = identity.name_now(self.selected_name or "", before, now)
            self.selected_name = renamed or _nearest(self.order, was_at)
        self.notify()  # a phone's tap comes through no key

    def _latest_from_a_phone(self) -> Entry | None:
        with suppress(Refusal):  # the store sets a damaged history aside, and says so
            entry = self.store.timeline.entry(self.store.timeline.head)
            return entry if entry.request else None
        return None

    def _tell_of_a_tap(self, before: Campaign) -> None:
        """Shows a player's step as news, unless a refusal is still to be read. A request has its own line."""
        if isinstance(self.news.refusal, answering.NoneWaiting) and answering.waiting(self.store.campaign):
            self.news = News()
        entry = self._latest_from_a_phone()
        is_a_step = entry and entry.request and not entry.request.is_waiting
        if entry and is_a_step and entry.request not in before.requests and not self.news.is_trouble:
            self.news = News(events=entry.events)


def _nearest(order: list[str], at: int) -> str | None:
    return order[max(0, min(len(order) - 1, at))] if order else None


def _is_a_new_turn(before: Fight | None, now: Fight) -> bool:
    """Returns whether a new turn has begun. A group's turn goes on when the first of them falls."""
    return before is None or before.round != now.round or set(before.acting).isdisjoint(now.acting)
