import errno
import os
from decimal import Decimal
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from emberwatch.web import limits
from emberwatch.web.limits import Rate
from tests.playing import SavedTable

STAMINA = {"tap": "one", "action": "stamina", "amount": "2"}


@pytest.fixture
def served(served):
    served.do("setup players=act")
    return served


def tap(served, url, **fields):
    return served.client.post(f"{url}/act", data=STAMINA | fields)


def stamina(served):
    return {each.name: each.health.stamina for each in served.table.campaign.characters}


def test_a_link_acts_for_its_own_character_whatever_the_form_says(served):
    assert tap(served, served.url("Mara"), who="Tam", name="Tam").status_code == 204
    assert stamina(served) == {"Mara": 10, "Tam": 8}


def test_a_retried_tap_applies_once_even_after_a_restart(served):
    url = served.url("Mara")
    answers = [tap(served, url), tap(served, url)]
    served.stop()
    served.call(served.table.reopened)
    served.start()
    assert [it.status_code for it in (*answers, tap(served, url))] == [204] * 3
    assert stamina(served)["Mara"] == 10


def test_the_tables_link_and_a_dead_one_cannot_act(served):
    mara = served.url("Mara")
    served.do("hide Mara")
    assert [tap(served, url).status_code for url in (served.url(), mara)] == [403, 404]
    assert stamina(served) == {"Mara": 12, "Tam": 8}


@pytest.mark.parametrize(
    "fields",
    [{"action": "remove Tam"}, {"amount": "2; remove Tam"}, {"amount": "99"}, {"tap": ""}, {"tap": "<b>"}],
)
def test_a_bad_tap_gets_a_sentence_as_text_and_changes_nothing(served, fields):
    before = served.table.campaign
    answer = tap(served, served.url("Mara"), **fields)
    assert (answer.status_code, answer.headers["content-type"]) == (422, "text/plain; charset=utf-8")
    assert answer.text.endswith(".") and served.table.campaign == before


def test_a_tap_follows_a_rename_that_another_writer_has_only_just_made(served):
    url = served.url("Mara")
    with SavedTable(served.table.store.path, "rename Mara Maren", "rename Tam Mara"):
        assert tap(served, url).status_code == 204
    assert stamina(served) == {"Maren": 10, "Mara": 8}


def test_a_link_that_is_revoked_while_its_form_arrives_does_not_act(served):
    form, path = b"tap=one&action=stamina&amount=2", urlsplit(served.url("Mara")).path
    head = (
        f"POST {path}/act HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: {len(form)}"
    )
    connection = served.connection(f"{head}\r\n\r\n".encode())
    assert connection.recv(100).startswith(b"HTTP/1.1 100")
    served.call(served.sharing.revoke, "Mara")
    connection.sendall(form)
    assert connection.recv(12) == b"HTTP/1.1 404"
    assert stamina(served)["Mara"] == 12


def test_each_link_has_its_own_limit_of_taps(served, monkeypatch):
    monkeypatch.setattr(limits, "TAPS", Rate(2, 0))
    served.stop()
    served.start()
    names = "Mara", "Mara", "Mara", "Tam"
    answers = [tap(served, served.url(name), tap=f"tap{n}") for n, name in enumerate(names)]
    assert [it.status_code for it in answers] == [204, 204, 429, 204]


@pytest.mark.parametrize(
    ("typed", "score"), [("15,2", "15.2"), ("15,250", "15.25"), ("-0,5", "-0.5"), ("١٥٫٢", "15.2")]
)
def test_a_comma_in_an_initiative_is_a_decimal_point(served, typed, score):
    tap(served, served.url("Mara"), action="initiative", amount=typed)
    assert served.table.campaign.requests[0].action.score == Decimal(score)


@pytest.mark.parametrize("trouble", ["typo", "full disk"])
def test_neither_the_reply_nor_the_view_says_done_until_it_is_on_disk(served, monkeypatch, trouble):
    url, good = served.url("Mara"), (save := served.table.store.path).read_bytes()
    with monkeypatch.context() as disk:
        if trouble == "typo":
            save.write_bytes(good + b"\nhp = = 1\n")
        else:
            disk.setattr(os, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        assert [tap(served, url).status_code for _ in range(2)] == [202, 202]
        view = served.client.get(url).text
        assert "Not saved yet" in view and "Done" not in view
    save.write_bytes(good)
    assert tap(served, url).status_code == 204
    assert "Done" in served.client.get(url).text
    served.call(served.table.reopened)
    assert stamina(served)["Mara"] == 10
