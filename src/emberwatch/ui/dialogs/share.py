"""Sharing the game with phones and a TV: the links, who has connected, and stopping."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size

from emberwatch.model.refusal import Refusal
from emberwatch.notation.public_url import public_url
from emberwatch.storage import settings
from emberwatch.ui.base import clipboard
from emberwatch.ui.base.terminal_app import POLL
from emberwatch.ui.base.text import NOTHING, joined, message, spread, text
from emberwatch.ui.base.theme import AsciiOnly, Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import ROW, Shortcut
from emberwatch.ui.drawing import qr_code
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_list import RowList
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import BOTTOM, SessionScreen
from emberwatch.web import addresses, links
from emberwatch.web.sharing import Sharing
from emberwatch.web.visitors import Presence

FRAMED_FROM = Size(70, 24)
LEAST_PANEL = 26  # columns beside the QR code
NO_NETWORK = "Only this computer can open the pages. Join the players' Wi-Fi, and press a."
ADDRESS_GONE = "This computer has left that network. Press a to choose another address."
NOBODY_YET = (
    "Nobody yet. Same Wi-Fi, and no VPN? Let Python through the firewall, or press a for another address."
)


class Share(Dialog):
    """The links and their QR codes. Players lean over it, so it covers the roster and uses aliases."""

    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("s", "stop", "stop"),
        Shortcut("a", "address", "address"),
        Shortcut("r", "revoke", "revoke"),
        Shortcut("R", "revoke_all", "revoke all"),
        Shortcut("c", "copy", "copy"),
        Shortcut("p", "public_url", "public"),
        replace(ROW, description="whose"),
        Shortcut(
            "w",
            "switch_links",
            describe=lambda it: "public links" if it._shows_local else "Wi-Fi links",
            when=lambda it: bool(it._sharing.public_url),
        ),
    ]

    def __init__(self, session: Session, sharing: Sharing) -> None:
        super().__init__(session, "Sharing")
        self._sharing = sharing
        self._hosts = [each.host for each in addresses.ranked()]
        self._qr, self._rows, self._about = TextView(id="qr"), RowList(), TextView()
        self._body = Horizontal(self._qr, Vertical(self._rows, VerticalScroll(self._about), id="links"))
        self._names: list[str | None] = [None]  # None is the table
        self._listed: list[tuple[str, Presence]] = []
        self._drawn: tuple[str, Size] | None = None
        self._shows_local = False  # the Wi-Fi's links, although there is a public address

    @property
    def _chosen(self) -> str | None:
        return self._names[min(self._rows.cursor, len(self._names) - 1)]

    @property
    def _url(self) -> str:
        return self._sharing.local_url(self._chosen) if self._shows_local else self._sharing.url(self._chosen)

    def parts(self) -> Parts:
        return Parts([], self._body)

    def status(self, width: int) -> Content:
        return self.remark(width) if self.session.news.events else super().status(width)

    def remark(self, width: int) -> Content:
        if self._drawn is None:
            return NOTHING
        return text(self._drawn[0], ("\nSharing goes on when you close this.", Tone.DIM))

    def on_mount(self) -> None:
        self.set_interval(POLL, self.redraw)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def update(self) -> None:
        if self.session.sharing is not self._sharing:  # it has been stopped
            return
        try:
            self._show_link(self._list_links())
        except Refusal as refusal:  # stopping must stay within reach
            self._about.show(message(str(refusal), Tone.DANGER))

    def action_address(self) -> None:
        self.run(self._choose_address)

    def action_public_url(self) -> None:
        self.run(self._ask_public_url)

    def action_switch_links(self) -> None:
        self._shows_local = not self._shows_local
        self.redraw()

    def action_copy(self) -> None:
        with self.session.guarded():
            url = self._url
            self.session.say(clipboard.copy(self.app, url, f"it is {url}"))

    def action_revoke(self) -> None:
        self.run(partial(self._revoke, self._chosen))

    def action_revoke_all(self) -> None:
        self.run(self._revoke_all)

    def action_stop(self) -> None:
        self.session.stop_sharing()
        self.session.say("Sharing has stopped. The same links will work when you share again.")
        self.action_close()

    def _list_links(self) -> str:
        """Lists the links, and returns the chosen one's label."""
        players, chosen = links.players(self.session.campaign), self._chosen
        labels: dict[str | None, str] = {None: "The table"}
        labels.update((each.name, each.known_as) for each in players)
        self._names = list(labels)
        listed = [(label, self._sharing.presence(name)) for name, label in labels.items()]
        if listed != self._listed:
            self._listed = listed
            at = self._names.index(chosen) if chosen in labels else None
            self._rows.show([_row(label, presence) for label, presence in listed], at)
        return labels[self._chosen]

    def _show_link(self, label: str) -> None:
        url, size = self._url, self.app.size
        if self._drawn != (url, size):
            if self._drawn and self._drawn[0] != url and not self.session.news.is_trouble:
                self._news_before = self.session.news  # so that the status line shows the new link
            self._drawn = url, size
            self._draw_qr_code(url, size)
        self._about.show(joined(self._advice(label), "\n\n"))

    def _draw_qr_code(self, url: str, size: Size) -> None:
        is_framed = size.width >= FRAMED_FROM.width and size.height >= FRAMED_FROM.height
        self.set_class(not is_framed, "-unframed")
        room = size - (LEAST_PANEL, BOTTOM) - ((4, 2) if is_framed else (0, 0))
        ascii_only = any(isinstance(each, AsciiOnly) for each in self.app.get_line_filters())
        code = qr_code.fitting(url, room, ascii_only)
        rows = code.split() if code else []
        self._qr.styles.width = rows[0].cell_length if rows else 14
        self._body.styles.height = len(rows) or max(1, room.height)
        self._qr.show(code or text(("The QR code needs a larger window.", Tone.DIM)))

    def _advice(self, label: str) -> Iterator[Content]:
        sharing = self._sharing
        if self._chosen is not None:
            yield text("For ", (label, Tone.KEY), "'s player alone.")
        elif sharing.takes_code:
            yield text(
                "On a TV, open\n", (sharing.address, Tone.KEY), "\nand type ", (sharing.links.code, Tone.KEY)
            )
        yield from (message(it, Tone.DANGER) for it in sharing.problems)
        if sharing.public_url and not self._shows_local:
            yield text(("Point your tunnel at\n", Tone.DIM), (sharing.proxy_target, Tone.KEY))
            yield text(("Press w for the Wi-Fi's links.", Tone.DIM))
        elif sharing.host == addresses.LOOPBACK:
            yield text((NO_NETWORK, Tone.DANGER))
        elif sharing.host not in self._hosts:
            yield text((ADDRESS_GONE, Tone.DANGER))
        elif not sharing.visitors.has_any_but(sharing.host):
            doubt = sharing.doubt
            yield (
                message(f"{doubt} Press a for another.", Tone.DANGER)
                if doubt
                else text((NOBODY_YET, Tone.DIM))
            )

    async def _choose_address(self) -> None:
        found = addresses.ranked()
        self._hosts = [each.host for each in found]
        choices = [Choice(each.host, each.host, each.remark) for each in found]
        self._sharing.move_to(await self.ask.pick("Share on", choices, "Everyone will have to scan again."))

    async def _ask_public_url(self) -> None:
        remark = "For distant players: the https address of a tunnel that you run. Leave it empty for none."
        url = await self.ask.text(
            "Public address", public_url, self._sharing.public_url, remark, optional=True
        )
        settings.remember_public_url(url)
        self._shows_local = False
        self._sharing.use_public_url(url)

    async def _revoke(self, name: str | None) -> None:
        whose = (
            "the table's link and code"
            if name is None
            else f"{self.session.campaign.named[name].known_as}'s link"
        )
        if await self._is_sure(f"Revoke {whose}"):
            self._sharing.revoke(name)

    async def _revoke_all(self) -> None:
        if await self._is_sure("Revoke every link and the code"):
            self._sharing.revoke_all()

    async def _is_sure(self, deed: str) -> bool:
        choices = [
            Choice(True, "Revoke", "whoever has it must scan the new one", Tone.DANGER),
            Choice(False, "Keep"),
        ]
        return await self.ask.pick(f"{deed}?", choices)


def begin(screen: SessionScreen) -> None:
    """Starts sharing, unless it is going on already, and shows the links."""
    session, app = screen.session, screen.app
    session.sharing = session.sharing or Sharing(
        session.store, defer=app.call_after_refresh, public_url=settings.load().public_url
    )
    session.notify()
    app.push_screen(Share(session, session.sharing))


def _row(label: str, presence: Presence) -> Content:
    if presence.here:
        state = "● connected" if presence.here == 1 else f"● {presence.here} connected", Tone.ACCENT
    else:
        state = "asleep" if presence.ever else "", Tone.DIM
    return spread(text(label), text(" ", state), LEAST_PANEL - 3)
