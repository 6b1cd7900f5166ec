"""Autosave keeps a file as its owner laid it out."""

import re
import stat
import tomllib
from contextlib import suppress
from itertools import chain
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.commands import action
from emberwatch.commands.language import syntax
from emberwatch.commands.language.context import Context
from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.model.refusal import Refusal
from emberwatch.rules.identity import identified
from emberwatch.storage.save.document import Document
from emberwatch.storage.save.tables import TableEditor
from tests.storage.helpers import RIDGE, beside, hp, on_disk, play, posix_only

WORLD = SimpleNamespace(templates=tuple)
TOP = {"format": "1", "name": '"Ridge"', "day": "3", "time": "14:30:00"}
TABLES = {
    "setup": {"pool": "3", "sheets": '["health"]'},
    "timers": {"torch": '"50m"', '"wolf howl"': '"9h"'},
    "fight": {"round": "2", "turn": '"tam"'},
}
CHARACTERS = [
    {
        "name": '"Mara"',
        "abilities": {"con": '"D12"', "PRE": "8", "STR": "'d10'"},
        "injuries": {"CON": "1"},
        "hp": "14",
        "vitals": "[1, 2, 2, 2, 2]",
        "max_vit": "5",
        "effects": {"Ward": "1"},
        "note": '"""\n[[character]]\n# not a comment\nname = "Nobody"\n"""',
    },
    {
        "name": "'Tam'",
        "abilities": {"CON": '"d8"', "PRE": '"d10"'},
        "HP": "99",
        "had_respite": "false",
        "conditions": {"Stunned": {"rounds": "2"}, "Cursed": {"until": '"long"'}},
        "counters": {"arrows": {"left": "4", "max": "9", "refill": '"short"'}, "coins": "7"},
    },
    {
        "name": '"Wolf"',
        "side": '"Foe"',
        "max_vit": "4",
        "conditions": '["Prone"]',
        "note": "'''\n[setup]'''",
    },
]
COMMANDS = """
    damage Mara,Tam 3; heal party 30; injure Mara STR; injure Tam PRE; mend Mara; stamina Tam -2
    rank Tam approved; set Tam DEX=d12; set Mara CON=d10; set Wolf CON=d8; set Tam max_vit=3
    set Mara max_vit=7; set Wolf vitals=3,3,3,3,3; set Wolf size=large; set Wolf side=party; hide Wolf
    spend Mara 1; trance Mara 2; commit Mara 1 "Bright Light"; release Mara Ward; refresh Mara
    wound Mara 2; wound Wolf 5; pool Wolf 0; restore Mara 3 over; reduce Tam 4/1; reduce Tam off
    rest short; rest safe; rest respite; time +90m; time +2d; timer torch off; timer "wolf howl" off
    timer a.b 2h; settle; fight; fight Wolf,Mara; next; next; end; delay; order Wolf,Tam; leave Tam
    condition Tam Dazed for=2r; condition all Wet for=1h; condition Tam Stunned until=safe
    clear Tam Stunned; clear Tam Cursed; clear Wolf Prone; counter Tam arrows -1; counter Tam arrows off
    counter Tam coins max=30; counter Tam coins off; counter Mara "lamp oil" 3
    counter Tam arrows refill=never
    note Mara says "no" \\ # [[character]]; note Tam '''; rename Tam "Old #Tam"; add 李雷 CON=d8 max_vit=2
    remove Mara; remove Tam; remove Wolf; remove all; setup pool=none; setup limits=advisory name=Moor
    setup abilities=CON,WIT rest_healing=2 sheets=auto; undo; undo; undo
"""
LINES = re.split(r"; |\n +", COMMANDS.strip())


def inline(value):
    if isinstance(value, str):
        return value
    return "{" + ", ".join(f"{key} = {inline(each)}" for key, each in value.items()) + "}"


class Typist:
    """Writes the same campaign out in one of very many ways. Each comment says whose it is."""

    def __init__(self, chance, is_current=False):
        self.is_current = is_current  # in format 3, with ids
        self.chance, self.comments, self.owner = chance, 0, "top"
        self.chatty = chance.choice([0, 0.3, 1])
        self.indent = chance.choice(["", "", "  ", "\t"])

    def comment(self, before=""):
        self.comments += 1
        said = f"{before}# <{self.owner}:{self.comments}> it's [[character]] \""
        return said if self.chance.random() < self.chatty else ""

    def line(self, text):
        return [*filter(None, [self.comment()]), self.indent + text + self.comment("  ")]

    def table(self, path, data, prefix=""):
        """Gives the table's own lines, and those of its sub-tables."""
        own, below = [], []
        for key, value in self.chance.sample(list(data.items()), len(data)):
            way = "inline" if isinstance(value, str) else self.chance.choice(["inline", "dotted", "table"])
            if way == "inline":
                text = inline(value)
                if text.startswith("[") and self.chance.random() < 0.5:
                    text = f"[{self.comment(' ')}\n  {text[1:-1]},{self.comment(' ')}\n]"
                own += self.line(f"{prefix}{key}{self.chance.choice([' = ', '=', '   = '])}{text}")
            elif way == "dotted" or prefix:
                own += self.table(path, value, f"{prefix}{key}.")[0]
            else:
                header = self.line(f"[{path}{key}]")
                below += [*self.gap(), *header, *chain(*self.table(f"{path}{key}.", value))]
        return own, below

    def gap(self):
        return [""] * self.chance.choice([0, 1, 1, 2])

    def save(self, as_list=False):
        chance = self.chance
        top = {key: value for key, value in (TOP | TABLES).items() if chance.random() < 0.7}
        own, below = self.table("", top | {"format": "3"} if self.is_current else top)
        key, people = chance.choice(["character", "character", "Character", '"character"']), []
        for number, sheet in enumerate(CHARACTERS):
            character = sheet | {"id": f'"c{number}"'} if self.is_current else sheet
            if as_list:
                people += self.line(inline(character) + ",")
            else:
                self.owner = character["name"][1:-1]
                people += [*self.gap(), *self.line(f"[[{key}]]"), *chain(*self.table(f"{key}.", character))]
        self.owner = "top"
        if as_list:
            own, people = [*own, f"{key} = [", *people, "]"], []
        rest = chance.choice([below + people, people + below])
        text = "\n".join([*own, *rest, "", self.comment()]).rstrip("\n") + chance.choice(["", "\n", "\n\n"])
        return chance.choice(["", "\ufeff"]) + text.replace("\n", chance.choice(["\n", "\r\n"]))


def sittings(text, chance):
    """Gives the document before and after each of some random commands."""
    document, past, retired = Document.parse(text.encode()), [], {}
    document = document.with_ids(identified(document.campaign, None, 0))
    for step, line in enumerate(chance.choices(LINES, k=12), start=1):
        with suppress(Refusal):
            if line != "undo":
                context = Context(document.campaign, WORLD, RecordingRoller(chance.getrandbits(32)), step)
                campaign = action.run(action.parse(line), context).campaign
                past.append(document.campaign)
            else:
                campaign = past.pop() if past else document.campaign
            edited = document.edited(campaign, retired.get)
            retired |= edited.retired
            if edited is not document:
                yield document, edited
            document = chance.choice([edited, Document.parse(edited.data).with_ids(campaign)])


def comments(document, owners):
    return {found[0] for found in re.finditer(r"# <(\w+):\d+>.*\"", document.text) if found[1] in owners}


def tables(document):
    """Every table's keys in order, by where the table is."""

    def walk(data, path):
        yield path, list(data)
        for key, value in data.items():
            if isinstance(value, dict):
                yield from walk(value, (*path, key))

    data = tomllib.loads(document.text.removeprefix("\ufeff"))
    people = data.pop("character", None) or data.pop("Character", [])
    return dict([*walk(data, ()), *(pair for each in people for pair in walk(each, (each["name"],)))])


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.sampled_from([False] * 7 + [True]))
def test_any_layout_survives_any_commands(seed, as_list):
    chance = Random(seed)
    text = Typist(chance).save(as_list)
    with patch.object(TableEditor, "_afresh", side_effect=AssertionError("a table lost its layout")):
        for before, after in sittings(text, chance):
            assert Document.parse(after.data).campaign == after.campaign
            stayed = {"top", *before.campaign.named.keys() & after.campaign.named.keys()}
            assert comments(before, stayed) <= comments(after, stayed)
            assert after.text.startswith("\ufeff") == text.startswith("\ufeff")
            assert set(re.findall("\r?\n", after.text)) <= set(re.findall("\r?\n", text))
            old, new = tables(before), tables(after)
            for path in old.keys() & new.keys():
                kept = set(old[path]) & set(new[path]) - {"counters"}  # which may have to move inline
                assert [key for key in old[path] if key in kept] == [key for key in new[path] if key in kept]


WORDS = st.text("aAß.'\"\\#=[]{} \t\né\u0301’李🐺", min_size=1, max_size=6) | st.text(min_size=1)
NAMING = ["add {} max_vit=1", "rename Mara {}", "note all {}", "commit Ridge 1 {}", "timer {} 1h", "fight"]
NAMING += [
    "condition all {} for=2r",
    "counter all {} 1",
    "setup name={}",
    "set Mara {}=d12",
    "trance Ridge 2",
]


@given(st.lists(st.tuples(st.sampled_from(NAMING), WORDS), min_size=4, max_size=10))
def test_no_text_in_a_command_makes_a_save_that_will_not_open(commands):
    document = Document.parse(RIDGE.encode())
    document = document.edited(identified(document.campaign, None, 0))
    for line, word in commands:
        with suppress(Refusal):
            command = action.parse(line.format(syntax.quote(word)))
            document = document.edited(
                action.run(command, Context(document.campaign, WORLD, RecordingRoller(seed=0))).campaign
            )
        assert Document.parse(document.data).campaign == document.campaign


PARTY = """\
# The Ridge Road, second season
format = 3
name = "Ridge"

# Owed to the ferryman: 3 marks

# Mara leads.
[[character]]  # played by Jo
name = "Mara"
id = "k3x9qa"
max_vit = 5  # for now
# Ask about her brother.

# Tam follows.
[[character]]
name = "Tam"
id = "p7m2zd"
max_vit = 6
[character.counters]  # his pack
rope = 1

# ---- Foes ----

# Hungry.
[[character]]
name = "Wolf"
id = "w4hh6e"
max_vit = 4

# The end.
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        path = tmp_path / "by-hand.toml"
        path.write_bytes(text.encode())
        return path

    return write


@pytest.mark.parametrize(
    "who, their_own",
    [
        ("Mara", ["# Mara leads.", "# played by Jo", "# for now", "# Ask about her brother."]),
        ("Tam", ["# Tam follows.", "# his pack"]),
        ("Wolf", ["# Hungry."]),
    ],
)
def test_a_removed_character_takes_only_their_own_comments(written, who, their_own):
    path = written(PARTY)
    play(path, f"remove {who}")
    expected = [comment for comment in re.findall("#.*", PARTY) if comment not in their_own]
    assert re.findall("#.*", path.read_text()) == expected


@pytest.mark.parametrize(
    "line", ["remove Mara", "remove Tam", "remove Wolf", "remove Mara,Wolf", "remove all", "rename Tam Tom"]
)
def test_undoing_a_change_of_roster_restores_the_file_exactly(written, line):
    path = written(PARTY)
    play(path, line)
    play(path, "undo")
    assert path.read_text() == PARTY


@pytest.mark.parametrize(
    "restyle",
    [
        pytest.param(lambda text: text, id="plain"),
        pytest.param(lambda text: "\ufeff" + text.replace("\n", "\r\n"), id="BOM and CRLF"),
        pytest.param(
            lambda text: text.replace("[[character]]", '[[ "char\\u0061cter" ]]'), id="quoted header"
        ),
        pytest.param(
            lambda text: text.replace(
                "stamina = 7", "  STAMINA='7'\nconditions = []\ncheck_due = false\nmax_vit = 5"
            ),
            id="odd keys and stated defaults",
        ),
        pytest.param(
            lambda text: text.replace("injuries = { CON = 1 }", "injuries.con = 1"), id="dotted key"
        ),
        pytest.param(lambda text: text + "\n[timers]\n# none yet\n", id="empty table"),
    ],
)
def test_only_the_values_that_changed_are_rewritten(written, restyle):
    path = written(restyle(RIDGE))
    play(path, "damage Mara 3", "setup name=Moor")
    expected = RIDGE.replace("hp = 14", "hp = 11").replace("The Ridge Road", "Moor")
    assert path.read_bytes() == restyle(expected).encode()


@pytest.mark.parametrize(
    "text, line",
    [
        pytest.param(RIDGE.rstrip(), "add Ilse max_vit=3", id="no final newline"),
        pytest.param(RIDGE.rstrip() + "  # no final newline", "fight", id="ends in a comment"),
        pytest.param(
            RIDGE.replace("[[character]]", "[[Character]]"), "add Ilse max_vit=3", id="capitalised header"
        ),
        pytest.param(RIDGE + "[fight]\n", "add Ilse max_vit=3", id="added to an implied order"),
        pytest.param(RIDGE + "[fight]\n", "remove Mara", id="removed from an implied order"),
        pytest.param(
            RIDGE + '[fight]\norder = ["Ilse"]\n', "add Ilse max_vit=3", id="order names only the newcomer"
        ),
        pytest.param(
            RIDGE + '[fight]\norder = ["Ilse", "Mara"]\n',
            "add Ilse max_vit=3",
            id="order names the newcomer first",
        ),
        pytest.param(
            RIDGE + 'conditions.Held = { rounds = 2, turn = "Ilse" }\n',
            "add Ilse max_vit=3",
            id="condition names the newcomer",
        ),
        pytest.param(
            RIDGE + "[character.counters.teeth]\nleft = 3\n", "counter Ridge claws 2", id="sub-table"
        ),
        pytest.param('[[character]]\nname = "Mara"\nmax_vit = 5', "remove all", id="last character removed"),
        pytest.param("character = []", "add Ilse max_vit=3", id="inline list"),
    ],
)
def test_what_is_saved_means_what_was_played(written, text, line):
    path = written(text)
    assert play(path, line) == on_disk(path)


def test_an_inline_table_of_several_lines_keeps_each_comment_with_its_key(written):
    lines = "  rope = 2,  # fifty feet\n  # From the ferry.\n  oil = 4,\n"
    path = written(f"{RIDGE}counters = {{\n{lines}}}\n")
    play(path, "counter Ridge salt 1")
    assert path.read_text() == f"{RIDGE}counters = {{\n{lines}  salt = 1,\n}}\n"


def test_a_table_that_an_edit_garbles_is_set_out_afresh_with_its_comments(written):
    path = written(RIDGE.replace("[[character]]", "[[Character]]"))
    parse = tomlkit.parse
    with patch("tomlkit.parse", lambda text: parse(text.replace("stamina = 7", "stamina = 1"))):
        play(path, "damage Mara 3")
    assert hp(on_disk(path)) == 11
    assert re.findall("#.*", path.read_text()) == ["# healthy dice", "# steps lost", "# VIT lost"]


@posix_only
@pytest.mark.parametrize(
    "mode",
    [
        pytest.param(0o600, id="private"),
        pytest.param(0o640, id="group may read"),
        pytest.param(0o666, id="anyone may write"),
    ],
)
def test_permissions_survive_and_cover_the_history(written, mode):
    path = written(RIDGE)
    path.chmod(mode)
    play(path, "damage Mara 3")
    assert {stat.S_IMODE(file.stat().st_mode) for file in (path, beside(path, "history"))} == {mode}


@posix_only
def test_a_link_stays_a_link_and_shares_the_history(save):
    link = save.with_name("link.toml")
    link.symlink_to(save.name)
    play(link, "damage Mara 3")
    assert link.is_symlink() and hp(on_disk(save)) == 11
    assert hp(play(save, "undo")) == 14
