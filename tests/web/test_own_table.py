"""A week at a table with its own rests, its own calendar and a distant player."""

import re

import pytest

from tests.web.nginx import BehindNginx

HOUSE_RULES = "setup short_hp=1/3 long_hp=1/2 unsafe_stamina=2 safe_stamina=1/2 long_rest=8h short_rests=2"
CALENDAR = 'setup months=Frost:30,Yule,Thaw:30 weekdays=Ash,Elm,Oak,Yew,Fir,Box,Bay start="Ash 28 Frost 412"'
# By those rules a Short Rest gives Ann 8 of her 24 HP and Bo 6 of his 16, and a Long Rest gives 12 and 8.
PARTY = "add Ann CON=d12 STR=d10 stamina=0; add Bo CON=d8 stamina=0"


class Phone:
    def __init__(self, client, url):
        self._client, self._url = client, url

    @property
    def text(self):
        return " ".join(re.sub(r"<[^>]*>", " ", self._client.get(f"{self._url}/view").text).split())

    def asks_for_damage(self, amount):
        tap = {"tap": f"damage{amount}", "action": "damage", "amount": amount}
        assert self._client.post(f"{self._url}/act", data=tap).status_code == 204


@pytest.mark.proxy
def test_a_week_under_house_rules_with_a_festival_and_a_phone_behind_the_proxy(tmp_path):
    with BehindNginx(tmp_path / "save.toml", HOUSE_RULES, CALENDAR, PARTY) as served:
        assert served.url("Ann").startswith("https://")
        far, near = Phone(served.client, served.url("Ann")), Phone(served.on_the_wifi, served.local_url("Bo"))

        def play(script, until, ann, bo):
            """Checks the date, and the HP and Stamina of each, on the referee's side and on both phones."""
            table = served.do(script)
            date, time = until.rsplit(" ", 1)
            assert table.campaign.calendar.day(table.campaign.clock) == date and table.shown["time"] == time
            for name, phone, (hp, stamina) in ("Ann", far, ann), ("Bo", near, bo):
                sheet = table.reads(f"hp={hp} stamina={stamina} fatigue=0", name)[name].health
                assert f"HP {hp} / of {sheet.max_hp} Stamina {stamina} / of {sheet.max_stamina}" in phone.text
                assert date in phone.text and time in phone.text
            return table

        served.do("event Rent at=30 Frost noon every=month")
        far.asks_for_damage(22)
        near.asks_for_damage(15)
        play("grant Ann; grant Bo", "Ash 28 Frost 412 06:00", ann=(2, 0), bo=(1, 0))
        assert "Short Rest HP 1/3 (book 1/2)" in far.text and "now, 2 left" in far.text

        # The third Short Rest, which the book allows, gives nothing.
        play("rest short", "Ash 28 Frost 412 06:30", ann=(10, 1), bo=(7, 1))
        play("time 12:00; rest short", "Ash 28 Frost 412 12:30", ann=(18, 2), bo=(13, 2))
        play("time 18:00; rest short", "Ash 28 Frost 412 18:30", ann=(18, 2), bo=(13, 2))
        assert "Short Rest none" in far.text

        night = "damage Ann 16; damage Bo 12; time 22:00; rest unsafe"
        play(night, "Elm 29 Frost 412 06:00", ann=(14, 4), bo=(9, 4))

        # Bo is away for two nights, and camps as Ann does.
        far.asks_for_damage(13)
        journey = "grant Ann; away Bo; time +1d nightly=unsafe"
        play(journey, "Oak 30 Frost 412 06:00", ann=(13, 6), bo=(16, 6))
        play("time +1d nightly=unsafe; back Bo", "Yule 412 06:00", ann=(24, 8), bo=(16, 8))
        (rent,) = served.do("event Rent done").shown["events"]
        assert rent["date"] == "30 Thaw 412"  # and not the festival between

        served.do("add Rat side=foe CON=d4 PRE=d6 DEX=d6; fight; injure Ann STR; stamina Ann -8")
        far.asks_for_damage(20)
        served.do("grant Ann; injure Rat CON").reads("dead=True", "Rat")

        # The festival had no weekday, so Yew follows Oak.
        inn = "end; time 22:00; rest safe"
        play(inn, "Yew 1 Thaw 412 06:00", ann=(16, 6), bo=(16, 8)).reads("STR=d10", "Ann")

        # Ann lacks 6 Stamina: two Short Rests give 2, the night 2, and two more in two phases the rest.
        play("plan unsafe go", "Fir 2 Thaw 412 12:30", ann=(24, 12), bo=(16, 8))

        last = "damage Ann 23; time 4 Thaw 06:00 nightly=safe"
        played = play(last, "Bay 4 Thaw 412 06:00", ann=(24, 12), bo=(16, 8)).campaign
        assert served.table.shown["day"] == 8
        served.stop()
        assert served.call(served.table.reopened).campaign == played
