import sys
import time
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from emberwatch.storage import save_files
from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

BARROW = """\
# 6. Stair

Worn steps lead down to [[7. The Well]].

# 7. The Well

> A dry shaft drops into the dark.

The rope is rotten: a fall deals 2d6. At the bottom wait 3 Bandits, with [[Loot]]. Back: [[6. Stair]]

# Loot

| d4 | Find |
|-|-|
| 1-4 | 2 Bandits in a sack |
"""


@pytest.fixture
def notes(tmp_path):
    (path := tmp_path / "ridge-road.md").write_text(BARROW)
    return path


@pytest.fixture
def at_the_well(launch, tmp_path, notes):
    return launch(example(tmp_path, "ridge-road", "go 6", "go 7"))


def saved(screen):
    return on_disk(screen.app.session.store.path)


def bandits(screen):
    return sum(name.startswith("Bandit") for name in saved(screen))


def told(screen):
    return [it.text for it in save_files.load(screen.app.session.store.path).campaign.journal if it.told]


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (110, 30), (200, 55)])
def test_the_place_is_read_beside_the_whole_party(at_the_well, size):
    text = at_the_well.resize(*size).text
    assert all(it in text for it in ("7. The Well", "A dry shaft", "Stair ✓", "Mara", "Wren", "Korr"))
    assert "■■■■◇◇◆" in text.replace(" ", "")  # all seven of Ælin's dice


def test_a_click_rolls_deploys_draws_or_opens(at_the_well):
    assert "2d6" in at_the_well.click("2d6").status
    assert bandits(at_the_well.click("3 Bandits")) == 3
    assert bandits(at_the_well.click("Loot").click("2 Bandits in")) == 5
    assert "Worn steps" in at_the_well.click("6. Stair").text
    assert saved(at_the_well)["place"] == "7. The Well"
    assert "A dry shaft" in at_the_well.press("<escape>").text


def test_a_key_does_the_same(at_the_well):
    assert bandits(at_the_well.press("<ctrl+f>bandit<enter>")) == 3
    assert bandits(at_the_well.press("<ctrl+f>loot<enter><ctrl+f><enter>")) == 5


def test_a_cue_is_live(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "cue Wolf1 2 Bandits come at=half", "fight", "damage Wolf1 9")
    assert bandits(launch(save).click("2 Bandits")) == 2


def test_an_event_and_a_creatures_note_are_live(launch, tmp_path):
    screen = launch(
        example(tmp_path, "ridge-road", "note Mara owes 2 Bandits", 'event "1 Bandit" in=1m', "time +1m")
    )
    assert bandits(screen.click("1 Bandit")) == 1
    assert bandits(screen.resize(120, 40).press("/mara<enter><ctrl+f>×2<enter>")) == 3


def test_going_on_by_link_by_number_and_by_search(at_the_well):
    assert saved(at_the_well.press("O<enter>"))["place"] == "6. Stair"
    assert saved(at_the_well.press("7O"))["place"] == "7. The Well"
    assert "Worn steps" in at_the_well.press("<ctrl+p>worn<enter>").text
    assert saved(at_the_well.press("O<enter>"))["place"] == "6. Stair"


def test_only_the_marked_paragraph_is_told(at_the_well):
    assert "No paragraph" in at_the_well.press("Q").status
    assert told(at_the_well.press("]QQ")) == ["A dry shaft drops into the dark."]


def test_an_edit_shows_and_unmarks_what_would_be_told(at_the_well, notes):
    at_the_well.click("A dry shaft")
    notes.write_text(BARROW.replace("> A dry", "The duke is a ghoul.\n\n> A dry"))
    assert "The duke is a ghoul." in at_the_well.poll().text
    assert told(at_the_well.press("Q")) == []


def test_a_long_paragraph_is_scrolled_through_before_the_next_is_marked(at_the_well, notes):
    notes.write_text(f"# 7. The Well\n{'down ' * 200}bottom\n\nAfter.")
    assert "bottom" not in at_the_well.poll().press("]").text
    assert "bottom" in at_the_well.press("]").text
    assert told(at_the_well.press("]Q")) == ["After."]


def test_a_note_steps_aside_in_a_fight(at_the_well):
    assert "A dry shaft" not in at_the_well.press(":fight<enter>").text
    assert "A dry shaft" in at_the_well.press("]").text


def test_text_is_only_text(at_the_well, notes):
    notes.write_text("# 7. The Well\n[bold]x[/] [@click=app.quit]y \x1b[2J")
    assert "[bold]x[/] [@click=app.quit]y \ufffd[2J" in at_the_well.poll().text


def test_play_goes_on_when_the_notes_are_gone(at_the_well, notes):
    notes.unlink()
    assert "no longer in ridge-road.md" in at_the_well.poll().text
    assert saved(at_the_well.press("3d"))["Mara"]["hp"] == 11


def test_the_editor_key_starts_a_file_and_then_leaves_it_to_the_editor(screen, tmp_path, monkeypatch):
    script = tmp_path / "editor.py"
    script.write_text("import sys\nopen(sys.argv[1], 'a').write('\\n# Added')")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')
    with patch.object(screen.app, "suspend", nullcontext):
        screen.press("<ctrl+e>").finish_flow().press("<ctrl+e>").finish_flow()
    assert "The track forks" in screen.text
    assert (tmp_path / "ridge-road.md").read_text().endswith("|\n\n# Added\n# Added")


@pytest.mark.parametrize(
    ("hours_ago", "has_notes", "is_shown"), [(7, True, True), (1, True, False), (7, False, False)]
)
def test_reopening_after_a_break(launch, tmp_path, notes, hours_ago, has_notes, is_shown):
    with patch("time.time", return_value=time.time() - hours_ago * 3600):
        save = example(tmp_path, "ridge-road", "journal Ilse lied", "event Ransom in=2d", "tell Bells ring")
        play(save, "go 7") if has_notes else notes.unlink()
    screen = launch(save)
    assert ("Where we left off" in screen.text) == is_shown
    if is_shown:
        assert all(it in screen.text for it in ("7. The Well", "Ilse lied", "Ransom, in 2 d", "Bells ring"))
        assert saved(screen.press("3d"))["Mara"]["hp"] == 11


@pytest.mark.parametrize("path", ["copy.toml", "away/copy.toml"])
def test_saving_elsewhere_keeps_the_notes(at_the_well, tmp_path, path):
    (tmp_path / "away").mkdir()
    assert "A dry shaft" in at_the_well.press(f"<ctrl+s>{tmp_path / path}<enter>").poll().text
    assert at_the_well.app.session.store.path == tmp_path / path


@pytest.mark.parametrize("keys", ["<ctrl+p>obsidian<enter>vault<enter>", ",<@notes>vault<enter>"])
def test_notes_are_chosen_from_the_search_or_the_setup(screen, tmp_path, keys):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault" / "barrow.md").write_text(BARROW)
    assert "A dry shaft" in screen.press(keys).poll().press("<ctrl+p>the we<enter>").text


def test_notes_that_are_not_there_are_named(screen):
    assert "valt" in screen.press(",<@notes>valt<enter>").poll().status
    assert screen.app.session.news.is_trouble


def test_the_read_command_opens_the_pane(at_the_well):
    assert all(it in at_the_well.press(":read 6<enter>").text for it in ("Worn steps", "Mara"))


def test_the_log_comes_back_up_to_date(launch, tmp_path, notes):
    screen = launch(example(tmp_path, "ridge-road"), size=(120, 40))
    screen.press("7O:journal Ilse lied<enter><ctrl+p>unpin<enter>")
    assert all(it in screen.text for it in ("Ilse lied", "The party is at 7. The Well"))


@pytest.fixture
def in_a_vault(launch, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "abbey.md").write_text("# 1. Porch\n# 7. Nave\nPews.")
    (vault / "barrow.md").write_text(BARROW)
    return launch(example(tmp_path, "ridge-road", "setup notes=vault"))


def test_a_shared_room_number_is_the_nearest_or_else_is_asked_for(in_a_vault):
    in_a_vault.press("7O")
    assert all(it in in_a_vault.text for it in ("7. Nave", "7. The Well"))
    assert saved(in_a_vault.press("<enter>"))["place"] == "7. Nave"
    assert saved(in_a_vault.press("6O7O"))["place"] == "7. The Well"
    assert "Pews." in in_a_vault.press(":read 1<enter>:read 7<enter>").text
    assert saved(in_a_vault.press("7O"))["place"] == "7. Nave"


def test_a_renamed_place_still_leads_to_its_file(in_a_vault, tmp_path):
    in_a_vault.press("6O")
    (barrow := tmp_path / "vault/barrow.md").write_text(BARROW.replace("# 6. Stair", "# 6. Steps"))
    with patch("emberwatch.ui.base.editor.edit") as edit:
        in_a_vault.press("<ctrl+e>").finish_flow()
    assert edit.call_args.args[1] == barrow
    assert saved(in_a_vault.press("O<enter>"))["place"] == "6. Steps"


def test_what_is_struck_out_is_shown_and_not_told(at_the_well, notes):
    notes.write_text("# 7. The Well\n> [!quote]\n> ~~A troll.~~ Dark.")
    assert "A troll. Dark." in at_the_well.poll().text
    assert "nothing to tell" in at_the_well.press("]Q").status
    assert told(at_the_well.press("]Q")) == ["Dark."]


def test_creatures_can_be_brought_in_hidden(at_the_well):
    shown = saved(at_the_well.press("<ctrl+f>hidden<enter>"))
    assert [shown[f"Bandit{n}"]["hidden"] for n in (1, 2, 3)] == [True] * 3


def test_a_cue_that_names_its_bearer_brings_in_no_other(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "cue Wolf1 the Bandit flees at=half", "fight", "damage Wolf1 9")
    screen = launch(save).press("<enter>")
    assert (bandits(screen), saved(screen)["due"]) == (0, [])
