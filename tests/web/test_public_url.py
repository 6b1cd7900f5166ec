"""The public address, with no proxy running. `test_proxy.py` goes through one."""

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.notation.public_url import public_url

PUBLIC = "https://table.example.com"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" HTTPS://Table.example.com:443/ ", PUBLIC), (f"{PUBLIC}:8443", f"{PUBLIC}:8443"), ("none", "")],
)
def test_an_address_is_read_as_a_browser_would_send_it(typed, meant):
    assert public_url(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://table.example.com", "must begin with https://"),
        (f"{PUBLIC}/game", "under a path"),
        *((it, "not a public address") for it in ("table", "https://", f"{PUBLIC}:70000", "https://a@b.c")),
    ],
)
def test_a_bad_address_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        public_url(typed)


def test_a_proxy_is_neither_answered_nor_believed_until_asked(served):
    url = served.url()

    def statuses():
        forwarded = ({"host": "table.example.com", "x-forwarded-for": f"127.0.0.{n}"} for n in (8, 9))
        return {served.client.get(url, headers=it).status_code for it in forwarded}

    assert statuses() == {421}
    for n in 6, 7:
        served.client.get(url, headers={"x-forwarded-for": f"127.0.0.{n}"})
    assert served.call(served.sharing.presence, None).here == 1
    served.call(served.sharing.use_public_url, PUBLIC)
    assert served.url().startswith(f"{PUBLIC}/") and statuses() == {200}
    assert served.call(served.sharing.presence, None).here == 3
