"""Makes a name or a command harmless when it is typed with no prompt open.

A key must act at once, and `w` cannot know that `ren` will follow. So keys act, and Enter takes them back.
Only quitting and the players' pages wait to see. A word that arrives whole, in a burst, never acts at all.
"""

from functools import partial

from textual import events
from textual.timer import Timer

from emberwatch.ui.screens import search
from emberwatch.ui.screens.main import MainScreen
from emberwatch.ui.state import runs, stray_words
from emberwatch.ui.state.stray_words import Spelling, StrayWords


class StrayTyping:
    def __init__(self, screen: MainScreen) -> None:
        self._screen, self._session = screen, screen.session
        self._words = StrayWords()
        self._quitting: Timer | None = None

    def note_click(self, event: events.MouseDown) -> None:
        self._words.note_key(None, event.time, self._screen.is_at_rest)
        self._stop_quitting()
        self._hold_pages()

    def takes(self, event: events.Key) -> bool:
        """Notes a key that is about to act, and returns whether it must not."""
        app, at_rest, is_enter = self._screen.app, self._screen.is_at_rest, event.key == "enter"
        letter = event.character if event.is_printable else None
        self._words.note_key("" if is_enter else letter, event.time, at_rest)
        if self._stop_quitting() and (is_enter or not self._words.spellings):
            self._quit()
            return True
        if not self._words.spellings:
            self._hold_pages()  # lets go of any real keys before this one
        if at_rest and letter and letter.isalpha():
            self._words.begin(letter, self._session.here, self._session.campaign)
        word = self._word_ended_by("" if is_enter else app.line_typed_ahead())
        if word and not is_enter:
            app.drop_line_typed_ahead()
        if word:
            self._recover(word)
        if word or is_enter:
            self._words.spellings = []
        self._hold_pages()
        if at_rest and self._words.spellings and letter == self._session.keymap.key("quit"):
            self._quitting = self._screen.set_timer(stray_words.PAUSE, self._quit)
            return True
        return word is not None

    def _word_ended_by(self, letters: str | None) -> Spelling | None:
        """Returns the word, or the whole command, that these letters and Enter would end."""
        if letters is None:
            return None
        for it in (spelling.plus(letters) for spelling in self._words.spellings):
            if it.is_a_whole_word or (it.commands and self._session.would_run(it.typed)):
                return it
        return None

    def _recover(self, word: Spelling) -> None:
        """Takes back what the word's keys did, and then selects its bearer or opens the search on it."""
        session, typed = self._session, word.typed.strip()
        self._screen.close_all()
        with session.guarded():
            session.go_back_to(word.before)
            session.say("")
            if character := stray_words.called(typed, session.campaign):
                session.select_only(character.name)
            else:
                self._screen.call_later(self._screen.run, partial(search.find, self._screen, typed))

    def _hold_pages(self) -> None:
        """Keeps the players' pages as they are while a word may be under way, and otherwise lets them go.

        A command needs three letters, or real keys such as `u` and `n` would reach the players late.
        """
        if sharing := self._session.sharing:
            spellings = self._words.spellings
            if any(len(it.typed) > (1 if it.names else 2) for it in spellings):
                sharing.hold(stray_words.PAUSE)
            elif any(it.names for it in spellings):
                sharing.hold(runs.PAUSE)
            else:
                sharing.release()

    def _quit(self) -> None:
        self._quitting = None
        self._screen.action_key("quit")

    def _stop_quitting(self) -> bool:
        """Returns whether a quit was waiting."""
        timer, self._quitting = self._quitting, None
        if timer:
            timer.stop()
        return timer is not None
