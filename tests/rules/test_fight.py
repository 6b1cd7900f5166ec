import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import fight
from tests.playing import MARA, TAM, Table

CAST = MARA, TAM, "add Wolf CON=d8 max_vit=3 side=foe count=2"


def turns(table, count=5):
    """The turn now and those that follow, each with its round."""
    taken = [table.campaign.fight, *(table.do("next").campaign.fight for _ in range(count - 1))]
    return " ".join(f"{each.round}:{each.turn}" for each in taken)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("fight", "1:Mara 1:Tam 1:Wolf1 1:Wolf2 2:Mara", id="roster order"),
        pytest.param("fight Wolf2,party", "1:Wolf2 1:Mara 1:Tam 2:Wolf2 2:Mara", id="order given"),
        # G2
        pytest.param(
            "set Mara dead=yes; fight", "1:Tam 1:Wolf1 1:Wolf2 2:Tam 2:Wolf1", id="dead at the start"
        ),
        pytest.param("fight; set Tam dead=yes", "1:Mara 1:Wolf1 1:Wolf2 2:Mara 2:Wolf1", id="dies mid-fight"),
        pytest.param(
            "damage Wolf1 16; wound Wolf2 3; fight foes,party",
            "1:Mara 1:Tam 2:Mara 2:Tam 3:Mara",
            id="beaten foes",
        ),
        pytest.param(
            "fight; damage Wolf1 15; wound Wolf2 2", "1:Mara 1:Tam 1:Wolf1 1:Wolf2 2:Mara", id="hurt foes"
        ),
        pytest.param(
            "fight; damage Mara 24; wound Tam 9", "1:Mara 1:Tam 1:Wolf1 1:Wolf2 2:Mara", id="fallen party"
        ),
        # G3
        pytest.param("fight party; next; add Korr CON=d8", "1:Tam 1:Korr 2:Mara 2:Tam 2:Korr", id="added"),
        pytest.param("fight party; join Wolf2", "1:Mara 1:Tam 1:Wolf2 2:Mara 2:Tam", id="joins"),
        pytest.param(
            "fight; next; remove Tam", "1:Wolf1 1:Wolf2 2:Mara 2:Wolf1 2:Wolf2", id="removed on their turn"
        ),
        pytest.param(
            "fight; next; remove Mara", "1:Tam 1:Wolf1 1:Wolf2 2:Tam 2:Wolf1", id="removed after it"
        ),
        pytest.param(
            "fight; next; next; remove foes",
            "2:Mara 2:Tam 3:Mara 3:Tam 4:Mara",
            id="rest of the round removed",
        ),
        pytest.param(
            "fight; leave Mara; join Mara", "1:Tam 1:Wolf1 1:Wolf2 2:Tam 2:Wolf1", id="leaves and rejoins"
        ),
        pytest.param("fight; next; order Wolf2,Tam", "1:Tam 1:Wolf2 1:Wolf1 2:Wolf2 2:Tam", id="reordered"),
        pytest.param(
            "fight; next; rename Mara Ilse; rename Tam Korr",
            "1:Korr 1:Wolf1 1:Wolf2 2:Ilse 2:Korr",
            id="renamed",
        ),
        pytest.param("fight; delay", "1:Tam 1:Wolf1 1:Wolf2 1:Mara 2:Tam", id="delays to the end"),
        pytest.param("fight; delay after=Tam", "1:Tam 1:Mara 1:Wolf1 1:Wolf2 2:Tam", id="delays after one"),
    ],
)
def test_who_takes_the_turns(script, expected):
    assert turns(Table(*CAST, script)) == expected


@pytest.mark.parametrize(
    ("options", "faces", "order"),
    [
        pytest.param("init=Tam:15 init=Wolf2:-1", [], "Tam Wolf2 Mara Wolf1", id="those with none go last"),
        pytest.param("init=foes:12 init=party:3", [], "Wolf1 Wolf2 Mara Tam", id="tied groups"),
        pytest.param("roll=d20", [4, 9, 20, 9], "Wolf1 Tam Wolf2 Mara", id="rolled, with a tie"),
        pytest.param(
            "init=Mara:d6+10 init=Tam:7 roll=d20", [2, 1, 13], "Wolf2 Mara Tam Wolf1", id="given and rolled"
        ),
    ],
)
def test_the_highest_initiative_goes_first_and_ties_keep_their_order(options, faces, order):
    assert Table(*CAST).rolling(*faces).do(f"fight all {options}").shown["order"] == order.split()


def test_g1_each_turn_refreshes_its_owner_and_the_end_refreshes_everyone():
    table = Table(*CAST, "spend all 2; fight").reads("used=0").reads("used=2", "Tam")
    table.do("spend Mara 1; next").reads("used=1").reads("used=0", "Tam")
    table.do("end").reads("used=0 round=0 turn=None time=06:00").reads("used=0", "Wolf2")


def test_a_delayed_turn_does_not_refresh_twice():
    Table(*CAST, "fight party; spend Mara 2; delay; next").reads("turn=Mara used=2")


def test_g2_beaten_foes_raise_no_reminders():
    table = Table(*CAST, "condition foes Slow for=1m; wound foes 5; time +2d")
    assert table.shown["due"] == ["Fatigue Check: Mara and Tam"]


@pytest.mark.parametrize(
    "line", ["rest short", "downtime 1d", "time +1d nightly=safe", "plan safe go", "remove all", "leave all"]
)
def test_g3_what_ends_a_fight(line):
    assert Table(*CAST, "fight; damage Mara 1", line).campaign.fight is None


def test_nothing_more_is_heard_of_someone_removed():
    table = Table(*CAST, "fight foes; spend foes 1; remove foes")
    assert table.said.splitlines() == ["Wolf1: removed", "Wolf2: removed", "The fight ends in round 1"]


@given(st.lists(st.tuples(st.sampled_from(["add", "remove", "defeat"]), st.integers(1, 3)), max_size=12))
@settings(max_examples=40)
def test_no_number_is_handed_out_twice(moves):
    table, top = Table(*CAST, "fight"), 2
    for move, number in moves:
        wolves = [int(name[4:]) for name in table.names[2:]]
        if move == "add":
            table.do(f"add wolf count={number}")
            top = top if wolves else 0
            assert table.names[2:] == [f"Wolf{n}" for n in (*wolves, *range(top + 1, top + number + 1))]
            top += number
        elif wolves:
            wolf = f"Wolf{wolves[number % len(wolves)]}"
            table.do(f"remove {wolf}" if move == "remove" else f"set {wolf} dead=yes")


UPSETS = [
    *["next"] * 7,
    *["delay", "delay after={0}", "order {0}", "order {0},{1}", "leave {0}", "leave {0},{1}", "join {0}"],
    *[
        "remove {0}",
        "set {0} hp=0",
        "set {0} hp=5",
        "set {0} dead=yes",
        "set {0} dead=no",
        "add {new} CON=d8",
    ],
]


@given(
    st.lists(
        st.tuples(st.sampled_from(UPSETS), st.integers(0, 9), st.integers(0, 9)), min_size=25, max_size=50
    )
)
@settings(max_examples=150)
def test_whatever_upsets_the_order_everyone_able_gets_one_turn_a_round(upsets):
    def able():
        return {name for name in table.campaign.fight.order if not table[name].is_out}

    table = Table(*CAST, "add Korr CON=d8; fight")
    round_, started, owed = 1, ["Mara"], able()
    for step, (upset, *picks) in enumerate(upsets):
        line = upset.format(*(table.names[pick % len(table.names)] for pick in picks), new=f"New{step}")
        foretold, present = fight.up_next(table.campaign), set(table.campaign.fight.order)
        try:
            table.run(line)
        except Refusal:
            continue
        if (battle := table.campaign.fight) is None:
            break
        assert line != "next" or battle.turn == foretold
        owed = (owed | (set(battle.order) - present)) & able()
        if battle.round != round_:
            assert battle.round == round_ + 1
            assert owed <= set(started)
            round_, started, owed = battle.round, [], able()
        started += [
            line.split(":")[0].split()[0] for line in table.said.splitlines() if "takes the turn" in line
        ]
        assert len(started) == len(set(started))
        if "join" in line:  # whoever was passed over while down, and then left, is owed nothing
            owed -= battle.done
