"""What the server answers.

GET  /                       the form for the TV's code, on the local network only
POST /                       `code`: on to the table's page
GET  /static/FILE
GET  /TOKEN                  the whole page, for the table or for a player
GET  /TOKEN/view?seen=V      waits until the view is not version V, and gives it with X-Version and
                             X-Time; else 204
POST /TOKEN/act              a form of `tap`, which is its id, and the fields of `commands/player_actions.py`:
                             204 once it is on disk, now or before. With a sentence for the player: 202 if it
                             is taken but cannot be saved yet, and 422 if it is refused

A link that does not work gets 404, and a client that is too quick 429, and a bug 503.
"""

import mimetypes
import time
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from emberwatch.commands import player_actions
from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.web import limits, pages, proxy
from emberwatch.web.feed import Feed
from emberwatch.web.guard import address_of
from emberwatch.web.limits import Throttle
from emberwatch.web.links import Links, NoSuchLink
from emberwatch.web.visitors import Visitors

NO_SUCH_LINK = "This link does not work just now. Try again later, or ask the referee."
NO_CODE_HERE = "Open the link that the referee gave you. The code works only on their own network."
NOT_NOW = "The game cannot be shown just now."
NOT_SAVED = "That is not saved yet. Tell the referee, and do not send it again."

# Windows' registry may say otherwise, and a browser would then refuse the file.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class Routes:
    def __init__(
        self, store: Store, links: Links, feed: Feed, visitors: Visitors, requests: Throttle
    ) -> None:
        self._store, self._links, self._feed, self._visitors = store, links, feed, visitors
        self._requests = requests
        self._guesses, self._all_guesses = Throttle(limits.GUESSES), Throttle(limits.ALL_GUESSES)
        self._taps = Throttle(limits.TAPS)

    def app(self) -> Starlette:
        app = Starlette(
            routes=[
                Route("/{token}/view", self._view),
                Route("/{token}/act", self._act, methods=["POST"]),
                Route("/", self._code_form),
                Route("/", self._try_code, methods=["POST"]),
                Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
                Route("/{token}", self._page),
            ],
            exception_handlers={
                404: _no_such_link,
                NoSuchLink: _no_such_link,
                Refusal: _not_now,  # its sentence is for the referee, and may name anyone
                ClientDisconnect: _not_now,
                Exception: _not_now,
            },
        )
        app.router.redirect_slashes = False
        return app

    async def _code_form(self, request: Request) -> Response:
        return _no_code_here() if proxy.is_from_afar(request) else HTMLResponse(pages.code_form())

    async def _try_code(self, request: Request) -> Response:
        if proxy.is_from_afar(request):  # six letters are too few for the whole internet to guess at
            return _no_code_here()
        typed, address = str((await _form(request)).get("code", "")), address_of(request)
        if not (self._guesses.admits(address) and self._all_guesses.admits()):
            return HTMLResponse(pages.code_form("That is too many tries. Wait a minute.", typed), 429)
        if not self._links.is_code(typed):
            return HTMLResponse(pages.code_form("That is not the code.", typed), 403)
        self._guesses.refund(address)
        self._all_guesses.refund()
        return RedirectResponse(f"/{self._links.token_of(None)}", 303)

    async def _page(self, request: Request) -> Response:
        token, name = self._admit(request)
        view = self._feed.view(token)
        page = pages.page(view.html, view.version, time.time(), f"/{token}", is_player=name is not None)
        return HTMLResponse(page)

    async def _view(self, request: Request) -> Response:
        token, _ = self._admit(request)
        seen = request.query_params.get("seen", "")
        was_current = self._feed.view(token).version == seen
        if (view := await self._feed.next_view(token, seen)) is None:
            return Response(status_code=204)
        if was_current:  # so the pace was the referee's, and not the client's
            self._requests.refund(address_of(request))
        return HTMLResponse(view.html, headers={"x-version": view.version, "x-time": str(time.time())})

    async def _act(self, request: Request) -> Response:
        token, name = self._admit(request)
        if name is None:
            return PlainTextResponse("This link only watches.", 403)
        if not self._taps.admits(token):
            return PlainTextResponse("That is too many taps. Wait a moment.", 429)
        form = await _form(request)
        # Whose link it is may have changed while the form arrived, here or in the save.
        self._store.poll()
        name = self._links.name_for(token)
        assert name is not None
        tap = str(form.get("tap", ""))
        try:
            self._store.tap(name, tap, player_actions.read(form))
        except Refusal as refusal:  # both give only sentences that are meant for the player
            return PlainTextResponse(str(refusal), 422)
        if tap in self._store.unsaved_taps:
            return PlainTextResponse(NOT_SAVED, 202)
        return Response(status_code=204)

    def _admit(self, request: Request) -> tuple[str, str | None]:
        """Returns the link's token, and whose it is."""
        token = request.path_params["token"]
        name = self._links.name_for(token)
        self._visitors.note(token, address_of(request))
        return token, name


async def _form(request: Request) -> FormData:
    too_large = HTTPException(413, "That request is too large.", {"connection": "close"})
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_large
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limits.BODY_BYTES:
            raise too_large
    try:
        return FormData([*parse_qsl(body.decode(), errors="strict", max_num_fields=limits.FORM_FIELDS)])
    except ValueError:
        raise HTTPException(400, "That form cannot be read.") from None


def _no_code_here() -> Response:
    return HTMLResponse(pages.refusal(NO_CODE_HERE, offers_code=False), 403)


async def _no_such_link(request: Request, error: Exception) -> Response:
    return HTMLResponse(pages.refusal(NO_SUCH_LINK, offers_code=not proxy.is_from_afar(request)), 404)


async def _not_now(request: Request, error: Exception) -> Response:
    return PlainTextResponse(NOT_NOW, 503)
