"""A saved table whose players have phones."""

from itertools import count

import pytest

from emberwatch.commands import player_actions
from emberwatch.model.refusal import Refusal
from emberwatch.reports import log
from emberwatch.reports.players import own_view
from tests.playing import MARA, TAM, SavedTable

_ids = count(1)


def tap(store, who, words, id_=None):
    """`commit 1 Ward` fills in a form's action, amount and name. `-` leaves the amount out."""
    fields = dict(zip(("action", "amount", "name"), words.split(" ", 2), strict=False))
    return store.tap(who, id_ or f"tap-{next(_ids)}", player_actions.read(fields))


class PhoneTable(SavedTable):
    def __init__(self, path, *scripts):
        super().__init__(path, *(() if path.exists() else (MARA, TAM)), *scripts)

    def tap(self, words, who="Mara", id_=None):
        tap(self.store, who, words, id_)
        return self

    def turned_away(self, words, who="Mara"):
        before = self.campaign
        with pytest.raises(Refusal) as refused:
            self.tap(words, who)
        assert self.campaign == before
        return str(refused.value)

    def phone(self, who="Mara"):
        return own_view.view(self.campaign, who)

    def answers(self, who="Mara"):
        return [it.answer for it in self.phone(who).sent]

    @property
    def due(self):
        return [it.partition(" (request")[0] for it in self.shown["due"]]

    @property
    def log(self):
        return "\n".join(log.as_text(self.store.timeline.log_forwards()))
