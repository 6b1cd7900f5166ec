"""What sharing costs the referee's keys, and how soon a key reaches ten pages. All of it is on loopback."""

import argparse
import compileall
import http.client
import multiprocessing
import os
import re
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

import emberwatch
from emberwatch.dispatch import Store
from emberwatch.web.links import Links
from tests.benchmark.stopwatch import Stopwatch

# With no network to be found, the share key listens on loopback.
LAUNCH = "import sys, ifaddr; ifaddr.get_adapters = list; from emberwatch.cli import main; sys.exit(main())"
PROGRAM = [sys.executable, "-c", LAUNCH]
SHARE, ESCAPE = "\x0c", "\x1b[27u"
# The turn stays with the first of the party, so that every key changes every page.
KEYS = {"damage": "d", "undo damage": "u", "next turn": "n", "undo turn": "u"}
PARTY, CONNECTED = 8, 10  # each player, and the table's page twice


def campaign(save, foes):
    sheets = "CON=d12 PRE=d8 STR=d10 vitals=1,2,2,2,2"
    lines = f"add Hero {sheets} count={PARTY}", f"add Foe {sheets} side=foe count={foes}", "fight party,foes"
    for call in ["new", save], ["do", save, *lines]:
        subprocess.run([*PROGRAM, *call], check=True, capture_output=True)


def tokens(save):
    with closing(Store(save)) as store, closing(Links(store)) as links:
        names = [each.name for each in store.campaign.party] + [None] * (CONNECTED - PARTY)
        return [links.token_of(name) for name in names]


def keep_polling(port, tokens, arrivals):
    """Runs in its own process, as phones do, and tells when each has had a whole new view."""
    pages = {socket.create_connection(("127.0.0.1", port)): token for token in tokens}

    def ask(connection, seen):
        connection.sendall(
            f"GET /{pages[connection]}/view?seen={seen} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )

    versions = dict.fromkeys(pages, "")
    for connection in pages:
        ask(connection, "")
    while True:
        for connection in select.select(list(pages), [], [])[0]:
            with http.client.HTTPResponse(connection) as response:
                response.begin()
                response.read()
            assert response.status in (200, 204), response.status
            if response.status == 200:
                arrivals.send(time.perf_counter())
                versions[connection] = response.headers["x-version"]
            ask(connection, versions[connection])


def last_arrival(arrivals):
    def arrival():
        assert arrivals.poll(5), "a page never heard of the key"
        return arrivals.recv()

    return max(arrival() for _ in range(CONNECTED))


def measure(folder, foes, rounds):
    """Two screens take turns on copies of one campaign, so that both meet the same noise."""
    campaign(save := folder / "shared.toml", foes)
    for ending in "", ".history":
        shutil.copy(f"{save}{ending}", folder / f"alone.toml{ending}")
    links = tokens(save)
    alone, shared = (Stopwatch([*PROGRAM, "play", str(it)], "STA") for it in (folder / "alone.toml", save))
    shared.press(SHARE, quiet=1)
    shared.press(ESCAPE, quiet=1.5)
    port = re.search(r'"port":(\d+)', next(folder.glob("links/*.json")).read_text())[1]
    arrivals, sender = multiprocessing.Pipe(duplex=False)
    phones = multiprocessing.Process(target=keep_polling, args=(int(port), links, sender), daemon=True)
    phones.start()
    last_arrival(arrivals)
    times = defaultdict(list)
    for _ in range(rounds):
        for screen in alone, shared:
            screen.press("1")
        for name, key in KEYS.items():
            times[name].append(
                (alone.press(key), shared.press(key), last_arrival(arrivals) - shared.pressed_at)
            )
    idle = shared.idle_share(5)
    phones.terminate()
    alone.close()
    shared.close()
    return times, idle


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark.sharing")
    parser.add_argument("--foes", type=int, default=20)
    parser.add_argument("--presses", type=int, default=108, help="of each key")
    given = parser.parse_args()
    compileall.compile_dir(Path(emberwatch.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EMBERWATCH_HOME"] = folder
        times, idle = measure(Path(folder), given.foes, given.presses)
    print(f"A party of {PARTY}, {given.foes} foes, {CONNECTED} connected. The targets are 1.3 and 5.")
    for name, triples in times.items():
        alone, shared, reached = (median(each) * 1000 for each in zip(*triples, strict=True))
        print(
            f"  {name:<12} alone {alone:5.1f} ms  sharing {shared:5.1f} ms  ratio {shared / alone:.2f}"
            f"    last page {reached:5.1f} ms  ratio {reached / shared:.2f}"
        )
    print(f"  idle         {idle:.2%} of a core")


if __name__ == "__main__":
    main()
