"""What the referee's app and the players' have in common: the look, ordered input and a clean exit."""

import gc
from collections.abc import Sequence
from pathlib import Path

from textual.filter import LineFilter, NoColor

from emberwatch.storage.settings import Settings
from emberwatch.ui.base import clipboard, internals, signals
from emberwatch.ui.base.input_gate import GatedApp
from emberwatch.ui.base.theme import THEMES, AsciiOnly

POLL = 0.4  # seconds between looks for outside changes


class TerminalApp(GatedApp, internals.CrashKeepingApp, inherit_bindings=False):
    TITLE = "Emberwatch"
    CSS_PATH = Path(__file__).parents[1] / "emberwatch.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, settings: Settings) -> None:
        internals.wrap_parser()
        super().__init__()
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        # Assigning the theme would have the whole stylesheet parsed a second time before the first frame.
        self.set_reactive(TerminalApp.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        # Every colour is our own, so Textual's usual filter would have none to convert.
        self._line_filters: list[LineFilter] = []
        if self.no_color:
            self._line_filters.append(NoColor())
        if settings.ascii:
            self._line_filters.append(AsciiOnly())

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def copy_to_clipboard(self, text: str) -> None:
        """Copies through the terminal, which works over SSH, and through the system, as tmux needs."""
        super().copy_to_clipboard(text)
        clipboard.put(text)
        self.refresh()  # the system's tool may have written a complaint over the screen

    def on_mount(self) -> None:
        if not self.is_headless:
            signals.on_hangup(self.exit)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # so that no collection pauses a key to look through all that start-up made
            gc.enable()

    def on_unmount(self) -> None:
        if not self.is_headless:
            signals.ignore_signals()
