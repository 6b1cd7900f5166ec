from unittest.mock import patch

import pytest

from emberwatch.web import limits
from emberwatch.web.limits import Rate, Throttle


@pytest.fixture
def code(served):
    return served.call(lambda: served.sharing.links.code)


def test_without_a_link_there_is_no_game_data(served):
    served.do('setup name="Ridge Road"')
    near = served.url()[:-1]
    paths = (
        "",
        "/static/",
        "/static/pages.css",
        "/static/%2e%2e/links.py",
        "/Mara",
        "/é/view",
        "/a/b/c",
        "/%00",
    )
    urls = [near, f"{near}/view", *(served.root + path for path in paths)]
    answers = [served.client.get(url) for url in urls]
    assert [it.status_code for it in answers] == [404, 404, 200, 404, 200, 404, 404, 404, 404, 404]
    assert not any(word in it.text for it in answers for word in ("Mara", "Ridge Road", "save.toml"))


def test_a_hidden_players_link_is_refused_like_one_that_never_was(served):
    url = served.url("Mara")
    poll = served.waiting_poll(url)
    served.do("hide Mara")
    answers = poll.result(), served.client.get(url), served.client.get(f"{served.root}/nothing")
    assert len({(it.status_code, it.text, str(it.headers)) for it in answers}) == 1


def test_every_response_has_the_policy_and_is_neither_cached_nor_referred(served):
    url, get = served.url("Mara"), served.client.get
    answers = [*map(get, (served.root, url, f"{url}/view", f"{url}x")), served.client.put(url)]
    for answer in *answers, get(url, headers={"host": "example.com"}):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy
        assert (answer.headers["cache-control"], answer.headers["referrer-policy"]) == (
            "no-store",
            "no-referrer",
        )
        assert not {"server", "set-cookie", "access-control-allow-origin"} & set(answer.headers)


def test_the_code_leads_to_the_tables_page_however_it_is_typed(served, code):
    for _ in range(limits.GUESSES.at_once + 1):  # a right one is no guess
        answer = served.client.post(served.root, data={"code": f" {code[:3].lower()}-{code[3:]} "})
        assert served.root + answer.headers["location"] == served.url()


def test_after_five_wrong_codes_even_the_right_one_must_wait(served, code):
    def status(typed):
        return served.client.post(served.root, data={"code": typed}).status_code

    tries = ["", "é", "AAAAA", "000000", "A" * 500, code]
    assert [status(typed) for typed in tries] == [403] * 5 + [429]
    assert served.status(served.url()) == 200


def test_the_code_never_works_through_a_proxy_even_with_no_public_address(served, code):
    answer = served.client.post(served.root, data={"code": code}, headers={"x-forwarded-for": "192.0.2.1"})
    assert answer.status_code == 403 and "only on their own network" in answer.text


def test_guesses_from_many_addresses_are_throttled_together(served):
    with patch("emberwatch.web.routes.address_of", side_effect=map(str, range(21))):
        answers = [served.client.post(served.root, data={"code": "0"}).status_code for _ in range(21)]
    assert answers == [403] * 20 + [429]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((it, 200) for it in ("192.168.1.20:8421", "[::1]:80", "localhost", "laptop", "Laptop.local:8421")),
        *((it, 421) for it in ("example.com", "127.0.0.1.example.com", "a.local.example.com", "[", "")),
    ],
)
def test_a_name_from_the_internet_is_refused(served, host, status):
    assert served.client.get(served.url(), headers={"host": host}).status_code == status


def test_another_site_cannot_post(served, code):
    origins = "http://example.com", f"{served.root}0", served.root, "null"
    answers = [served.client.post(served.root, data={"code": code}, headers={"origin": it}) for it in origins]
    assert [it.status_code for it in answers] == [403, 403, 303, 303]


def test_requests_have_limits_of_size(served, home):
    post, large = served.client.post, b"code=" + b"A" * limits.BODY_BYTES
    assert post(served.root, content=large).status_code == 413
    assert post(served.root, content=iter([large])).status_code == 413  # with no length given
    assert served.status(f"{served.url()}?{'a' * limits.HEAD_BYTES}") == 431
    for unreadable in b"code=\xff", b"code=%ff", b"a=1&" * 100:
        assert post(served.root, content=unreadable).status_code == 400
    assert not (home / "crash.log").exists()


def test_requests_have_a_limit_of_rate_which_the_referees_pace_does_not_use_up(served, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", Rate(4, 0))
    monkeypatch.setattr(limits, "SLOW_DOWN_SECONDS", 0)
    served.stop()
    served.start()
    for _ in range(3):  # each asks once for the version, and then waits
        poll = served.waiting_poll(served.url())
        served.do("damage Mara 1")
        assert poll.result().status_code == 200
    assert [served.status(served.url()) for _ in range(2)] == [200, 429]


def test_a_throttle_refills_with_time_for_each_client_alone():
    throttle = Throttle(Rate(2, 0.5))
    with patch("time.monotonic", return_value=0) as clock:
        assert [throttle.admits(it) for it in "aaab"] == [True, True, False, True]
        clock.return_value = 2
        assert [throttle.admits("a") for _ in range(2)] == [True, False]
        clock.return_value = 1000
        assert [throttle.admits("a") for _ in range(3)] == [True, True, False]
