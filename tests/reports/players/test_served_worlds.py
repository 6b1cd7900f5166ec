"""The two worlds of test_worlds.py, served: every response is the same, with its status and headers."""

from random import Random
from unittest.mock import patch

import pytest

from emberwatch.web import limits, links
from emberwatch.web.limits import Rate
from tests.playing import MARA, TAM
from tests.reports.players import test_worlds as worlds
from tests.web.serving import Served

STEPS = 24
TAPS = [
    {"action": "damage", "amount": "2"},
    {"action": "spend", "amount": "1"},
    {"action": "stamina", "amount": "99"},
    {"action": "initiative", "amount": "12"},
    {"action": "counter", "amount": "1", "name": "doom"},
    {"action": "release", "name": "Marked by Vesper"},
    {"action": "commit", "amount": "1", "name": "Ward"},
    {"action": "use", "name": "elixir"},
    {"action": "use", "name": "arrows", "on": "Long Vesper"},
    {"action": "use", "name": "arrows", "on": "Tam"},
    {"action": "reveal Vesper"},
]


class ServedWorld(Served):
    def __init__(self, path):
        super().__init__(path, table=worlds.World)
        self.urls = [self.url()]
        self.hand_out_links()

    def hand_out_links(self):
        urls = [self.url(each.name) for each in links.players(self.table.campaign)]
        self.urls += [url for url in urls if url not in self.urls]

    def play(self, *arguments):
        return self.call(self.table.play, *arguments)

    def views(self):
        return [self._as_sent(self.client.get(f"{url}/view")) for url in self.urls]

    def everything(self):
        """A link whose player has since gone stays in the list, and is refused."""
        get, post = self.client.get, self.client.post
        answers = [get(self.root), get(f"{self.root}/Vesper"), post(self.root, data={"code": "Vesper"})]
        for url in self.urls:
            answers += [get(url), get(f"{url}/Vesper"), self.client.put(url)]
        return [*self.views(), *map(self._as_sent, answers)]

    def taps(self, step):
        """Some are taken, and some refused: for a secret's name, or by a link that no longer works."""
        chance = Random(step)
        forms = [(url, {"tap": f"{step}-{n}", **chance.choice(TAPS)}) for url in self.urls for n in range(2)]
        return [self._as_sent(self.client.post(f"{url}/act", data=form)) for url, form in forms]

    def _as_sent(self, answer):
        text = answer.text
        for place, url in enumerate(self.urls):
            text = text.replace(url.rpartition("/")[2], f"link {place}")
        return answer.status_code, answer.headers.raw, text


@pytest.fixture
def two_worlds(tmp_path, monkeypatch):
    for limit in "REQUESTS", "TAPS", "GUESSES", "ALL_GUESSES":
        monkeypatch.setattr(limits, limit, Rate(10**6, 0))
    with (
        patch("time.time", return_value=0.0),
        ServedWorld(tmp_path / "one.toml") as one,
        ServedWorld(tmp_path / "other.toml") as other,
    ):
        yield one, other
        assert one.sharing.problems == other.sharing.problems == []


@pytest.mark.parametrize("seed", range(2))
def test_secrets_make_no_difference_to_any_response(two_worlds, seed):
    (plain, secret), chance = two_worlds, Random(seed)
    assert {status for status, _, _ in plain.views()} == {200}
    for step in range(STEPS):
        line, now = worlds.public_line(chance, plain.table), 60.0 * (step + 1)
        if plain.play(line, now, step):
            assert secret.play(line, now, step), line
            secret.call(worlds.pass_hidden_turns, plain.table, secret.table, now)
        expected = plain.views()
        for later in now + 10, now + 20:
            secret.play(script := worlds.secret_script(chance, secret.table), later)
            assert secret.views() == expected, (line, script)
        if step % 6 == 5:
            assert secret.taps(step) == plain.taps(step)
            assert secret.everything() == plain.everything()


def test_the_id_of_a_fall_or_a_told_line_shows_no_secret_step_before_it(two_worlds):
    plain, secret = two_worlds
    for now, line in (60.0, "set Mara dead=yes"), (120.0, "tell A horn."):
        assert secret.play("roll 2d6; note Mara lies", now - 10)
        assert plain.play(line, now) and secret.play(line, now)
    assert secret.views() == plain.views()
    assert (
        plain.views()[0][2].count("data-happening") == 1 and plain.views()[1][2].count("data-happening") == 2
    )


def test_a_step_that_a_secret_one_records_afresh_looks_the_same(tmp_path):
    with Served(tmp_path / "save.toml", MARA, TAM, "setup players=act; note Mara lies") as served:
        url = served.url("Mara")
        served.client.post(f"{url}/act", data={"tap": "one", "action": "stamina", "amount": "1"})
        before = served.client.get(f"{url}/view").text
        served.do("undo mine")
        assert served.client.get(f"{url}/view").text == before

        served.call(served.table.edit, 'name = "Tam"', 'name = "Tam"\ndead = true')
        before = served.client.get(f"{url}/view").text
        served.call(served.table.edit, "dead = true", 'dead = true\nnote = "a spy"')
        assert served.client.get(f"{url}/view").text == before


@pytest.mark.parametrize("seed", range(2))
def test_the_names_behind_aliases_make_no_difference_to_any_response(two_worlds, seed):
    (one, other), chance = two_worlds, Random(seed)
    for step in range(2 * STEPS):
        draw = chance.random()
        for world, real_names in zip(two_worlds, worlds.REAL_NAMES, strict=True):
            same, table = Random(draw), world.table
            line = (
                worlds.aliased_script(same, table, real_names)
                if step % 2
                else worlds.public_line(same, table)
            )
            world.play(line, 0.0, step)
            world.hand_out_links()
        assert one.views() == other.views(), line
        if step % 12 == 11:
            assert one.taps(step) == other.taps(step)
            assert one.everything() == other.everything()
