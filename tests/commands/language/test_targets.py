import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from emberwatch.commands.language.syntax import quote
from emberwatch.model.refusal import Refusal
from tests.playing import MARA, TAM, Table

CAST = (
    'add Dan CON=d8; add Daniel CON=d8; add "Old Tom" CON=d8; add Ka\'el CON=d8; add Élan CON=d8',
    "add Wisp max_vit=2; add Ghost CON=d8 dead=yes; add Wolf CON=d8 side=foe",
)
PARTY = ["Dan", "Daniel", "Old Tom", "Ka'el", "Élan"]


def touched(table):
    return [event.who for event in table.events]


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("dan", ["Dan"]),
        ("DANI", ["Daniel"]),
        ("o", ["Old Tom"]),
        ('"old tom"', ["Old Tom"]),
        ("Old Tom", ["Old Tom"]),
        ("“Old Tom”", ["Old Tom"]),
        ("Dan, Old Tom, Wolf", ["Dan", "Old Tom", "Wolf"]),
        ('Old" "Tom', ["Old Tom"]),
        ("Ka'el", ["Ka'el"]),
        ("Ka’el", ["Ka'el"]),
        ("e\u0301lan", ["Élan"]),
        ('Wolf,"Old Tom",dan,Dan', ["Wolf", "Old Tom", "Dan"]),
        ("Wolf, Dan, Ka", ["Wolf", "Dan", "Ka'el"]),
        ("party", PARTY),
        ("FOES", ["Wolf"]),
        ("all", [*PARTY, "Wolf"]),
        ("foes,Dan", ["Wolf", "Dan"]),
    ],
)
@pytest.mark.parametrize("form", ["DAMAGE {} 1", "check {} CON+CON"])
def test_who_is_meant(form, who, expected):
    assert touched(Table(*CAST, form.format(who))) == expected


@pytest.mark.parametrize(
    ("who", "reason"),
    [
        ("Da", "could be Dan or Daniel"),
        ("Dan,Ghost", "Ghost is dead"),
        ("Dan,Wisp", "no Health sheet"),
        ("Dan,,Wolf", "not anyone here"),
        ("Dan Wolf", "not a whole number"),
    ],
)
def test_who_cannot_be_meant(who, reason):
    assert reason in Table(*CAST).refusal(f"damage {who} 1")


@pytest.mark.parametrize("line", ["remove party", "note party x", "set party hp=1", "hide all", "note Gho x"])
def test_the_roster_commands_include_the_dead(line):
    assert "Ghost" in touched(Table(*CAST, line))


@pytest.mark.parametrize("who", ["Ash Ghoul2", "ashghoul2", "ash2", "ghoul2", "ag2"])
@pytest.mark.parametrize(
    "form", ["damage {} 3", "note {} bites", "rename {} Bob", "fight {0} init={0}:d4 + 1"]
)
def test_copies_need_no_quotes(form, who):
    table = Table('add "Ash Ghoul" CON=d8 count=3')
    assert (
        Table(form.format(who), campaign=table.campaign).campaign
        == table.do(form.format('"Ash Ghoul2"')).campaign
    )


def test_a_whole_name_leaves_the_next_word_to_the_command():
    table = Table('add Ash CON=d8; add "Ash Ghoul" CON=d8', "note Ash Ghoul bit him; condition Ash Ghoul")
    assert (table["Ash"].note, table["Ash"].conditions[0].name) == ("Ghoul bit him", "Ghoul")


def test_a_number_is_taken_however_it_is_written():
    assert Table('add "Wolf #1" CON=d8', "add wolf").names == ["Wolf #1", "Wolf2"]


def test_a_template_is_kept_without_its_number():
    assert list(Table('add "Goblin #2" CON=d8').run('keep "Goblin #2"').templates) == ["Goblin"]


ODD_ONE_OUT = "add Ann CON=d10 PRE=d8 max_vit=3; add Bo CON=d8 max_vit=1; counter Ann rations 3"


@pytest.mark.parametrize(
    ("earlier", "form"),
    [
        ("", "check {} CON+PRE"),
        ("", "counter {} rations -1"),
        ("counter Bo rations 1", "counter {} rations -2"),
        ("", "counter {} rations off"),
        ("", "injure {} PRE"),
        ("injure Ann CON", "mend {}"),
        ("", "spend {} 2"),
        ("", "trance {} 2"),
        ("trance Ann 1", "commit {} 1 Ward"),
        ("trance Ann 1; commit Ann 1 Ward", "release {} Ward"),
    ],
)
def test_a_group_passes_over_and_names_an_odd_member(earlier, form):
    table, alone = Table(ODD_ONE_OUT, earlier), Table(ODD_ONE_OUT, earlier, form.format("Ann"))
    assert "Bo" in Table(ODD_ONE_OUT, earlier).refusal(form.format("party,Bo"))
    assert table.do(form.format("party")).campaign == alone.campaign
    assert table.said.startswith(f"{alone.said}\nBo: passed over")


def test_a_group_in_which_nobody_can_is_refused():
    assert "Ann has 3 rations, not 4" in Table(ODD_ONE_OUT).refusal("counter party rations -4")


def test_the_dead_keep_their_belongings_but_eat_no_rations():
    table = Table(ODD_ONE_OUT, "counter Bo rations 5; condition Bo Cursed; set Bo dead=yes")
    table.do("counter party rations -1; counter Bo rations -2; clear Bo Cursed")
    assert (table["Bo"].counters[0].left, table["Bo"].conditions) == (3, ())


def test_refused_for_one_is_refused_for_all():
    table = Table(MARA, TAM)
    assert "Mara has 5 Ready" in table.refusal("spend Tam,Mara 6")
    table.reads("used=0", "Tam")


@pytest.mark.parametrize("aid", ['aid="Old Tom",Dan', 'AID=dan aid="Old Tom"', "aid=Dan, Old", "aid=party"])
def test_options_take_quotes_lists_and_repeats(aid):
    table = Table(*CAST, "injure Dan,Old CON", f"rest safe {aid}")
    table.reads("CON=d8", "Dan").reads("CON=d8", "Old Tom")


def test_a_quoted_comma_continues_no_list():
    assert "too many" in Table(MARA).refusal('set Mara note="wait," Tam')


@pytest.mark.parametrize("name", ["party", "ALL", '"a,b"', '"a=b"', '"a""b"', '""', '" "', "\u200b"])
def test_a_name_that_commands_could_not_address_is_refused(name):
    assert "name" in Table().refusal(f"add {name} CON=d8")
    assert "name" in Table(MARA).refusal(f"rename Mara {name}")


@given(st.text(max_size=8) | st.sampled_from(["go", "Bob [/x]", "李雷", "a:b", "-3", "Mar", "d6", "🐺"]))
def test_any_name_that_is_accepted_can_be_addressed(name):
    table = Table(MARA)
    try:
        table.run(f"add {quote(name)} CON=d8")
    except Refusal:
        assume(False)
    for spelling in name, table.names[1]:
        table.run(f"damage {quote(spelling)} 5")
    table.run(f"rest safe cap={quote(name)}:1/0")
    assert [each.health.hp for each in table.campaign.characters] == [24, 7]


@given(
    st.lists(st.tuples(st.integers(0, 12), st.integers(1, 8)), min_size=2, max_size=4),
    st.sampled_from(["damage {} {}", "heal {} {}", "stamina {} -{}", "wound {} {}", "restore {} {}"]),
    st.integers(1, 15),
)
def test_one_amount_is_never_clamped_by_the_weakest_target(states, form, amount):
    cast = [
        f"add P{n} CON=d12 max_vit=8 hp={2 * left} stamina={left} vit={vit}"
        for n, (left, vit) in enumerate(states)
    ]
    one_by_one = Table(*cast, *(form.format(f"P{n}", amount) for n in range(len(states))))
    assert Table(*cast, form.format("all", amount)).campaign == one_by_one.campaign
