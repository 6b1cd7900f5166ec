"""The limits that bound one command's work. The benchmark times what is within them."""

import pytest

from tests.playing import Table


@pytest.fixture
def table():
    return Table("add Hero CON=d8 max_vit=5 count=1000")


def test_everyone_can_be_named_in_full_in_any_letter_case(table):
    table.do("damage " + ",".join(f"hERO{n}" for n in range(1, 1001)) + " 1")
    assert {each.health.hp for each in table.campaign.characters} == {15}


@pytest.mark.parametrize(
    "line, most, limit",
    [
        (lambda count: "set " + ",".join(f"h{n + 1}" for n in range(count)) + " hp=1", 200, "200 names"),
        (lambda count: "rest short" + " aid=h7" * (count - 1) + " deny=h8", 200, "200 names"),
        (lambda count: "fight all" + " init=all:1" * (count - 1), 20, "20,000 characters"),
    ],
    ids=["shortened in a list", "shortened in options", "groups"],
)
def test_a_command_is_taken_at_a_limit_and_refused_past_it(table, line, most, limit):
    assert limit in table.refusal(line(most + 1))
    table.do(line(most))


def test_endless_abilities_are_refused_by_their_limit(table):
    assert "12 Abilities" in table.refusal("set all " + " ".join(f"A{n}=d8" for n in range(20_000)))


def test_the_last_healing_for_everyone_counts_and_one_character_s_overrides_it(table):
    table.do("wound all 4", "rest safe restore=Hero2:1 restore=3 restore=2")
    assert [table[name].vitality.vit for name in ("Hero1", "Hero2")] == [3, 2]
