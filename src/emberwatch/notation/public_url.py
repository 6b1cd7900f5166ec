"""The address at which a tunnel or proxy offers the players' pages."""

import re

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted

URL = re.compile(
    r"(?P<scheme>[a-z]+)://(?P<host>[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?)"
    r"(?::(?P<port>\d{1,5}))?(?P<path>[/?#].*)?",
    re.ASCII,
)
HTTPS_PORT, LAST_PORT = 443, 65535


def public_url(text: str) -> str:
    """Returns the address as a browser gives it for an origin, or an empty one for `none`."""
    plain = text.strip().lower()
    if plain in ("", "none"):
        return ""
    found = URL.fullmatch(plain)
    if not found or not 0 < (port := int(found["port"] or HTTPS_PORT)) <= LAST_PORT:
        raise Refusal(f"{quoted(text)} is not a public address. Give one such as https://table.example.com.")
    if found["scheme"] != "https":
        raise Refusal("A public address must begin with https://, or the links could be read on the way.")
    if found["path"] not in (None, "/"):
        raise Refusal(
            "The pages cannot be served under a path. Give them a host name or a port of their own."
        )
    return f"https://{found['host']}" + ("" if port == HTTPS_PORT else f":{port}")
