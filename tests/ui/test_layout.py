"""What fits, what holds still, and what is safe to draw."""

import re

import pytest
from rich.cells import cell_len
from rich.color import Color
from textual import events

from emberwatch.ui.base.theme import EMBER, LIGHT
from emberwatch.ui.widgets.roster.entries import RosterEntry
from emberwatch.ui.widgets.roster.gauges import Gauge, HpBar
from emberwatch.ui.widgets.roster.names import shortened
from tests.storage.helpers import play
from tests.ui.driving import EXAMPLES, example, mouse, on_disk, post
from tests.ui.scenes import held_still

EVERY_PANEL = [*"re+FLPiB/?;l,", "?<tab>", "?<tab><tab>", "<ctrl+p>", "<tab>"]
AWKWARD = ["Bob [/x]", "李雷", "🐺 Fang", "A" + "very long name " * 12 + "Z", "[b]{x}\\"]
NOTE = "Parry: 2 Stamina halves a blow.\nFlees at half HP, towards the ford, with the toll ledger."


def test_six_characters_four_foes_and_what_is_due_fit_80_by_24(launch, save):
    play(save, "add wolf count=2", "wound Korr 9", "fight")
    screen = launch(save)
    assert screen.text.count("VIT ") >= 10 and screen.text.count("CON d") >= 6
    assert all(name in screen.text for name in ("Mara", "Wren", "Wolf4", "enter the Critical Recovery Pool"))
    assert " more" not in screen.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
def test_nothing_on_the_roster_moves_when_values_change(launch, save, size):
    screen = launch(save, size)
    regions = {widget: widget.region for widget in screen.app.screen.query(Gauge)}
    screen.press("14di<enter>9wjji<enter>oStunned<enter><enter>T20h<enter>")
    assert regions and all(widget.region == region for widget, region in regions.items())


def test_only_the_gauge_that_changed_is_redrawn(screen, monkeypatch):
    drawn, render = [], Gauge.render
    monkeypatch.setattr(Gauge, "render", lambda it: drawn.append((type(it), it.reading)) or render(it))
    with held_still():
        screen.press("7d")
    assert drawn == [(HpBar, (7, 20))]


def test_a_change_is_highlighted_until_it_fades(screen):
    def highlighted():
        accent = Color.parse(EMBER["accent"]).triplet
        segments = (it for strip in screen.strips for it in strip if it.style and it.style.reverse)
        return [it.text for it in segments if it.style.color.triplet == accent]

    with held_still():
        screen.press("7d")
    assert highlighted() == [" 7"]
    screen.run(screen.app.screen.query(HpBar).first()._end_highlight)
    assert highlighted() == []


def test_lethal_abilities_and_the_rests_left_are_shown(screen):
    assert re.search(r"CON d8!\s+PRE d6/8!\s+STR d12\s+WOUNDED\s+Short ×2 · Long now", screen.text)
    assert re.search(r"STR d12\s+Short at 18:00 · Long now", screen.press("r<enter>").text)


def test_a_fight_is_one_list_in_turn_order(launch, save):
    play(save, "fight Wolf2,Wren,Mara")
    screen = launch(save, (120, 40))
    rows = [screen.find(name)[1] for name in ("► Wolf2  HP", "▹ Wren   HP", "Mara", "Not fighting", "Tam")]
    assert rows == sorted(rows)
    screen.press("j1d")
    assert on_disk(save)["Wren"]["hp"] == 11


def test_the_panes_show_whoever_is_up_and_whoever_is_selected_in_full(launch, save):
    play(save, f'note Wolf1 "{NOTE}"', "condition Korr Cursed until=respite", "fight Wolf1,all")
    screen = launch(save, (120, 40)).press("/korr<enter>")
    side = " ".join(" ".join(line[82:-1] for line in screen.lines).split())
    assert " ".join(NOTE.split()) in side and "Cursed until a respite rest" in side
    assert "N back to Wolf1" in screen.status
    screen.press("N1d")
    assert on_disk(save)["Wolf1"]["hp"] == 15


def test_on_a_narrow_terminal_they_are_a_key_away(launch, save):
    play(save, f'note Wolf1 "{NOTE}"', "fight Wolf1,all")
    screen = launch(save).press("jjl")
    assert all(part in screen.text for part in (*NOTE.splitlines(), "Will not admit how bad it is."))
    screen.press("1d")  # a game key closes it and acts
    assert on_disk(save)["Tam"]["hp"] == 4


def test_conditions_are_not_cut_while_there_is_room(launch, save):
    labels = [f"Affliction{number}" for number in range(8)]
    play(save, "remove foes", *(f"condition Korr {label}" for label in labels))
    assert all(label in launch(save).text for label in labels)


def test_nor_is_one_that_must_wrap(launch, tmp_path):
    fight = (
        'add "Barrow Warden"',
        'condition Odo "Marked by the warden of the barrow"',
        "damage Odo 30",
        "fight",
    )
    screen = launch(example(tmp_path, "salt-marsh", *fight)).press("j")
    assert "barrow" in screen.text and "+1" not in screen.text


def test_the_fallen_shrink(launch, save):
    play(save, "fight")
    screen = launch(save, (120, 40)).press("/wolf1<enter>16d")
    assert re.search(r"Wolf1 +down", screen.text) and screen.text.count("STA ") == 7


@pytest.mark.parametrize(
    ("keys", "who"),
    [("<right>", "Tam"), ("<down>", "Korr"), ("<right><down><down><down>", "Wolf2"), ("<down><left>", "Tam")],
)
def test_the_arrows_follow_the_grid_of_cards(launch, save, keys, who):
    assert launch(save, (120, 40)).press(keys).app.session.selected_name == who


def test_a_long_roster_has_widgets_only_for_what_shows_and_scrolls(launch, save):
    play(save, "add Rat max_vit=1 side=foe count=592")
    screen = launch(save)
    assert "↓" in screen.text and len(screen.app.screen.query(RosterEntry)) < 20
    assert "Rat592" in screen.press("<end>").lines[-7] + screen.lines[-8] and "Mara" not in screen.text
    screen.press("<home>").run(post, screen.app, mouse(events.MouseScrollDown, 9, 5, button=0))
    assert "Korr" in screen.lines[1] and "↑ 2 more" in screen.text
    assert len(screen.app.screen.query(RosterEntry)) < 20


@pytest.mark.parametrize(
    "names",
    [
        ["Captain of the Guard 1", "Captain of the Guard 12"],
        ["Skeleton archer of the north gate", "Skeleton archer of the south gate"],
        ["美咲美咲美咲美咲1", "美咲美咲美咲美咲2"],
    ],
    ids=["by a number", "in the middle", "wide letters"],
)
def test_a_name_is_never_cut_where_it_differs(names):
    short = [shortened(name, 12, names) for name in names]
    assert len(set(short)) == len(names) and max(map(cell_len, short)) <= 12


@pytest.mark.parametrize("size", [(60, 20), (200, 55), (20, 6)], ids=str)
def test_every_panel_draws_awkward_names_at_any_size(launch, save, size):
    play(save, *(f'add "{name}" CON=d8 max_vit=10' for name in AWKWARD), "time +20h")
    screen = launch(save, size).press("<end>")
    for keys in ["", *EVERY_PANEL]:
        assert {cell_len(line) for line in screen.press(f"<escape>{keys}").lines} == {size[0]}, keys


@pytest.mark.parametrize("name", AWKWARD[:3] + AWKWARD[4:])
def test_users_text_is_shown_as_typed(launch, save, name):
    screen = launch(save, (120, 40)).press(f"+{name}<@CON>d8<enter>2d")
    assert on_disk(save)[name]["hp"] == 14
    assert f"{name} takes 2 damage, HP 14" in screen.status
    assert all(name in screen.press(f"<escape>{key}").text for key in "reL/")


def test_resizing_changes_between_cards_and_rows(launch, save):
    screen = launch(save, (120, 40))
    assert "╭─ Tam" in screen.text
    assert "╭" not in screen.resize(80, 24).text and "Wolf2" in screen.text
    assert "╭─ Tam" in screen.resize(120, 40).text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
def test_ascii_only(launch, tmp_path, home, size):
    (home / "settings.toml").write_text("ascii = true")
    save = tmp_path / "plain.toml"
    save.write_text((EXAMPLES / "ridge-road.toml").read_text("utf-8").replace("Æ", "Ae"))
    play(save, "time +20h")
    screen = launch(save, size)
    for keys in [*EVERY_PANEL, "F<enter> "]:
        assert {it for it in screen.press(f"<escape>{keys}").text if not it.isascii()} == set(), keys


@pytest.mark.parametrize("theme", [EMBER, LIGHT], ids=["ember", "light"])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    def luminance(colour):
        channels = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    colours = {name: luminance(colour) for name, colour in theme.items()}
    for tone in "plain", "dim", "accent", "danger", "magic", "condition", "foe":
        for ground in "paper", "raised", "chosen":
            darker, lighter = sorted((colours[tone], colours[ground]))
            assert lighter / darker >= 4.5, (tone, ground)
