"""A player who guesses at a secret learns nothing: they meet just what they would with no secret there."""

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.reports.players import players_view, story
from tests.phones import PhoneTable

COMMON = "set Mara alias=Stranger; trance Mara 4; counter Mara arrows 3"
SECRETS = (
    "add Vesper max_vit=3 side=foe hidden=yes; commit Mara 1 Curse secret=yes",
    "counter Mara poison 2 secret=yes; condition Mara Curse secret=yes; condition Mara Doom secret=yes",
)
OTHERWISE = ("commit Mara 1 Unguessed secret=yes",)
GUESSES = [
    *("counter 1 poison", "counter 9 poison", "counter 1 poisn", "release - Curse", "release - effect"),
    *("commit 1 Curse", "commit 1 curse", "commit 1 Vesper", "commit 1 Mara", "commit 1 Doom"),
    *("spend 9", "spend 1 Vesper"),
]


def seen_after(path, scripts, players, guess):
    with PhoneTable(path, COMMON, *scripts, f"setup players={players}") as table:
        seen = []
        name = guess.split(" ", 2)[-1]
        for at, words in enumerate([guess, f"release - {name}"]):
            try:
                table.tap(words, id_=f"tap{at}")
                if table.due:
                    seen.append(table.phone())
                    table.do("grant")
            except Refusal as refusal:
                assert "Mara has" not in str(refusal)
                seen.append(str(refusal))
            told = story.backwards(table.campaign, table.store.timeline.story_backwards())
            seen += [table.phone(), players_view.view(table.campaign), [it.events for it in told]]
        return seen


@pytest.mark.parametrize("players", ["ask", "act"])
@pytest.mark.parametrize("guess", GUESSES)
def test_a_guess_is_met_alike_with_and_without_the_secret(tmp_path, players, guess):
    with_secrets = seen_after(tmp_path / "a.toml", SECRETS, players, guess)
    assert with_secrets == seen_after(tmp_path / "b.toml", OTHERWISE, players, guess)


def test_a_secret_effect_keeps_its_dice_when_a_player_takes_its_name(table):
    table.do(COMMON, *SECRETS).tap("commit 2 Curse").do("grant").reopened()
    effects = [(it.name, it.dice, bool(it.secret)) for it in table["Mara"].vitality.effects]
    assert effects == [("Curse 2", 1, True), ("Curse", 2, False)]


def test_a_fight_among_the_hidden_leaves_the_phones_alone(table):
    table.do("add Spy max_vit=3 side=foe hidden=yes; call party initiative").tap("initiative 7")
    before = table.phone(), table.phone("Tam")
    for line in "fight Spy", "end":
        assert (table.do(line).phone(), table.phone("Tam")) == before
