"""Distant players, through nginx with TLS."""

import re

import pytest

from emberwatch.web import limits
from tests.playing import MARA, TAM
from tests.web.nginx import FAR_AWAY, HEADERS, ON_THE_WIFI, BehindNginx

pytestmark = pytest.mark.proxy
TAP = {"tap": "a", "action": "damage", "amount": "7"}


@pytest.fixture
def served(tmp_path, request):
    with BehindNginx(tmp_path / "save.toml", MARA, TAM, headers=getattr(request, "param", HEADERS)) as served:
        yield served


either_way = pytest.mark.parametrize("served", [HEADERS, ""], ids=["headers", "no headers"], indirect=True)


@either_way
def test_a_distant_phone_plays_beside_one_on_the_wifi(served):
    mara, tam = served.url("Mara"), served.local_url("Tam")
    assert mara.startswith(f"{served.public_url}/")
    files = re.findall(r'"(/static/[^"]+)"', served.client.get(mara).text)
    assert {served.status(served.public_url + it) for it in files} == {200}

    poll = served.waiting_poll(mara)
    served.do("tell The bridge is down")
    assert "The bridge is down" in poll.result().text
    assert "The bridge is down" in served.on_the_wifi.get(tam).text

    assert (
        served.client.post(f"{mara}/act", data=TAP, headers={"origin": served.public_url}).status_code == 204
    )
    assert served.on_the_wifi.post(f"{tam}/act", data=TAP | {"tap": "b"}).status_code == 204
    assert [it.who for it in served.table.store.campaign.requests] == ["Mara", "Tam"]
    other_site = {"origin": "https://other.example.com"}
    assert served.client.post(f"{mara}/act", data=TAP, headers=other_site).status_code == 403


@either_way
def test_the_code_works_only_on_the_local_network(served):
    code = {"code": served.call(lambda: served.sharing.links.code)}
    for headers in {}, {"host": served.sharing.address}:
        assert served.client.post(served.public_url, data=code, headers=headers).status_code == 403
    assert "<form" not in served.client.get(served.public_url).text
    assert "type the code" not in served.client.get(f"{served.public_url}/old-link").text
    assert served.on_the_wifi.post(served.root, data=code).status_code == 303


def test_each_client_is_throttled_alone_whatever_address_it_claims(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(2, 0))
    monkeypatch.setattr(limits, "SLOW_DOWN_SECONDS", 0)
    with BehindNginx(tmp_path / "save.toml", MARA) as served:
        devices = {
            served.another_client(FAR_AWAY): served.url(),
            served.another_client("127.0.0.5"): served.url(),
            served.on_the_wifi: served.local_url(),
        }
        for device, url in devices.items():
            claims = ({"x-forwarded-for": f"{ON_THE_WIFI}{n}"} for n in range(3))
            assert [device.get(url, headers=it).status_code for it in claims] == [200, 200, 429]


def test_the_proxy_reaches_nothing_once_the_public_address_is_cleared(served):
    url = served.url()
    assert served.status(url) == 200
    served.call(served.sharing.use_public_url, "")
    assert served.status(url) == 502
    assert served.on_the_wifi.get(served.url()).status_code == 200
