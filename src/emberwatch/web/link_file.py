"""Where a campaign's links are kept: away from the save, which is synced and passed round."""

from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from emberwatch.model.refusal import Refusal
from emberwatch.model.value import Value
from emberwatch.storage.disk import files, paths
from emberwatch.storage.migrations.links import NamedHolder


class SavedLinks(Value, frozen=True):
    table: str  # its token
    code: str  # which a TV trades for that token
    entry: int  # of the history that they were made for
    played_at: float  # tells that entry from another campaign's
    holders: dict[str, str] = {}  # the id of each token's character  # noqa: RUF012 (msgspec copies it)
    players: dict[str, NamedHolder] = {}  # as format 2 had them  # noqa: RUF012
    host: str = ""
    port: int = 0


class LinkFile:
    """The file of links, locked until it is closed, so that no other Emberwatch serves a revoked link."""

    def __init__(self, save: Path) -> None:
        self.save = save
        self.path = paths.links(save)
        with files.trying_to("write", self.path):
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._holding = ExitStack()
        try:
            self._holding.enter_context(files.Lock(self.path).held(0))
        except files.Busy:
            raise Refusal(
                "Another Emberwatch is already sharing this campaign. Stop that one first."
            ) from None

    def read(self) -> SavedLinks | None:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.json.decode(files.read(self.path) or b"", type=SavedLinks)
        return None

    def write(self, saved: SavedLinks) -> None:
        with files.trying_to("write", self.path):
            self.path.touch(0o600)
            self.path.chmod(0o600)  # which its replacement takes over
        files.replace(self.path, msgspec.json.encode(saved))

    def remove(self) -> None:
        with files.trying_to("remove", self.path):
            self.path.unlink(missing_ok=True)

    def close(self) -> None:
        self._holding.close()
