from emberwatch.reports import show
from emberwatch.reports.players import paper, players_view
from emberwatch.web.pages import Views
from tests.playing import SavedTable
from tests.ui.driving import example


def test_house_rules_are_set_in_the_form_and_marked_in_the_preview(launch, tmp_path):
    screen = launch(save := example(tmp_path, "ridge-road", "set Korr hp=1"))
    assert "not a share" in screen.press(",<pagedown>4/3<enter>").text
    screen.press("1/3<enter>")
    assert 'short_hp = "1/3"' in save.read_text()
    assert "Short Rest HP 1/3 (book 1/2)" in screen.press("r1").text


def test_the_mark_leaves_room_for_the_rows_of_a_small_preview(launch, tmp_path):
    screen = launch(example(tmp_path, "ridge-road", "setup short_hp=1/3"), (60, 20)).press("r1")
    assert "(book 1/2)" in screen.text and "HP 5 → 11" in screen.text


def test_the_search_opens_them(screen):
    assert "Unsafe Stamina" in screen.press("<ctrl+p>house rules<enter>").text


def test_a_table_that_plays_only_vitality_is_offered_only_soak(launch, tmp_path):
    with SavedTable(save := tmp_path / "camp.toml", "setup sheets=vitality; add Cy max_vit=5"):
        pass
    screen = launch(save)
    assert "Soak" in screen.press(",<pagedown>").text and "Rest" not in screen.text
    screen.press("Armour<enter>")
    assert screen.app.session.campaign.setup.soak == "Armour"
    assert "House rules:" not in screen.press("<ctrl+p>house rules").text


def all_that_is_seen(launch, save):
    """The main screen and its previews, the log, the save, `show`, the phone, the TV and paper."""
    with SavedTable(save, "setup rest_healing=1; set Korr hp=1; rest short; time +2d nightly=safe") as table:
        campaign, views = table.do("set Korr hp=1").campaign, Views(table.store)
        seen = [save.read_text(), *show.as_text(campaign), views.player("Korr"), views.table()]
    screen = launch(save, (120, 40))
    seen += [screen.text, *(text for key in "rPL*;" for text in opened(screen, key))]
    return "\n".join([*seen, paper.page(players_view.view(campaign))]).lower()


def opened(screen, key):
    yield screen.press(key).text
    screen.press("<escape>")


def test_a_table_sees_house_rules_and_festivals_only_if_it_has_them(launch, tmp_path):
    signs = "house rules", "(book ", "short_hp", "leap", "yule", "soak"
    seen = all_that_is_seen(launch, example(tmp_path))
    assert [it for it in (*signs, "festival", "gregorian", "https:", "public") if it in seen] == []
    own = "setup short_hp=1/3 soak=Armour months=Frost:30,Yule,Thaw:30 leap=Thaw:4 start=29 Frost 412"
    (elsewhere := tmp_path / "own").mkdir()
    seen = all_that_is_seen(launch, example(elsewhere, "ridge-road", own))
    assert [it for it in signs if it not in seen] == []
