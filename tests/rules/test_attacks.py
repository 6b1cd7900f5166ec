"""Facts, attacks and strikes (G9)."""

import pytest

from emberwatch.model.stat_block import Attack, Harm, Stat
from emberwatch.rules.fights import attackers
from tests.playing import MARA, TAM, SavedTable, Table

CAPTAIN = "add Captain CON=d10 max_vit=5 side=foe; attack Captain Sabre 1d8+2 ad=2 stamina=3"
SKELETONS = "add Skeleton max_hp=5 side=foe count=3; attack foes Claw 1d6"


@pytest.fixture
def table():
    return Table(MARA, TAM, "add Korr max_vit=3", SKELETONS, CAPTAIN)


class TestStriking:
    def test_one_roll_is_paid_for_once_and_dealt_to_each(self, table):
        table.rolling(5).do("strike Captain Sabre at=Mara,Tam")
        table.reads("hp=17").reads("hp=9", "Tam").reads("stamina=7 used=2", "Captain")
        assert "attacks with Sabre, 1d8+2 = [5] + 2 = 7" in table.said

    def test_with_no_target_it_is_only_paid_for_and_rolled(self, table):
        table.rolling(5).do("strike Captain sab").reads("hp=24").reads("used=2", "Captain")

    @pytest.mark.parametrize(
        "share, hp", [("all", 17), ("half", 21), ("none", 24), ("4", 20), ("7-2", 19), ("7-9", 24)]
    )
    def test_the_referee_says_how_much_of_a_known_roll_is_taken(self, table, share, hp):
        table.rolling().do(f"strike Captain Sabre at=Mara rolled=7 deal={share}")
        table.reads(f"hp={hp}").reads("used=2", "Captain")

    @pytest.mark.parametrize(
        "shares, mara, tam",
        [
            ("deal=Mara:half", 21, 9),
            ("deal=none deal=tam:7 - 2", 24, 11),
            ("deal=Mara:all deal=party:1", 17, 15),
            ("deal=Mara,Tam:2", 22, 14),
        ],
    )
    def test_each_target_may_take_their_own_share(self, table, shares, mara, tam):
        table.do(f"strike Captain Sabre at=Mara,Tam rolled=7 {shares}")
        table.reads(f"hp={mara}").reads(f"hp={tam}", "Tam").reads("used=2", "Captain")
        assert ("nothing to Mara" in table.said) == (mara == 24)

    def test_each_target_may_say_which_dice_a_wound_takes(self, table):
        table.do("attack Korr Axe 1; trance Mara,Tam 1; strike Korr Axe at=Mara,Tam take=Tam:md")
        table.reads("magic=1").reads("magic=0", "Tam")

    def test_an_owner_with_no_hp_deals_wounds_and_so_does_one_who_is_told_to(self, table):
        table.do("attack Korr Axe 2; strike Korr Axe at=Mara").reads("hp=24 vit=3")
        table.do("attack Captain Hex 1 deals=wounds; strike Captain Hex at=Mara").reads("hp=24 vit=2")

    def test_a_roll_below_nothing_heals_nobody(self, table):
        table.do("damage Mara 4; attack Captain Poke 1d4-3")
        table.rolling(1).do("strike Captain Poke at=Mara").reads("hp=20")

    def test_several_attackers_each_roll_and_the_fallen_are_passed_over(self, table):
        table.do("damage Skeleton2 5").rolling(3, 4).do("strike foes Claw at=Mara").reads("hp=17")

    def test_a_group_of_targets_leaves_out_whoever_lacks_the_sheet(self, table):
        table.do("strike Captain Sabre at=party rolled=4").reads("hp=20").reads("vit=3", "Korr")

    def test_free_overrules_the_cost(self, table):
        table.do("stamina Captain -10; strike Captain Sabre at=Mara rolled=3 free")
        table.reads("hp=21").reads("used=0", "Captain")

    @pytest.mark.parametrize(
        "before, line, cause",
        [
            ("spend Captain 4", "strike Captain Sabre at=Mara", "1 Ready AD"),
            ("stamina Captain -8", "strike Captain Sabre at=Mara", "2 Stamina, and Sabre costs 3"),
            ("damage Captain 20", "strike Captain Sabre at=Mara", "is down"),
            ("", "strike Captain Sabre at=Mara,Korr", "Korr has no Health sheet"),
            ("", "strike Captain Saber", "Did you mean Sabre?"),
            ("", "strike Captain Sabre at=Mara deal=Mara,Tam:half", "not at Tam"),
            ("", "strike Captain Sabre at=Mara deal=foes:half", "not at Skeleton1"),
            ("", "strike Captain Sabre at=Mara deal=Mara:1 deal=mar:2", "given twice"),
            ("", "strike Captain Sabre at=Mara deal=1 deal=2", "given twice"),
            ("", "strike Captain Sabre at=Mara take=Mara:md", "only Wounds take dice"),
            ("", "strike Mara Sabre", "Mara has no attacks"),
            ("", "strike Captain Sabre deal=half", "Say who takes it"),
            ("", "strike Captain Sabre at=Mara deal=/0", '"0"'),
            ("", "attack Skeleton1 Claw 1d6 ad=1", "no Vitality sheet"),
            ("", "attack Skeleton1 Claw 1d6 stamina=1", "no CON"),
            ("", "attack Captain Bow lots", "not a whole number or a roll"),
            ("", "attack Captain Bow off", "not an attack of Captain's"),
            ("", f"stat Captain Lore {'x' * 201}", "limit is 200"),
            ("; ".join(f"stat Tam s{n} 1" for n in range(20)), "stat Tam more 1", "limit is 20 facts"),
            ("; ".join(f"attack Tam a{n} 1" for n in range(20)), "attack Tam more 1", "limit is 20 attacks"),
        ],
    )
    def test_refusals_name_their_cause(self, table, before, line, cause):
        assert cause in table.do(before).refusal(line)

    def test_it_is_one_undo_step(self, tmp_path):
        with SavedTable(tmp_path / "save.toml", MARA, CAPTAIN) as table:
            before = table.campaign
            assert table.do("strike Captain Sabre at=Mara").campaign != before
            assert table.do("undo").campaign == before


class TestWritingThemDown:
    def test_they_are_replaced_by_name_and_taken_off(self, table):
        table.do("stat Captain Armour 2; stat Captain Speed 30 ft; stat Captain armour 3")
        table.do("stat Captain speed off; attack Captain Bow 1d6 + 1 piercing; attack Captain sabre off")
        shown = table.shown["characters"][-1]
        assert shown["stats"] == {"armour": "3"}
        assert shown["attacks"] == {
            "Bow": {"dice": "1d6 + 1 piercing", "ad": 0, "stamina": 0, "deals": "damage"}
        }

    def test_whole_lists_are_read_one_to_a_line(self, table):
        table.do(
            'set Captain stats="Armour 2\n\nWeak to: fire, 2x" '
            'attacks="Long bow d8, AD = 2\nHex: 1 deals=wounds"'
        )
        assert table["Captain"].stats == (Stat("Armour", "2"), Stat("Weak to", "fire, 2x"))
        assert table["Captain"].attacks == (
            Attack("Long bow", "d8", ad=2),
            Attack("Hex", "1", deals=Harm.WOUNDS),
        )

    @pytest.mark.parametrize(
        "lines, cause",
        [("Sabre", "needs a colon"), ("A: 1\na: 2", "twice"), ("A: d6 cost=2", "not part of an attack")],
    )
    def test_a_bad_line_is_refused(self, table, lines, cause):
        assert cause in table.refusal(f'set Captain attacks="{lines}"')

    def test_a_cost_goes_with_its_sheet(self, table):
        table.do("set Captain max_vit=none")
        assert table["Captain"].attacks == (Attack("Sabre", "1d8+2", stamina=3),)

    @pytest.mark.parametrize("sheet", ["CON=d8", "max_vit=5"])
    @pytest.mark.parametrize("sample", ["Wolf", "Bandit", "Cinderling", '"Barrow Warden"', '"Moss Bear"'])
    def test_every_attack_that_a_sample_brings_works_in_either_game(self, sample, sheet):
        table = Table(f"add Ann {sheet}; add Foe from={sample}")
        assert table["Foe"].attacks and table["Foe"].stats
        for attack in table["Foe"].attacks:
            after = Table(campaign=table.campaign).do(f'strike Foe "{attack.name}" at=Ann')
            assert after["Ann"] != table["Ann"]


class TestWhoAttacks:
    def test_several_who_are_up_take_it_in_turns_from_the_selected_one(self, table):
        armed = [table[f"Skeleton{n}"] for n in (1, 2, 3)]
        assert attackers.attacker(armed, table["Mara"], set()).name == "Skeleton1"
        assert attackers.attacker(armed, table["Mara"], {"Skeleton1"}).name == "Skeleton2"
        assert attackers.attacker(armed, table["Skeleton3"], set()).name == "Skeleton3"
        assert attackers.attacker(armed, table["Skeleton3"], {"Skeleton3"}).name == "Skeleton1"

    def test_who_has_struck_is_forgotten_with_the_turn(self, tmp_path):
        with SavedTable(tmp_path / "save.toml", MARA, SKELETONS, "fight") as table:
            table.do("strike Skeleton1 Claw; next; strike Skeleton2 Claw; damage Mara 1")
            assert attackers.struck_this_turn(table.store.timeline.story_backwards()) == {"Skeleton2"}

    def test_the_likely_targets_are_the_other_side_and_first_whoever_is_up(self, table):
        table.do("fight Tam,Mara,Captain; damage Skeleton2 5")
        likely = attackers.likely_targets(table.campaign, table["Captain"], Harm.DAMAGE)
        assert [each.name for each in likely] == ["Tam", "Mara", "Skeleton1", "Skeleton3"]
