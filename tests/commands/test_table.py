import pytest

from emberwatch.commands import action
from emberwatch.commands.completion import complete
from emberwatch.commands.registry import COMMANDS, KEYS, check_applies
from emberwatch.model.refusal import Refusal
from tests.playing import MARA, TAM, Table

PROMISED = """add remove rename note set damage heal stamina injure mend rest time downtime rank roll check
spend trance refresh commit release wound restore pool gasp fight next end hide reveal undo redo"""
READY_FOR = {
    "mend": "injure Mara CON",
    "commit": "trance Mara 1",
    "release": "trance Mara 1; commit Mara 1 Ward",
    "pool": "wound Korr 4",
    "gasp": "wound Korr 4; pool Korr 0",
    **dict.fromkeys(["clear", "secret"], "condition Tam Stunned"),
    "settle": "time +1d",
    "join": "fight Mara",
    **dict.fromkeys(["next", "delay", "order", "leave", "end"], "fight"),
}
NEED_MORE_THAN_A_CAMPAIGN = {"forget", "import", "rewind"}


def test_every_promised_command_is_there():
    assert set(PROMISED.split()) <= COMMANDS.keys()


@pytest.mark.parametrize("word", COMMANDS)
def test_every_command_has_help_and_an_example_that_works(word):
    command = COMMANDS[word]
    assert command.help and all(option.help for option in command.options)
    assert action.parse(command.example).command is command
    if word not in NEED_MORE_THAN_A_CAMPAIGN:
        assert Table(MARA, TAM, "add Korr max_vit=3; add wolf", READY_FOR.get(word, "")).run(command.example)


def test_no_two_keys_clash():
    assert len({key.default for key in KEYS.values()}) == len(KEYS)


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("release", "holds no effect"),
        ("clear", "no condition"),
        ("damage", "no Health sheet"),
        ("spend_magic", "Trance first"),
        ("next", "no fight"),
    ],
)
def test_a_key_that_does_not_apply_says_why(key, reason):
    table = Table("add Wisp max_vit=2")
    with pytest.raises(Refusal, match=reason):
        check_applies(KEYS[key], table.campaign, [table["Wisp"]])


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dam", ["damage "]),
        ("RES", ["restore ", "rest "]),
        ("damage ", ["damage Mara", 'damage "Old Tom"', "damage party", "damage foes", "damage all"]),
        ("damage w", []),
        ("wound w", ["wound Wisp"]),
        ("heal g", []),
        ("remove g", ["remove Ghost"]),
        ('damage "old t', ['damage "Old Tom"']),
        ("damage Mara,o", ['damage Mara,"Old Tom"']),
        ("injure Mara s", ["injure Mara STR"]),
        ("injure Old s", []),
        ("release Mara w", ['release Mara "Wall of Ash"']),
        ("rest s", ["rest short", "rest safe"]),
        ("rest safe br", ["rest safe broken="]),
        ("rest safe aid=m", ["rest safe aid=Mara"]),
        ("restore Mara 1 o", ["restore Mara 1 over"]),
        ("set Mara size=l", ["set Mara size=large"]),
        ("add mo", ['add "Moss Bear"']),
        ("xyzzy ", []),
    ],
)
def test_completion(typed, offered):
    table = Table(MARA, 'add "Old Tom" CON=d8; add Wisp max_vit=2; add Ghost CON=d8 dead=yes')
    table.do("trance Mara 1; commit Mara 1 Wall of Ash")
    assert list(complete(typed, table.context()).values()) == offered


def test_an_empty_line_offers_every_command():
    assert list(complete("", Table().context())) == list(COMMANDS)
