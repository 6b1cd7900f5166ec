"""Real Chromium, found on PATH, at the sizes of a phone and a TV."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.web.serving import LOOPBACK

PHONE, TV = (360, 740), (1920, 1080)
HANG = 30_000  # milliseconds. It only ends a hang: nothing here measures speed.
# A browser trusts loopback with features that it denies to plain http, so the pages are reached by a name.
HOST = "table.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} {LOOPBACK}",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=HANG)


@contextmanager
def launched():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


def enlarge_text(page):
    """Doubles the size of its text, as a phone's settings can."""
    page.evaluate("document.documentElement.style.fontSize = '200%'")


class Devices:
    """Opens each page as on a device of its own, and notes any error of script or content security."""

    def __init__(self, browser):
        self._browser, self._contexts = browser, []
        self.errors = []

    def phone(self, url, size=PHONE, **options):
        return self.tv(url, size, is_mobile=True, has_touch=True, **options)

    def tv(self, url, size=TV, **options):
        context = self._browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda it: "Content Security Policy" in it.text and self.errors.append(it.text))
        page.goto(url.replace(LOOPBACK, HOST))
        return page

    def close(self):
        for context in self._contexts:
            context.close()
