"""The referee's app: which campaign is open, and the keys that work on every screen."""

from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import TextArea

from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.storage import recent_saves, settings
from emberwatch.storage.disk import paths
from emberwatch.ui.base import key_names
from emberwatch.ui.base.terminal_app import TerminalApp
from emberwatch.ui.prompts import campaigns
from emberwatch.ui.screens.keys import KEYS
from emberwatch.ui.screens.main import MainScreen
from emberwatch.ui.screens.stray_typing import StrayTyping
from emberwatch.ui.screens.welcome import Welcome
from emberwatch.ui.state.keymap import Keymap
from emberwatch.ui.state.session import News, Session
from emberwatch.ui.widgets.session_screen import SessionScreen


class SessionChanged(Message):
    """The open screens may be out of date."""


class RefereeApp(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(KEYS["take_back"].default, "take_back", priority=True, id="take_back")
    ]

    def __init__(self, save: str | None) -> None:
        chosen = settings.load()
        super().__init__(chosen)
        self._keys = Keymap(KEYS, chosen.keys)
        self._problems = chosen.problems + [f"{paths.settings()}: {it}" for it in self._keys.problems]
        self.session: Session | None = None
        self._main: MainScreen | None = None
        self._typing: StrayTyping | None = None
        self._first_store = campaigns.store_at(save) if save else self._last_store()

    def on_mount(self) -> None:
        self.set_keymap({name: key_names.for_binding(key) for name, key in self._keys.own.items()})
        if self._first_store:
            self.push_screen(self._main_screen(self._first_store))
        else:
            self.push_screen(Welcome(" ".join(self._problems)))

    @on(SessionChanged)
    def _update_screens(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, SessionScreen):
                screen.sync()

    @on(campaigns.CampaignOpened)
    async def _switch_campaign(self, opened: campaigns.CampaignOpened) -> None:
        before, was_shared = self.session, self.session and self.session.sharing
        if before:
            before.stop_sharing()  # the next campaign may be another table's
        await self.switch_screen(self._main_screen(opened.store))
        if before:
            before.store.close()
        if was_shared and self.session and not any(self.session.news):
            self.session.say(f"Sharing has stopped. {self._keys.key('share')} shares this campaign.")

    def on_unmount(self) -> None:
        if self.session:
            self.session.stop_sharing()

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        if (session := self.session) is None:
            return
        if session.news.is_trouble:  # it has been seen
            session.news = News()
            session.notify()
        assert self._main and self._typing
        if isinstance(event, events.MouseDown):
            self._typing.note_click(event)
        elif self._is_ignored_by_runs(event):
            return
        session.runs.note_key(event.time, session.here, self._main.is_at_rest)

    def takes_typed_key(self, event: events.Key) -> bool:
        if self.session and self._typing:
            with self.session.guarded():
                return self._typing.takes(event)
        return False

    def on_key(self, event: events.Key) -> None:
        """Notes a letter that no widget has taken and no binding will."""
        screen = self.screen
        if event.is_printable and isinstance(screen, SessionScreen) and not screen.is_bound(event.key):
            screen.session.runs.note_unknown_key()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disables taking back in a form that is being filled in slowly, and in a note, which has undo."""
        if action != "take_back":
            return True
        if self.session is None or not self._keys.key("take_back"):
            return False
        is_careful = self.screen.has_class("form") and not self.session.runs.is_unbroken
        return not (is_careful or isinstance(self.focused, TextArea))

    def action_take_back(self) -> None:
        """Closes whatever the last run of keys opened, and returns to just before it."""
        assert self.session and self._main
        self._main.close_all()
        with self.session.guarded():
            self.session.take_back_run()

    def action_next_theme(self) -> None:
        assert self.session
        themes = settings.THEMES
        self.theme = themes[(themes.index(self.theme) + 1) % len(themes)]
        settings.remember_theme(self.theme)
        self.session.say(f"The theme is {self.theme}.")

    def _is_ignored_by_runs(self, event: events.Key) -> bool:
        """Returns whether runs ignore this key.

        Esc, a reflex after a slip, must not count as a run of its own.
        """
        return event.key == "escape" or self._keys.key("take_back") in (event.key, event.character)

    def _last_store(self) -> Store | None:
        for last in recent_saves.read()[:1]:
            try:
                return campaigns.store_at(last)
            except Refusal as refusal:
                self._problems.insert(0, str(refusal))
        return None

    def _main_screen(self, store: Store) -> MainScreen:
        self.session = Session(store, self._keys, lambda: self.post_message(SessionChanged()))
        self.session.tell(News(), [] if isinstance(self.screen, Welcome) else self._problems)
        recent_saves.remember(store.path)
        self._main = MainScreen(self.session)
        self._typing = StrayTyping(self._main)
        return self._main
