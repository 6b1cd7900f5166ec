"""`python -m tests.manual.page_pictures` redraws the pictures of the players' pages, in real Chromium.

Given a folder, it draws every test table there instead, on a TV and on a phone at two sizes of text.
"""

import os
import sys
import tempfile
from pathlib import Path

from tests.browser.chromium import Devices, enlarge_text, launched
from tests.browser.tables import TABLES, serve

FOLDER = Path(__file__).parents[2] / "screenshots"


def draw_for_the_manual(devices, home):
    with serve(home, "fight") as served:
        devices.tv(served.url(), (1280, 720)).screenshot(path=FOLDER / "tv.png")
        phone = devices.phone(served.url("Mara"), (405, 720))
        for die in 1, 2:
            phone.get_by_label(f"Action Die {die}").check()
        phone.screenshot(path=FOLDER / "phone.png", animations="disabled")


def draw_all(devices, home, folder):
    for table in TABLES:
        with serve(home, table) as served:
            devices.tv(served.url()).screenshot(path=folder / f"{table}-tv.png")
            for name in served.table.names[:1]:
                phone = devices.phone(served.url(name))
                phone.screenshot(path=folder / f"{table}-phone.png", full_page=True)
                enlarge_text(phone)
                phone.screenshot(path=folder / f"{table}-phone-large.png", full_page=True)
            devices.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, launched() as browser:
        os.environ["EMBERWATCH_HOME"] = home
        if sys.argv[1:]:
            draw_all(Devices(browser), Path(home), Path(sys.argv[1]))
        else:
            draw_for_the_manual(Devices(browser), Path(home))
