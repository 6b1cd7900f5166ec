"""Making, using and sharing items on the screen."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

CAST = (
    "remove all",
    *(f"add {name} CON=d10 hp=10" for name in ("Ann", "Bo", "Cy")),
    "add Orc max_hp=9 side=foe",
)
POTION = 'counter Ann potion 2 note="Red and fizzy" use="heal 3"'


@pytest.fixture
def save(tmp_path):
    return example(tmp_path, "ridge-road", *CAST)


def of_the_party(save, read):
    return [read(on_disk(save)[name]) for name in ("Ann", "Bo", "Cy")]


def test_an_item_is_made_in_giving_and_described_from_the_search(screen, save):
    assert "Use an item" not in screen.press(";").text
    screen.press("<escape>_<enter>potion 2<enter>Red<enter>cures 2d4<enter>")
    assert "not clear" in screen.status
    screen.press("heal 2d4<enter>")
    made = {"left": 2, "max": None, "refill": None, "note": "Red", "use": "heal 2d4"}
    assert on_disk(save)["Ann"]["counters"] == {"potion": made}
    screen.press("j_new item for Bo<enter>potion<enter><enter><enter>")
    assert on_disk(save)["Bo"]["counters"] == {"potion": made | {"left": 1}}
    screen.press("<ctrl+p>describe an item<enter>describe<enter>Blue<enter><enter>")
    assert on_disk(save)["Bo"]["counters"] == {"potion": made | {"left": 1, "note": "Blue"}}


@pytest.mark.parametrize(
    ("way", "hp"),
    [
        (lambda it: it.press("jj<ctrl+p>potion<enter><enter>"), [13, 10, 10]),
        (lambda it: it.press(";").click("Use an item").press("bo<enter>"), [10, 13, 10]),
        (lambda it: it.click("potion 2").click("Cy"), [10, 10, 13]),
        (lambda it: it.press("7").click("potion 2").press("<enter>"), [17, 10, 10]),
    ],
    ids=["search", "menu", "clicks", "real dice"],
)
def test_an_item_is_used_in_one_step(launch, save, way, hp):
    play(save, POTION)
    screen = way(launch(save, (120, 40)))
    assert of_the_party(save, lambda it: it["hp"]) == hp
    assert on_disk(save)["Ann"]["counters"]["potion"]["left"] == 1
    screen.press("u")
    assert of_the_party(save, lambda it: it["hp"]) == [10, 10, 10]
    assert on_disk(save)["Ann"]["counters"]["potion"]["left"] == 2


def test_what_does_harm_is_offered_for_a_foe_first_even_from_the_store(launch, save):
    play(save, 'supply acid 1 use="4 damage"')
    launch(save).press("<ctrl+p>acid<enter><enter>")
    assert (on_disk(save)["Orc"]["hp"], on_disk(save)["supplies"]) == (5, {"acid": 0})


@pytest.mark.parametrize(
    ("holder", "keys", "gold"),
    [
        ("supply", "_share<enter><enter>", [3, 3, 3]),
        ("supply", "j j _share<enter>9<enter>", [0, 4, 4]),
        ("counter Ann", "_<enter>share<enter><enter>", [5, 3, 3]),
        ("counter Orc", "/orc<enter>7_<enter>share<enter>", [2, 2, 2]),
    ],
)
def test_treasure_is_shared(launch, save, holder, keys, gold):
    play(save, f"{holder} gold 11")
    launch(save).press(keys)
    assert of_the_party(save, lambda it: it["counters"].get("gold", {"left": 0})["left"]) == gold


def test_a_counter_takes_what_is_typed_as_a_supply_does(launch, save):
    play(save, "counter Ann rope 1")
    launch(save).press("xgold +5<enter>xgold +2<enter>")
    assert on_disk(save)["Ann"]["counters"]["gold"]["left"] == 7
