"""Using an item from a phone, and answering a Check that has a number to reach."""

import pytest

from emberwatch.commands import player_actions
from emberwatch.model.refusal import Refusal
from emberwatch.reports import words

POTION = 'counter Mara potion 1 note="Red and fizzy" use="heal 1d4+4"; damage party 10'


def use(table, name="potion", on=""):
    fields = {"action": "use", "name": name, "on": on}
    table.store.tap("Mara", f"use-{table.store.timeline.head}", player_actions.read(fields))
    return table


def turned_away(table, **fields):
    with pytest.raises(Refusal) as refused:
        use(table, **fields)
    return str(refused.value)


@pytest.mark.parametrize("players", ["ask", "act"])
def test_an_item_waits_for_the_referee_and_is_then_one_step(table, players):
    use(table.do(POTION, f"setup players={players}"), on="tam").reopened()
    assert table.due == ["Mara asks to use potion on Tam"]
    assert (table["Mara"].counters[0].left, table.phone().expected.counters[0].left) == (1, 0)
    assert "left to use" in turned_away(table)
    assert "no amount" in table.refusal("halve")
    table.do("grant")
    assert 11 <= table["Tam"].health.hp <= 14 and table["Mara"].counters[0].left == 0
    assert table.reads("hp=14").answers() == ["Granted"]
    assert table.do("undo").reads("hp=6", "Tam").due == ["Mara asks to use potion on Tam"]


def test_the_referee_may_give_what_real_dice_came_to(table):
    use(table.do(POTION)).do("grant amount=7").reads("hp=21")


def test_a_request_follows_a_friend_who_is_renamed_and_waits_if_they_have_gone(table):
    use(table.do(POTION), on="Tam").do("rename Tam Tom; add Tam CON=d8; grant amount=5").reads("hp=11", "Tom")
    assert "no longer here" in table.do("undo; remove Tom").refusal("grant")
    assert table.answers() == ["Waiting for the referee"]


def test_a_secret_is_refused_as_if_it_were_not_there(table):
    table.do(POTION, "add Orc max_hp=5 side=foe")
    tries = [{"name": "elixir"}, {"on": "Spy"}, {"on": "Vesper"}, {"on": "Lurker"}]
    before = [turned_away(table, **it) for it in tries]
    table.do('counter Mara elixir 1 use="heal 9" secret=yes')
    table.do("add Spy CON=d8 hidden=yes; add Vesper CON=d8 alias=Stranger")
    table.do("add Lurker max_hp=5 side=foe hidden=yes")
    assert [turned_away(table, **it) for it in tries] == before
    assert table.phone().targets == {"potion": ("", "Tam", "Stranger")}
    assert use(table, on="Stranger").phone().sent[0].words == "use potion on Stranger"


def test_an_item_that_harms_is_offered_for_the_foes_in_sight_first(table):
    table.do('counter Mara flask 1 use="3 fire damage"; add Orc max_hp=5 side=foe alias=Brute')
    table.do("add Spy max_hp=5 side=foe hidden=yes; add Rat max_hp=1 side=foe; damage Rat 1")
    assert table.phone().targets == {"flask": ("Brute", "", "Tam")}
    use(table, name="flask", on="Brute").do("grant").reads("hp=2", "Orc")


def test_a_called_check_keeps_its_number_from_the_phone(table):
    plain = table.do("call party CON+PRE+1").phone()
    assert plain.check_dice == "d12 + d8 + 1"
    assert table.do("call party CON+PRE+1 vs=10").reopened().phone() == plain
    table.do("call party initiative; fight; end").tap("check 10").tap("check 9", "Tam")
    assert "reaching 10" in words.sentence(table.do("grant Mara").events[0])
    assert "short of 10" in table.do("grant Tam").said
    assert table.campaign.calls == ()
