"""Who may see the pages: a link for the table, with a short code for a TV, and one for each player."""

import secrets
import string
from contextlib import closing

from emberwatch.dispatch import Store
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.storage.migrations.links import holder_ids
from emberwatch.web.link_file import LinkFile, SavedLinks

TOKEN_LETTERS, TOKEN_LENGTH = string.ascii_letters + string.digits, 22  # 130 bits
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6  # none that looks like another


class NoSuchLink(Exception):
    """A link that never existed, was revoked, or has no player just now. A client is not told which."""


def players(campaign: Campaign) -> list[Character]:
    """Returns the characters whose links work."""
    return [each for each in campaign.characters if not each.is_foe and not each.hidden]


class Links:
    """The links of one campaign. A name here is a party member's real one, and None stands for the table."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = LinkFile(store.path)
        try:
            saved = self._file.read()
            self._saved = saved if saved and self._is_of_this_history(saved) else self._all_new()
            if self._saved.players:
                then = store.timeline.campaign_at(self._saved.entry)
                holders = holder_ids(self._saved.players, then, store.timeline.entry)
                self._saved = self._saved.but(holders=holders, players={})
        except BaseException:
            self._file.close()
            raise
        self._position = store.position
        self._tokens: dict[str, str] = {}  # those that work, by name
        self._campaign: Campaign | None = None  # which those were worked out for

    @property
    def code(self) -> str:
        self.catch_up()
        return self._saved.code

    @property
    def last_address(self) -> tuple[str, int]:
        return self._saved.host, self._saved.port

    def remember_address(self, host: str, port: int) -> None:
        self._adopt(self._saved.but(host=host, port=port))

    def token_of(self, name: str | None) -> str:
        self.catch_up()
        if name is not None and name not in self._tokens:
            self._make_the_missing()
        return self._saved.table if name is None else self._tokens[name]

    def name_for(self, token: str) -> str | None:
        self.catch_up()
        if _same(token, self._saved.table):
            return None
        for name, known in self._tokens.items():
            if _same(token, known):
                return name
        raise NoSuchLink

    def is_code(self, typed: str) -> bool:
        return _same("".join(filter(str.isalnum, typed)).upper(), self.code)

    def revoke(self, name: str | None) -> None:
        token = self.token_of(name)
        if name is None:
            new = self._all_new()
            self._adopt(self._saved.but(table=new.table, code=new.code))
        else:
            self._adopt(self._saved.but(holders={k: v for k, v in self._saved.holders.items() if k != token}))

    def revoke_all(self) -> None:
        self._adopt(self._all_new().but(host=self._saved.host, port=self._saved.port))

    def catch_up(self) -> None:
        """Works out which links work now, and follows the game to another file."""
        store, timeline = self._store, self._store.timeline
        if store.path != self._file.save:
            self._move()
        if store.campaign is self._campaign and store.position == self._position:
            return
        was_changed_outside = store.position.outside_changes != self._position.outside_changes
        if was_changed_outside and self._saved.entry and not self._is_of_this_history(self._saved):
            self.revoke_all()
        if timeline.head not in timeline.pending:  # an entry that is not yet written may be replaced
            played_at = timeline.entry(timeline.head).played_at
            self._saved = self._saved.but(entry=timeline.head, played_at=played_at)
        playing = {each.id: each.name for each in players(store.campaign)}
        self._tokens = {playing[id_]: token for token, id_ in self._saved.holders.items() if id_ in playing}
        self._campaign, self._position = store.campaign, store.position

    def save(self) -> None:
        self.catch_up()
        self._file.write(self._saved)

    def close(self) -> None:
        self._file.close()

    def _make_the_missing(self) -> None:
        missing = [each.id for each in players(self._store.campaign) if each.name not in self._tokens]
        made = {_random(TOKEN_LETTERS, TOKEN_LENGTH): id_ for id_ in missing}
        self._adopt(self._saved.but(holders=self._saved.holders | made))
        self.catch_up()

    def _adopt(self, saved: SavedLinks) -> None:
        """Adopts these links and writes them. They hold even if the write fails."""
        self._saved, self._campaign = saved, None
        self._file.write(saved)

    def _move(self) -> None:
        old, self._file = self._file, LinkFile(self._store.path)
        with closing(old):
            self._file.write(self._saved)
            old.remove()

    def _all_new(self) -> SavedLinks:
        timeline = self._store.timeline
        entry = timeline.base.head
        played_at = timeline.entry(entry).played_at if entry else 0.0
        return SavedLinks(
            _random(TOKEN_LETTERS, TOKEN_LENGTH), _random(CODE_LETTERS, CODE_LENGTH), entry, played_at
        )

    def _is_of_this_history(self, saved: SavedLinks) -> bool:
        timeline = self._store.timeline
        return (
            0 < saved.entry <= timeline.base.last and timeline.entry(saved.entry).played_at == saved.played_at
        )


def _random(letters: str, length: int) -> str:
    return "".join(secrets.choice(letters) for _ in range(length))


def _same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)
