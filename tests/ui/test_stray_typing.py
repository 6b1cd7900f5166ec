"""A name or a command, typed with no prompt open and followed by Enter, changes nothing."""

import httpx
import pytest

from emberwatch.commands.registry import COMMANDS
from emberwatch.storage import new_campaigns
from emberwatch.ui.state import runs, stray_words
from emberwatch.web import server
from tests.storage.helpers import play
from tests.ui.driving import example, keys, on_disk

everywhere = pytest.mark.parametrize("setting", [(), ("fight",)], ids=["outside a fight", "in a fight"])


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """However busy the machine, the keys of a test follow each other closely."""
    monkeypatch.setattr(runs, "PAUSE", 10**6)
    monkeypatch.setattr(stray_words, "PAUSE", 10**6)


def key_by_key(screen, script):
    """Presses each key only when the last has acted, as a person does."""
    for key in keys(script):
        screen.press(f"<{key}>" if key[1:] else key)
    return screen


def is_searching_for(screen, typed):
    return f"Find: {typed}" in screen.status and len(screen.app.screen_stack) == 2


@everywhere
@pytest.mark.parametrize("name", new_campaigns.EXAMPLES)
def test_a_name_selects_its_bearer(launch, tmp_path, name, setting):
    screen = launch(save := example(tmp_path, name, *setting))
    session, before = screen.app.session, save.read_bytes()
    for who in reversed(session.order):
        for typed in who, who.lower():
            key_by_key(screen.press("<home>"), f"{typed}<enter>")
            assert (session.selected_name, screen.app.screen.is_at_rest) == (who, True), typed
            assert save.read_bytes() == before, typed


@everywhere
def test_a_commands_word_goes_to_the_search(launch, save, setting):
    play(save, "damage Korr 1", "damage Tam 1", "undo", *setting)
    screen = launch(save)
    session, before = screen.app.session, save.read_bytes()
    for word in COMMANDS:
        assert is_searching_for(key_by_key(screen, f"{word}<enter>"), word), word
        assert (save.read_bytes(), session.selected_name) == (before, "Mara"), word
        screen.press("<escape>")


@everywhere
@pytest.mark.parametrize("name", new_campaigns.EXAMPLES)
def test_words_that_arrive_whole_never_reach_the_history(launch, tmp_path, name, setting):
    screen = launch(example(tmp_path, name, *setting))
    session = screen.app.session
    before = session.store.timeline.cursor
    prepared = [it.name for it in session.campaign.encounters]
    screen.press("".join(f"{it.lower()}<enter><escape>" for it in (*COMMANDS, *prepared, *session.order)))
    assert session.store.timeline.cursor == before and session.selected_name == session.order[-1]


def test_the_search_then_does_what_was_meant(screen, save):
    assert is_searching_for(key_by_key(screen, "wound korr 2<enter>"), "wound korr 2")
    assert [on_disk(save)[name]["vit"] for name in ("Mara", "Korr")] == [4, 7]
    screen.press("<enter>")
    assert [on_disk(save)[name]["vit"] for name in ("Mara", "Korr")] == [4, 5]


def test_a_name_that_several_share_is_searched_for(screen):
    assert is_searching_for(key_by_key(screen, "wolf<enter>"), "wolf")
    assert screen.press("<down><enter>").app.session.selected_name == "Wolf2"


def test_real_keys_just_before_the_word_stand(screen, save):
    key_by_key(screen, "3d jj wolf<enter><escape>.")
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Tam", "Korr")] == [8, 5, 14]
    assert on_disk(save)["Mara"]["vit"] == 4


def test_a_name_whose_own_keys_remove_its_bearer(launch, save):
    play(save, "rename Mara Xan")
    before = save.read_bytes()
    key_by_key(launch(save), "Xan<enter>")
    assert save.read_bytes() == before


def test_real_keys_that_begin_a_word_act_at_once(screen, save):
    assert on_disk(save)["Mara"]["vit"] == 4
    screen.press("w")
    assert on_disk(save)["Mara"]["vit"] == 3
    key_by_key(screen, "join cover<enter><enter>")
    assert [it["name"] for it in on_disk(save)["Tam"]["conditions"]] == ["in cover"]


def test_the_players_see_nothing_of_a_name_and_all_of_real_keys(screen, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", ())
    url = screen.press("<ctrl+l><escape>").app.session.sharing.url()

    async def page():
        async with httpx.AsyncClient(trust_env=False) as client:
            return (await client.get(f"{url}/view")).text

    def after(script):
        return screen.press(script)._runner.run(page())

    before = after("")
    assert [after(it) == before for it in ("w", "r", "e", "n", "<enter>")] == [True] * 5
    wounded = after("w<up>")
    assert before != wounded != after("3d")


def test_slow_keys_that_happen_to_spell_a_name_stand(screen, save, monkeypatch):
    monkeypatch.setattr(stray_words, "PAUSE", -1)
    key_by_key(screen, "tam<enter>")
    assert on_disk(save)["Mara"]["used"] == 2


@pytest.mark.parametrize("name", ["quill", "aquila"])
def test_q_in_a_name_does_not_quit(launch, save, name):
    play(save, f"rename Korr {name}")
    screen = key_by_key(launch(save), f"{name}<enter>")
    assert screen.app.return_code is None and screen.app.session.selected_name == name


def test_q_alone_still_quits_where_it_could_begin_a_name(terminal, save):
    play(save, "rename Korr Quill")
    assert terminal("play", save).wait_for("Quill").burst("q").wait_for_exit() == 0


@pytest.mark.parametrize(
    ("script", "is_told"), [("sOa", True), ("swear<escape>", False), ("warm<escape>", True), ("O", False)]
)
def test_a_run_that_met_unknown_keys_says_how_to_take_it_back(screen, save, script, is_told):
    before = save.read_bytes()
    assert ("ctrl+z takes them all back" in screen.press(script).status) == is_told
    assert "takes them all back" not in screen.press("<ctrl+z>").status
    assert save.read_bytes() == before


def test_a_slip_that_undid_earlier_play_says_so(launch, save):
    play(save, "damage Tam 1")
    assert "one undid earlier play" in launch(save).press("u%s").status


def test_the_start_of_a_long_name_goes_to_the_search(launch, save):
    play(save, "rename Tam Seraphine")
    before, screen = save.read_bytes(), launch(save).press("Sera<enter>")
    assert screen.press("<enter>").app.session.selected_name == "Seraphine"
    assert save.read_bytes() == before
