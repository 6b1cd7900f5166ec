import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from emberwatch.commands.completion import complete
from emberwatch.commands.registry import COMMANDS
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import CONTROL
from emberwatch.storage.history import snapshots
from emberwatch.storage.save.document import Document
from tests.commands.lines import CAST, any_line, chances
from tests.playing import MARA, TAM, Table

OTHERS = "add Brute CON=d10; add Wisp max_vit=2"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("  ", "empty"),
        ("xyzzy", "not a command"),
        ("damage Mara", "N is missing. Use: damage WHO N"),
        ("damage Mara 3 4", '"3 4" is not one amount'),
        ("injure Mara CON PRE", '"PRE" is one word too many'),
        ('damage "Mara 3', "never closed"),
        ("damage Mara 0", "from 1 to 9999"),
        ("damage Mara -1", "from 1 to 9999"),
        ("damage Mara 1.5", "whole number"),
        ("damage Wisp 1", "no Health sheet. Setting CON=d10 gives one"),
        ("wound Brute 1", "no Vitality sheet. Setting max_vit=5 gives one"),
        ("damage foes 1", "nobody alive"),
        ("stamina Mara 2", "needs a sign"),
        ("injure Mara LUCK", "Choose CON, PRE or STR"),
        ("mend Mara", "no Injury"),
        ("check Mara CON+", "not a Check"),
        ("spend Mara 6", "Refresh first"),
        ("spend Mara 1 md", "Trance first"),
        ("spend Mara 1 md=2", "stands alone"),
        ("wound Wisp 2; spend Wisp 1", "Restore VIT first"),
        ("release Mara Ward", "not an effect that Mara holds"),
        ("wound Wisp 2; pool Wisp 1", "set vit=-1"),
        ("wound Wisp 3; gasp Wisp hit", "a pool of 0"),
        ("time -1h", "only moves on"),
        ("time +90", "Give units"),
        ("time +0m", "from 1m"),
        ("downtime 36h", "whole days"),
        ("rest safe for=3h for=4h", "given twice"),
        ("rest safe broken=Mara", "WHO:TIME"),
        ("rest safe broken=Mara:7h", "the whole rest lasts 6h"),
        ("rest safe Mara aid=Tam", "not among those resting"),
        ("rest safe recover=Mara:STR", "not injured"),
        ("rest safe cap=Mara:4", "HP/Stamina"),
        ("rest short restore=1", "8h or more"),
        ("rest safe for=7h59m restore=1", "8h or more"),
        ("add Ilse", "needs a sheet"),
        ("add mara CON=d8", "already a Mara"),
        ("add Ilse CON=d7", "d12, d10, d8 or d6"),
        ("add Ilse CON=d8 con=d8", "given twice"),
        ("add Ilse vitals=1,2,3,4", "five Core Vitals"),
        ("add Ilse vitals=1,1,1,1,1 max_vit=3", "not both"),
        ("add Ilse max_vit=3 hp=4", "CON=d10 gives one"),
        ("damage Mara 100d1000", "the limit is 9999"),
        ("set Brute vit=1", "max_vit=5 gives one"),
        ("add Rat CON=d8 side=foe; set foes vit=1", "None of them has the sheet"),
        ("add Rat CON=d8 side=foe hp=0; fight foes", "None of them can take a turn"),
        ("set Mara rank=999999; rank Mara approved", "cannot pass 999999"),
        ("counter Mara arrows 3; counter Mara arrows -1 max=9", "plain number"),
        ("set Mara", "what to set"),
        ("set Mara hp=25", "maximum of 24"),
        ("set Mara stamina=13", "maximum of 12"),
        ("set Mara STR=d12/10", "above its healthy d10"),
        ("set Mara CON=none", "needs CON"),
        ("set Mara dead=maybe", "yes or no"),
        ("set Wisp max_vit=none", "needs a sheet"),
        ("injure Mara STR; set Mara STR=d6", "below d6"),
        ("rename Mara TAM", "already a Tam"),
        ("rename party Ilse", "Name one character"),
        ("next", "no fight"),
        ("end", "no fight"),
        ("fight; fight", "already on"),
        ("fight Mara init=Mara:3 init=Tam:4", "Tam: given initiative, but not in this fight"),
        ("fight Mara; delay", "Nobody is left"),
        ("fight; next; delay after=Mara", "no turn to come"),
        ("fight; join Tam", "already in the fight"),
        ("fight Mara; order Tam", "join it first"),
        ("fight Mara; leave Tam", "not in the fight"),
        ("fight Mara; condition Mara Dazed turn=Tam", "not in the fight"),
        ("fight Mara; set Mara dead=yes; next", "End the fight"),
        ("condition Mara Dazed for=3", "3r for rounds"),
        ("condition Mara Dazed for=3r until=long", "only one"),
        ("condition Mara Dazed for=1h ends=end", "only if it lasts for rounds"),
        ("clear Mara Dazed", "Mara's conditions"),
        ("counter Mara arrows -1", "Start one"),
        ("counter Mara arrows", "Say how many"),
        ("counter Mara arrows 9 max=5", "above its max"),
        ("counter Mara arrows 9 refill=long", "needs a max"),
        ("timer torch off", "not a timer"),
        ("settle", "no reminder"),
        ("setup", "what to set up"),
        ("setup vitals=Grit,Wits", "five Core Vitals"),
        ("checkpoint 12", "Give the checkpoint a word"),
        ("note Mara \x1b[2J", "control code (U+001B)"),
        ("fight all init=all:3 roll=\udc80", "control code"),
        ("import a\0b", "control code"),
    ],
)
def test_a_refusal_gives_its_reason(line, reason):
    earlier, _, refused = line.rpartition("; ")
    assert reason in Table(MARA, TAM, OTHERS, earlier).refusal(refused)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("damge Mara 3", "damage"),
        ("damage Marra 3", "Mara"),
        ("injure Mara COM", "CON"),
        ("rest saef", "safe"),
        ("rest safe borken=Mara:1h", "broken"),
        ("set Mara hpp=3", "hp"),
        ("set Mara size=lrage", "large"),
        ("rank Mara aproved", "approved"),
        ("add Ilse from=Bandt", "Bandit"),
    ],
)
def test_did_you_mean(line, meant):
    assert f"Did you mean {meant}?" in Table(MARA).refusal(line)


@pytest.mark.parametrize(
    ("form", "most", "too_much"),
    [
        ("damage Mara {}", 9999, 10000),
        ("time +{}", "1000d", "1000d1m"),
        ("add Rat max_vit=1 count={}", 999, 1000),
        ("add {} max_vit=1", "n" * 200, "n" * 201),
        ("add Ilse max_vit={}", 10, 11),
        ("add Ilse max_vit={}", 1, 0),
        ("add Ilse vitals=1,1,1,1,{}", 10, 11),
        ("add Ilse vitals=1,1,1,1,{}", 1, 0),
        ("set Mara vit={}", 10, 11),
        ("set Mara {}=d8", "A" * 16, "A" * 17),
        ("set Mara {}", *(" ".join(f"A{n}=d8" for n in range(count)) for count in (9, 10))),
        ("set Mara rank={}", 999_999, 1_000_000),
        ("note Mara {}", "n" * 2000, "n" * 2001),
        ("timer {} 1h", "n" * 60, "n" * 61),
        ("roll {}", "100d1000", "101d6"),
        ("roll 1{}+1", " " * 249_992, " " * 249_993),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_stated_limits(form, most, too_much):
    assert len(Table(MARA).refusal(form.format(too_much))) < 300
    assert Table(MARA).run(form.format(most)).events


@pytest.mark.parametrize("form", ["timer t{} 1h", "condition Mara c{}", "counter Mara c{} 1"])
def test_fifty_things_can_be_tracked(form):
    assert "The limit is 50" in Table(MARA, *map(form.format, range(50))).refusal(form.format(50))


MID_FIGHT = Table(*CAST, "fight; trance Mara 2; commit Mara 1 Ward; wound Korr 4").campaign
SAVE = Document.of(MID_FIGHT)
SCRAPS = [
    *' ",=:/+-.#d0²٣\t\n\r\0\x85\udc80\u0301ß李',
    "",
    '""',
    "99999999999999",
    "none",
    "all",
    "d%",
    "=d8",
]


def assert_a_result_or_a_clean_refusal(line):
    table = Table(campaign=MID_FIGHT)
    assert all(isinstance(whole, str) for whole in complete(line, table.context()).values())
    try:
        table.run(line)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 600
        assert not CONTROL.search(str(refusal))
        return
    assert not CONTROL.search(table.said.replace("\n", ""))
    assert line.encode().decode() == line
    assert snapshots.unpack(snapshots.pack(table.campaign)) == table.campaign
    if table.campaign != MID_FIGHT:
        assert Document.parse(SAVE.edited(table.campaign).data).campaign == table.campaign


@given(st.sampled_from(["", *COMMANDS, "add Ilse CON=d8", "set Mara", "note Mara", "rename Mara"]), st.text())
@example("commit Mara", "1d1-1 Light")
@settings(max_examples=200)
def test_any_text(start, text):
    assert_a_result_or_a_clean_refusal(f"{start} {text}")


@given(chances)
@settings(max_examples=100)
def test_any_slip_in_a_good_command(chance):
    for _ in range(10):
        examples = [command.example for command in COMMANDS.values()]
        line = chance.choice([any_line(chance, MID_FIGHT.named), chance.choice(examples)])
        for _ in range(chance.randint(1, 2)):
            at = chance.randint(min(4, len(line)), len(line))
            line = line[:at] + chance.choice(SCRAPS) + line[at + chance.choice([0, 0, 1, 3]) :]
        assert_a_result_or_a_clean_refusal(line)
