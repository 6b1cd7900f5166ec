"""The program's entry. Only the screens import Textual, and only when they are asked for."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import NoReturn

from emberwatch import __version__
from emberwatch.commands import action
from emberwatch.commands.registry import COMMANDS
from emberwatch.model import notation
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import printable
from emberwatch.reports import log, show, words
from emberwatch.reports.players import recap
from emberwatch.storage import crash_log, save_files
from emberwatch.storage.disk import files
from emberwatch.storage.document import Document
from emberwatch.store import Store

EXAMPLES = """examples:
  emberwatch                          reopen the last campaign, or pick an example
  emberwatch new ridge.toml
  emberwatch do ridge.toml "add Mara CON=d12 PRE=d8 vitals=1,2,2,2,2" "damage Mara 7"
  emberwatch play ridge.toml          then ? lists the keys and rules
  emberwatch show ridge.toml --json
  emberwatch log ridge.toml --markdown --evening > recap.md
"""


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    call = _parser().parse_args(argv)
    try:
        call.run(call)
    except Refusal as refusal:
        _warn([str(refusal)])
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as bug:
        _warn([crash_log.report(bug)])
        return 1
    return 0


def _play(call: argparse.Namespace) -> None:
    _need_terminal()
    from emberwatch.ui.launch import play

    _warn(play(call.save))


def _watch(call: argparse.Namespace) -> None:
    path = files.locate(call.save)
    document = save_files.load(path)
    _need_terminal()
    from emberwatch.ui.launch import watch

    watch(path, document)


def _new(call: argparse.Namespace) -> None:
    path = files.locate(call.save)
    kept = save_files.begin(path, Document.of(Campaign(notation.title(call.name or path.stem))))
    _warn([f"The history of an earlier save of that name is kept as {kept}."] if kept else [])
    _say([f"Created {call.save}. Open it with emberwatch play, and press + to add the first character."])


def _do(call: argparse.Namespace) -> None:
    lines = [line for given in call.commands for line in (_standard_input() if given == "-" else [given])]
    batch = []
    for place, line in enumerate(lines, start=1):
        with action.in_batch(place, len(lines), line):
            batch.append(action.parse(line))
    with closing(_opened(call.save)) as store:
        try:
            events = store.dispatch(*batch)
        finally:
            _warn(store.take_notices())
        if store.trouble:
            store.abandon()
            raise Refusal(f"Not saved, so nothing changed. {store.trouble}")
    try:
        _say(map(words.sentence, events))
    except Refusal as refusal:  # not a failure, lest a script run the commands twice
        _warn([f"Done and saved. {refusal}"])


def _show(call: argparse.Namespace) -> None:
    document = save_files.load(files.locate(call.save))
    _warn(document.notices)
    if call.json:
        _say(json.dumps(show.as_data(document.campaign), ensure_ascii=False, indent=2).split("\n"))
    else:
        _say(show.as_text(document.campaign))


def _log(call: argparse.Namespace) -> None:
    with closing(_opened(call.save)) as store:
        if call.markdown:
            _say(recap.markdown(store.campaign, store.timeline.story(), call.evening))
        else:
            entries, standing = store.timeline.everything()
            shown = entries[log.evening_start(entries) if call.evening else 0 :]
            _say(log.as_text([entry for entry in shown if call.all or entry.id in standing], standing))


def _recover(call: argparse.Namespace) -> None:
    kept = save_files.recover(files.locate(call.save))
    _say(
        [f"Rebuilt {call.save} from its history." + (f" The damaged file is kept as {kept}." if kept else "")]
    )


def _opened(save: str) -> Store:
    store = Store(save)
    _warn(store.take_notices())
    if store.trouble:
        store.close()
        raise store.trouble
    return store


def _standard_input() -> list[str]:
    text = sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape")
    return [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal. In a script, use emberwatch do or emberwatch show.")


def _say(lines: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(f"{printable(line)}\n" for line in lines)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or leaving would flush it again
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has simply seen enough
            raise Refusal(f"Cannot write the output: {error.strerror}.") from None


def _warn(lines: Iterable[str]) -> None:
    sys.stderr.writelines(f"{printable(line)}\n" for line in lines)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _parser() -> argparse.ArgumentParser:
    raw = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="emberwatch",
        description="A party tracker for the referee of a tabletop RPG.",
        epilog=EXAMPLES,
        formatter_class=raw,
    )
    parser.add_argument("--version", action="version", version=f"emberwatch {__version__}")
    parser.set_defaults(run=_play, save=None)
    calls = parser.add_subparsers(title="calls", metavar="CALL")

    def call(name: str, run: object, text: str) -> argparse.ArgumentParser:
        sub = calls.add_parser(name, help=text, description=text, formatter_class=raw)
        sub.add_argument("save", metavar="SAVE", help="the campaign's TOML file")
        sub.set_defaults(run=run)
        return sub

    call("play", _play, "open a save on the referee's screen")
    call("new", _new, "create an empty campaign").add_argument(
        "--name", help="its title; otherwise the file's name"
    )
    do = call("do", _do, "run commands, all or none")
    do.add_argument(
        "commands", metavar="COMMAND", nargs="+", help="one command, or - to read them from standard input"
    )
    do.epilog = "commands:\n" + "\n".join(f"  {command.usage}" for command in COMMANDS.values())
    call("show", _show, "print the party").add_argument("--json", action="store_true", help="as JSON")
    history = call("log", _log, "print the history, or a recap for the players")
    history.add_argument(
        "--markdown", action="store_true", help="a recap by day that is safe to hand to players"
    )
    history.add_argument("--evening", action="store_true", help="only the last evening of play")
    history.add_argument("--all", action="store_true", help="also what was undone")
    call("watch", _watch, "the players' read-only screen, live")
    call("recover", _recover, "rebuild a damaged or deleted save from its history")
    return parser
