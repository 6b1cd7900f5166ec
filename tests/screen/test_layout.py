"""What fits, what holds still, and what is safe to draw."""

import re

import pytest
from rich.cells import cell_len
from rich.color import Color
from textual import events

from emberwatch.ui.look import COLOURS
from emberwatch.ui.widgets.canvas import Canvas
from emberwatch.ui.widgets.gauges import Gauge, HpBar
from tests.screen.driving import EXAMPLES, on_disk
from tests.screen.scenes import held_still
from tests.storage.helpers import play

EVERY_PANEL = [
    "r",
    "e",
    "+",
    "F",
    "L",
    "P",
    "i",
    "B",
    "/",
    "?",
    "?<tab>",
    "?<tab><tab>",
    "<ctrl+p>",
    "<tab>",
    ",",
]
AWKWARD = ["Bob [/x]", "李雷", "🐺 Fang", "A" + "very long name " * 12 + "Z", "[b]{x}\\"]


def test_six_characters_four_foes_and_what_is_due_fit_80_by_24(launch, save):
    play(save, "add wolf count=2", "wound Korr 9", "fight")
    screen = launch(save)
    assert screen.text.count("VIT ") >= 10 and screen.text.count("CON d") == 6
    assert all(name in screen.text for name in ("Mara", "Wren", "Wolf4", "enter the Critical Recovery Pool"))
    assert " more" not in screen.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_nothing_moves_when_values_change(launch, save, size):
    screen = launch(save, size)
    places = {widget: widget.place for widget in screen.app.query(Canvas)}
    screen.press("14di<enter>9wjji<enter>oStunned<enter><enter>T20h<enter>F<enter>n")
    assert all(widget.place == place for widget, place in places.items() if place)


def test_only_the_gauge_that_changed_is_redrawn(screen, monkeypatch):
    drawn = []
    monkeypatch.setattr(Gauge, "watch_slice", lambda gauge: drawn.append((type(gauge), gauge.slice.value)))
    screen.press("7d")
    assert drawn == [(HpBar, (7, 20))]


def test_a_change_is_highlighted_until_it_fades(screen):
    def highlighted():
        accent = Color.parse(COLOURS["ember"]["accent"])
        strips = screen.app.screen._compositor.render_strips()
        return [it.text for strip in strips for it in strip if it.style.bgcolor == accent]

    with held_still():
        screen.press("7d")
    assert highlighted() == [" 7"]
    screen.run(screen.app.query(HpBar).first()._settle)
    assert highlighted() == []


def test_lethal_abilities_and_the_rests_left_are_shown(screen):
    assert re.search(r"CON d8!\s+PRE d6/8!\s+STR d12\s+Short ×2\s+Long now", screen.text)
    assert re.search(r"STR d12\s+Short 18:00 Long now", screen.press("r<enter>").text)
    assert re.search(r"Short ×3\s+Long in 15h", screen.press("r2<enter>").text)


def test_a_long_roster_scrolls_with_the_selection_and_the_wheel(launch, save):
    play(save, "add Rat max_vit=1 side=foe count=90")
    screen = launch(save)
    assert "↓" in screen.text and "Rat90" not in screen.text
    assert "Rat90" in "".join(screen.press("<end>").lines[:-3]) and "Mara" not in "".join(screen.lines[:-5])
    screen.press("<home>").run(
        screen.app.take, events.MouseScrollDown(None, 9, 5, 0, 1, 0, False, False, False)
    )
    assert "Tam" in screen.lines[1] and "↑ 1 more" in screen.text


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40), (240, 60), (20, 6)])
def test_every_panel_draws_awkward_names_at_any_size(launch, save, size):
    play(save, *(f'add "{name}" CON=d8 max_vit=10' for name in AWKWARD), "time +20h")
    screen = launch(save, size).press("<end>")
    for keys in ["", *EVERY_PANEL]:
        assert {cell_len(line) for line in screen.press(f"<escape>{keys}").lines} == {size[0]}


@pytest.mark.parametrize("name", AWKWARD[:3] + AWKWARD[4:])
def test_users_text_is_shown_as_typed(launch, save, name):
    screen = launch(save, (120, 40)).press(f"+{name}<tab>d8<enter>2d")
    assert on_disk(save)[name]["hp"] == 14
    assert f"{name} HP 16 → 14" in screen.status and name in screen.press("r").text


def test_resizing_changes_between_cards_and_rows(launch, save):
    screen = launch(save, (120, 40))
    assert "╭─ Tam" in screen.text
    assert "╭" not in screen.resize(80, 24).text and "Wolf2" in screen.text
    assert "╭─ Tam" in screen.resize(120, 40).text


def test_ascii_only(launch, tmp_path, home):
    (home / "settings.toml").write_text("ascii = true")
    save = tmp_path / "plain.toml"
    save.write_text((EXAMPLES / "ridge-road.toml").read_text("utf-8").replace("Æ", "Ae"))
    play(save, "time +20h")
    for size in (80, 24), (120, 40):
        screen = launch(save, size)
        assert all(
            screen.press(f"<escape>{keys}").text.isascii()
            for keys in ["F<enter> ", *EVERY_PANEL[4:], "r", "e"]
        )


@pytest.mark.parametrize("theme", COLOURS)
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    def luminance(colour):
        channels = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    colours = {name: luminance(colour) for name, colour in COLOURS[theme].items()}
    for ink in "text", "dim", "accent", "danger", "magic", "foe":
        for ground in "paper", "raised", "chosen":
            darker, lighter = sorted((colours[ink], colours[ground]))
            assert lighter / darker >= 4.5, (ink, ground)


def test_a_panel_keeps_wide_letters_whole(launch, save):
    play(save, "rename Tam 美咲美咲美咲美咲", "rename Korr x美咲美咲美咲美咲")
    screen = launch(save)
    assert screen.press("F").text.count("美咲美咲美咲美咲") == 2
    assert "14/20" in screen.press("<escape>L<escape>").text
