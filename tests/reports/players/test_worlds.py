"""Two campaigns that differ only in their secrets give the players the same bytes.

Either one world has no secrets at all, and the other plays the same commands with secret ones in between;
or both play the same commands, with different real names behind their aliases.
"""

from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from emberwatch.commands.language.syntax import quote
from emberwatch.model.refusal import Refusal
from emberwatch.notation.numbering import unnumbered
from emberwatch.reports.players import lately, players_view
from emberwatch.ui.drawing.players_board import heading, legend, sections
from tests.commands.lines import CAST, FORMS, WORDS, chances
from tests.playing import SavedTable, lines
from tests.reports.players.helpers import called

HOUR = 3600
# Each shares a word with the product's own sentences, and none with a public name or label.
HIDDEN = ["Long Vesper", "Short Spy", "Ready Stamina", "Safe Respite", "Dying Hit"]
# None waits on a Short Rest: that would give the rest something to do, and by the rules it then counts.
SECRET = [
    *["add {newcomer} CON=d8 max_vit=3 side=foe hidden=yes"] * 3,
    "add {newcomer} max_vit=3 side=foe; hide {newcomer}",
    "rename {hidden} {newcomer}",
    "remove {hidden}",
    "damage {hidden} 3",
    "wound {hidden} 1",
    "join {hidden}",
    "order {hidden}",
    "condition {hidden} Lurking for=1h",
    "condition {anyone} {naming} for=1h",
    "condition {anyone} {naming} for=1r",
    "condition {anyone} Cursed until=long secret=yes",
    "counter {anyone} {naming} 1 max=3 refill=long",
    "condition {anyone} Doomed 2 each={naming} secret=yes",
    "counter {anyone} doom 2 secret=yes",
    'counter {anyone} elixir 2 note=Black use="heal 1d4" secret=yes',
    "counter {anyone} locket 1 note={naming}",
    "supply scroll 2 use=glows secret=yes; use {anyone} scroll",
    *["add {newcomer} max_vit=3 count=1d3 to=Ambush", "add wolf to=Ambush"] * 2,
    "add {anyone} CON=d8 side=party to=Mirror; revise Mirror condition {anyone} Ward for=1h",
    "add {newcomer} max_vit=3 count=2 hidden=yes to=Lurkers; deploy Lurkers",
    "add {newcomer} max_vit=3 to=Crypt hidden=yes; condition {anyone} {of_newcomer} for=1h",
    "add {newcomer} max_vit=3 to=Vault alias=Shade; supply {of_newcomer} 2",
    "add Harpy max_vit=3 side=foe hidden=yes; condition {anyone} {of_harpies} for=1h",
    "counter {anyone} Magic 1 max=5 refill=long secret=yes",
    "counter {anyone} HP 1 max=5 refill=long secret=yes",
    "add Dragon max_hp=9 side=foe fights=no; prepare Lair Dragon",
    "add Dragon max_hp=9 side=foe fights=no; keep Dragon; remove Dragon",
    "add Hydra max_hp=9 side=foe fights=no; away Hydra; damage Hydra 9",
    *["add bandit count=1d3 hidden=yes", "add bandit hidden=yes"],  # no public label or new name says Bandit
    "revise Ambush rename Wolf {newcomer}",
    "muster Ambush Wolf +2",
    "prepare Ambush {hidden}",
    "encounter Ambush name=Ward note=arrows",
    "discard Ambush",
    "template add {newcomer} max_vit=2",
    "note {anyone} is a traitor",
    "journal {newcomer} is watching",
    "tell {newcomer} is watching; undo",
    "timer ambush 1h",
    *("event {newcomer} in=1h", "event Moon at=dusk every=3h", "event Moon done", "event Moon off", "agenda"),
    "supply {naming} 3 daily=each",
    "supply venom 2 daily=1 secret=yes",
    "counter {anyone} bribes 1 daily=1 secret=yes",
    "counter {hidden} {naming} 2; give {hidden} party {naming}",
    "counter {hidden} doom 2 secret=yes; give {hidden} party doom",
    *("away {hidden} rest=respite", "back {hidden}"),
    "roll 2d6",
    "checkpoint here",
    "damage {anyone} 2; undo",
]
# These would reach the hidden too. So would the groups `foes` and `all`, which are never named here.
PUBLIC = [
    form
    for form in FORMS.split("; ")
    if not form.startswith(("hide", "reveal", "unmask", "fight", "time next", "back all"))
    and "alias" not in form
    and "fight=" not in form
]
PUBLIC += ["fight {who},{other},party", "next"] * 8
PUBLIC += ["add bandit", "add bandit count=2", "add bandit count=2 to=Road; deploy Road"] * 3
# No real name here is ever given out, so an alias is cleared only from a name that both worlds share.
REAL_NAMES = ["Vesper", "Sable Crow", "Zed"], ["Quill", "Yorick", "Long Nettle"]
ALIASES = ['"Hooded figure"', "Stranger", "Mara"]
ALIASED = [
    *["add {real} CON=d8 max_vit=3 side=foe alias={alias}"] * 2,
    "add {real} CON=d10 max_vit=4 alias={alias}",
    "add {real} max_vit=3 side=foe count=2 alias={alias}",
    "add {real} max_vit=3 side=foe hidden=yes alias={alias}",
    "add {real} CON=d8; damage {real} 2; condition party {hex}; clear party {hex}; set {real} alias={alias}",
    "set {masked} alias={alias}",
    "group {masked},Wolf1 as={hex}",
    "rename {masked} {real}",
    'set {masked} name=Known alias=""',
    *("hide {masked}", "reveal {masked}", "remove {masked}", "damage {masked} 20", "order {masked}"),
    *["condition party {naming} 2 for=1h", "counter party {naming} 3", "supply {naming} 3"] * 2,
]


class World(SavedTable):
    def __init__(self, path):
        super().__init__(path, *CAST)
        self.dice = self.store._chance

    def play(self, script, when, seed=0):
        """Tells whether it was allowed."""
        self.dice.seed(seed)
        with patch("time.time", return_value=when), suppress(Refusal):
            return bool(self.do(script))
        return False

    @property
    def is_a_hidden_turn(self):
        return bool(self.campaign.fight) and self[self.campaign.fight.turn].hidden

    @property
    def marker(self):
        view = players_view.view(self.campaign)
        return view.round, view.turn

    def screen(self):
        """All that `watch` is drawn from."""
        events = lately.happenings(self.campaign, self.store.timeline.story_backwards())
        return players_view.view(self.campaign), events

    def drawn(self):
        view, events = self.screen()
        boards = sections(view, events, 120, 38), sections(view, events, 60, 12)
        rows = (row for board in boards for section in board.values() for row in section)
        return [it.markup for it in (heading(view, 100), legend(view, 100), *rows)]

    def recaps(self):
        calls = "log --markdown", "log --markdown --evening", "recap", "recap --all", "print --output -"
        return [called(*call.split(), self.store.path) for call in calls]


def public_line(chance, world):
    who = [*map(quote, world.names), "party"]
    words = {blank: chance.choice(choices) for blank, choices in WORDS.items()}
    return chance.choice(PUBLIC).format(**words, who=chance.choice(who), other=chance.choice(who))


def secret_script(chance, world):
    hidden = [name for name in world.names if world[name].hidden]
    someone = chance.choice(hidden or ["nobody"])
    form = chance.choice([form for form in SECRET if hidden or "{naming}" not in form])
    newcomer = chance.choice(HIDDEN)
    return form.format(
        newcomer=quote(newcomer),
        of_newcomer=quote(f"Charmed by {newcomer}"),
        of_harpies=quote("Stalked by harpies"),
        hidden=quote(someone),
        anyone=quote(chance.choice(world.names or ["nobody"])),
        naming=quote(f"Marked by {someone.split()[-1]}"),
    )


def pass_hidden_turns(plain, secret, when):
    if secret.campaign.fight and not plain.campaign.fight:
        assert secret.play("end", when)
    while secret.is_a_hidden_turn:
        marker = secret.marker
        assert secret.play("next", when)
        assert secret.marker == marker or not secret.is_a_hidden_turn


@given(chances)
@settings(max_examples=6)
def test_secrets_make_no_difference_to_the_players(chance):
    with (
        TemporaryDirectory() as folder,
        patch("time.time", return_value=0.0),
        World(Path(folder) / "plain.toml") as plain,
        World(Path(folder) / "secret.toml") as secret,
    ):
        now = 0.0
        for step in range(40):
            line = public_line(chance, plain)
            if plain.play(line, now, step):
                assert secret.play(line, now, step), line
                pass_hidden_turns(plain, secret, now)
                assert secret.screen() == plain.screen(), line
            for _ in range(2):
                now += chance.choice([60, 60, 60, 60, 4 * HOUR])
                secret.play(script := secret_script(chance, secret), now)
                assert secret.screen() == plain.screen(), script
            if step % 10 == 9:
                assert secret.recaps() == plain.recaps()
                assert secret.drawn() == plain.drawn()
        assert [status for status, _, _ in secret.recaps()] == [0, 0, 0, 0, 0]


PACK = "add Gnoll max_hp=5 side=foe count=2; group Gnoll1,Gnoll2"
FIGHT = (
    "fight Mara,Gnolls,Tam; next; damage Gnoll1 5; next; next; next; delay; next; ungroup Gnolls; next; end"
)

MORE_WOLVES = "add wolf; add wolf count=2; add wolf count=2 to=Den; deploy Den fight=party,Wolf7; next; end"


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("damage Mara 1", "counter Mara Magic 1 max=5 refill=short secret=yes", "rest short"),
        ("damage Mara 1", "counter Mara Stamina 1 max=5 refill=short secret=yes", "rest short"),
        (
            "set Mara CON=d8/12 PRE=d8/12; time 20:00; rest safe",
            "counter Mara doom 1 max=5 refill=long secret=yes; supply venom 2 daily=1 secret=yes",
            "rest safe for=23h; rest respite",
        ),
        ("", "add Dragon max_hp=9 side=foe; prepare Lair Dragon", "time +1h"),
        ("", "add Dragon max_hp=9 side=foe; keep Dragon; remove Dragon", "time +1h"),
        ("", "add Dragon max_hp=9 side=foe; away Dragon", "time +1h"),
        ("fight party", "add Dragon max_hp=9 side=foe; prepare Lair Dragon", "next; end"),
        ("", "add Orc max_hp=9 side=foe; away Orc; damage Orc 9", "time +1h"),
        ("", 'add Thief max_hp=9 side=foe hidden=yes; condition Mara "Stalked by thieves"', "rest short"),
        ("", 'add Harpies max_hp=9 side=foe hidden=yes; counter Mara "harpy feather" 1', "rest short"),
        ("", 'add Strahd max_hp=50 to=Crypt hidden=yes; condition Mara "Charmed by Strahd"', "rest short"),
        ("", 'add Strahd max_hp=5 to=Crypt alias=Count; supply "Strahd coins" 2', "rest short"),
        ("", 'add Strahd max_hp=5 to=Crypt hidden=yes; condition Mara "Hex of Strahd"; deploy Crypt', ""),
        (PACK, "add Flind max_hp=5 side=foe hidden=yes; group Flind as=Gnolls", FIGHT),
        (PACK, "cue Gnolls they flee at=half; cue Gnoll1 a key at=down; cue party a vision round=1", FIGHT),
        ("fight", "cue Mara the curse wakes at=half", "damage Mara 20; next; end; rest short"),
        ("", "add wolf count=4 hidden=yes", MORE_WOLVES),
        ("", "add bandit hidden=yes; add bandit count=2 hidden=yes", "add bandit; add bandit; time +1h"),
    ],
)
def test_each_kind_of_secret_makes_no_difference(tmp_path, before, secret, after):
    with (
        patch("time.time", return_value=0.0),
        World(tmp_path / "plain.toml") as plain,
        World(tmp_path / "secret.toml") as other,
    ):
        plain.do(before)
        other.do(before, secret)
        for line in ["", *lines(after)]:
            assert other.do(line).screen() == plain.do(line).screen(), line
        assert other.recaps() == plain.recaps()


@pytest.mark.parametrize(
    ("secret", "step", "as_seen"),
    [
        ('counter Mara elixir 2 use="heal 3" secret=yes', "use Mara elixir", "heal Mara 3"),
        ('supply elixir 2 use="heal 3" secret=yes', "use Mara elixir on=Tam", "heal Tam 3"),
        ('counter Spy dart 1 use="2 damage"', "use Spy dart on=Tam", "damage Tam 2"),
        ('counter Mara locket 2 note="The Spy wore it"', "give Mara Tam,Korr locket", ""),
        ("counter Spy rope 1 note=Cursed secret=yes", "give Spy Mara rope", ""),
        (
            "setup soak=Armour; stat Wolf1 Armour 3; attack Spy Stab 9",
            "strike Spy Stab at=Wolf1,Mara",
            "damage Wolf1 6; damage Mara 9",
        ),
        ("", "check Mara CON+PRE vs=9", "check Mara CON+PRE"),
    ],
)
def test_secret_items_armour_and_numbers_to_reach_make_no_difference(tmp_path, secret, step, as_seen):
    with (
        patch("time.time", return_value=0.0),
        World(tmp_path / "plain.toml") as plain,
        World(tmp_path / "secret.toml") as other,
    ):
        for world in plain, other:
            world.do("damage Mara,Tam 5; counter Mara rope 1")
        other.do("add Spy max_hp=5 side=foe hidden=yes", secret)
        plain.play(as_seen, 0.0)
        assert other.play(step, 0.0)
        assert other.screen() == plain.screen() and other.recaps() == plain.recaps()


@pytest.mark.parametrize("name", ["rope", '"spy glass"'])
def test_a_note_that_names_someone_hidden_makes_a_known_item_secret(tmp_path, name):
    with World(tmp_path / "save.toml") as world:
        world.do(f"counter Mara {name} 1; add Spy max_hp=5 hidden=yes; add Vesper max_hp=5 hidden=yes")
        assert world.screen()[0].party[0].counters
        assert "kept from the players" in world.do(f'counter Mara {name} note="Cut by Vesper"').said
        assert not world.screen()[0].party[0].counters
        assert world.do("reveal Spy,Vesper").screen()[0].party[0].counters[0].note == "Cut by Vesper"


def test_notes_and_places_make_no_difference_until_they_are_told(tmp_path):
    (tmp_path / "barrow.md").write_text("# 6. Stair\nDown to [[7. Well]].\n# 7. Well\n2d4 Wolves wait.\n")
    secrets = "setup notes=barrow.md; go 6", "read 7; notes wolves", "go 7", "go off", "go 6; undo"
    public = "damage Mara 2", "tell A stair goes down.", "time +1h", "rest short", "fight"
    with (
        patch("time.time", return_value=0.0),
        World(tmp_path / "plain.toml") as plain,
        World(tmp_path / "secret.toml") as other,
    ):
        for secret, line in zip(secrets, public, strict=True):
            assert other.do(secret).screen() == plain.screen(), secret
            assert other.do(line).screen() == plain.do(line).screen(), line
        assert other.recaps() == plain.recaps()


def test_draws_and_events_that_roll_make_no_difference(tmp_path):
    (tmp_path / "secret.md").write_text("# Omens\n1. 2d4 Wolves\n2. A traitor\n")
    with (
        patch("time.time", return_value=0.0),
        World(tmp_path / "plain.toml") as plain,
        World(tmp_path / "secret.toml") as other,
    ):
        other.do("event Sky every=day draw=Omens", "event Prowler every=1h chance=1in2 draw=Omens")
        for line in "time 5h", "rest safe", "time 3d nightly=unsafe", "undo":
            assert other.do(line).screen() == plain.do(line).screen(), line
            assert other.do("draw Omens", "undo").screen() == plain.screen(), line
        assert other.do("draw Omens").recaps() == plain.recaps()


@pytest.mark.parametrize(
    ("unseen", "appear"),
    [
        ("add wolf count=1 hidden=yes", "reveal {}"),
        ("add wolf count=1 hidden=yes", "away {0}; reveal {0}; back {0}"),
        ("add wolf count=1 alias=Shape", "unmask {}"),
        ("add wolf count=1 alias=Shape", "add wolf count=3; damage {} 1"),
    ],
)
def test_a_copys_number_does_not_tell_how_many_came_before_it(tmp_path, unseen, appear):
    with (
        patch("time.time", return_value=0.0),
        World(tmp_path / "plain.toml") as plain,
        World(tmp_path / "secret.toml") as other,
    ):
        other.do("add wolf count=3 hidden=yes alias=Shade")
        for world in plain, other:
            last = world.do(unseen).campaign.characters[-1].id
            for line in lines(appear):
                world.do(line.format(world.campaign.by_id[last].name))
        assert other.screen() == plain.screen() and other.recaps() == plain.recaps()


def aliased_script(chance, world, real_names):
    masked = [name for name in world.names if world[name].alias]
    real, someone = chance.choice(real_names), chance.choice(masked or ["nobody"])
    return chance.choice(ALIASED).format(
        real=quote(real),
        alias=chance.choice(ALIASES),
        masked=quote(someone),
        hex=quote(f"Hex of {real}"),
        naming=quote(f"Marked by {unnumbered(someone)}"),
    )


@given(chances)
@settings(max_examples=6)
def test_the_names_behind_aliases_make_no_difference_to_the_players(chance):
    with (
        TemporaryDirectory() as folder,
        patch("time.time", return_value=0.0),
        World(Path(folder) / "one.toml") as one,
        World(Path(folder) / "other.toml") as other,
    ):
        for step in range(80):
            seed, lines = chance.random(), []
            for world, real_names in zip((one, other), REAL_NAMES, strict=True):
                same = Random(seed)
                line = aliased_script(same, world, real_names) if step % 2 else public_line(same, world)
                lines.append(line)
                world.play(line, 0.0, step)
            assert one.screen() == other.screen(), lines
            if step % 20 == 19:
                assert one.recaps() == other.recaps()
                assert one.drawn() == other.drawn()
        assert [status for status, _, _ in one.recaps()] == [0, 0, 0, 0, 0]


@pytest.mark.parametrize("mistake", ["count = 0", "hp = 99", "hpp = 1", "hp = Vesper", 'name = "Vesper"'])
def test_a_mistake_in_an_encounter_does_not_name_it_to_the_players(tmp_path, mistake):
    with World(save := tmp_path / "save.toml") as world:
        world.do("add Vesper max_hp=5 to=Ambush")
    save.write_text(f"{save.read_text(encoding='utf-8')}{mistake}\n", encoding="utf-8")
    _, recap, errors = called("log", save, "--markdown")
    assert "run emberwatch show" in errors
    assert not any(secret in recap + errors for secret in ("Vesper", "Ambush", "creature"))
