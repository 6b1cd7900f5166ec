"""`emberwatch serve`: serves the players' pages with no screen."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing

from emberwatch.cli import players, saves, streams
from emberwatch.dispatch import Store
from emberwatch.dispatch.last_resort import keep_unsaved_play
from emberwatch.model.refusal import Refusal
from emberwatch.notation.public_url import public_url
from emberwatch.storage import settings

HELP = "the players' pages, for phones and a TV on this network"
LAST_PORT = 65535


def add_arguments(parser: ArgumentParser) -> None:
    saves.add_optional_argument(parser)
    parser.add_argument("--host", metavar="ADDRESS", help="listen here; otherwise on this computer's Wi-Fi")
    parser.add_argument("--port", metavar="N", type=_port, help="otherwise the last one used, if it is free")
    parser.add_argument("--new-links", action="store_true", help="revoke every link and the TV's code first")
    parser.add_argument(
        "--public-url", metavar="URL", help="the https address of your tunnel or proxy, or none"
    )


def run(call: Namespace) -> None:
    url = _url_in_settings() if call.public_url is None else public_url(call.public_url)
    path = saves.named_or_last(call.save)
    with players.redact_load_errors(path):
        store = Store(path)
    with closing(store):
        streams.warn(store.take_notices(in_public=True))
        if store.trouble:
            raise store.trouble
        from emberwatch.cli.serving import serve

        try:
            serve(store, call.host, call.port, call.new_links, url)
        finally:
            parting = keep_unsaved_play(store)
            streams.warn(store.take_notices(in_public=True))
            if parting:
                raise Refusal(" ".join(parting))


def _url_in_settings() -> str:
    chosen = settings.load()
    streams.warn(chosen.problems)
    return chosen.public_url


def _port(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) <= 5 and int(typed) <= LAST_PORT):
        raise ArgumentTypeError(f"a port is a number up to {LAST_PORT}, such as 8421")
    return int(typed)
