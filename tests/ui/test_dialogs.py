"""The previews, forms, lists and the command line."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk


def row(screen, name):
    """A character's row in the dialog, on one line."""
    rows = (" ".join(option.prompt.plain.split()) for option in screen.app.screen.rows.options)
    return next(each for each in rows if each.startswith(name))


class TestRestPreview:
    def test_it_changes_nothing_until_enter_and_is_one_undo_step(self, screen, save):
        before = on_disk(save)
        assert row(screen.press("r"), "Mara") == "Mara Short Rest HP 14 → 20 Stamina 7 → 8"
        assert on_disk(save) == before
        screen.press("<enter>")
        assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"], on_disk(save)["time"]) == (
            20,
            13,
            "15:00",
        )
        screen.press("u")
        assert on_disk(save) == before

    def test_it_opens_on_the_kind_last_taken(self, screen):
        assert "Unsafe Long Rest of 6 h" in screen.press("r<right><enter>T18h<enter>r").text

    @pytest.mark.parametrize(
        ("script", "shown", "expected"),
        [
            ("", "the Wound stays without aid", {"hp": 16, "stamina": 8}),
            ("a", "PRE d6 → d8", {"hp": 16}),
            ("u", "Unsafe Long Rest HP 5 → 16 Stamina 2 → 5", {"stamina": 5}),
            ("b2h<enter>", "the Long Rest was broken after 2 h", {"hp": 13, "stamina": 3}),
            ("c4/1<enter>", "HP 5 → 9 Stamina 2 → 3", {"hp": 9, "stamina": 3}),
            ("x", "denied", {"hp": 5}),
            ("xx", "HP 5 → 16", {"hp": 16}),
            (" ", "left out", {"hp": 5}),
            ("i3h<enter>", "Short Rest HP 5 → 13", {"hp": 13}),
        ],
    )
    def test_each_exception_is_one_key(self, screen, save, script, shown, expected):
        assert shown in row(screen.press(f"r3j{script}"), "Tam")
        screen.press("<enter>")
        assert {field: on_disk(save)["Tam"][field] for field in expected} == expected

    def test_picking_forcing_and_healing_wounds(self, screen, save):
        screen.press("istr<enter>r2<enter>r3fpcon<enter>w<enter><enter>")
        mara = on_disk(save)["Mara"]
        assert (mara["abilities"]["CON"]["die"], mara["abilities"]["STR"]["die"], mara["vit"]) == (12, 8, 5)

    def test_the_tables_usual_healing_is_prefilled(self, launch, tmp_path):
        screen = launch(example(tmp_path, "lantern-deep")).press("r2")
        assert "of 8 h" in screen.text and "VIT 4 → 6" in row(screen, "Dunmar")

    def test_it_shows_reduced_recovery_and_counters(self, launch, save):
        play(save, "reduce Mara 2/0", "counter Wren songs 0 max=2 refill=short")
        screen = launch(save).press("r")
        assert "HP 14 → 16" in row(screen, "Mara") and "songs 0 → 2" in row(screen, "Wren")


class TestForms:
    def test_a_character_is_added_already_hurt_and_selected(self, screen, save):
        screen.press(
            "+Old Tom<@CON>d8/12<@PRE>d8<@more_abilities>DEX=d10<@hp>9"
            "<@vitals>3 2 4 1 2<@size>large<@vit>6<enter>"
        )
        tom = on_disk(save)["Old Tom"]
        assert tom["abilities"]["CON"] == {"die": 8, "healthy": 12} and list(tom["abilities"]) == [
            "CON",
            "PRE",
            "DEX",
        ]
        assert (tom["hp"], tom["stamina"], tom["vit"], tom["max_vit"]) == (9, 8, 6, 8)
        assert "→ Old Tom" in screen.status

    def test_a_refused_form_stays_open_with_what_was_typed(self, screen, save):
        assert "not an Ability die" in screen.press("+Bob<@CON>d7<enter>").text
        screen.press("d8<enter>")
        assert on_disk(save)["Bob"]["hp"] == 16

    def test_a_refusal_moves_to_the_field_at_fault(self, screen, save):
        screen.press("+Bob<@CON>d7<@PRE>d8<@hp><enter>d10<enter>")
        assert on_disk(save)["Bob"]["hp"] == 20

    def test_editing_changes_only_what_was_typed_as_one_step(self, screen, save):
        before = on_disk(save)
        screen.press('e<@PRE>d10<@name>Mara Vey<@note>says "no"<enter>twice<ctrl+s>')
        vey = on_disk(save)["Mara Vey"]
        assert (vey["note"], vey["hp"], vey["abilities"]["PRE"]["die"]) == ('says "no"\ntwice', 14, 10)
        screen.press("u")
        assert on_disk(save) == before

    def test_a_plain_die_typed_over_an_injured_one_is_healthy(self, screen, save):
        screen.press("e<@CON>d12<enter>")
        assert on_disk(save)["Mara"]["abilities"]["CON"] == {"die": 12, "healthy": 12}

    @pytest.mark.parametrize(
        ("keys", "field"),
        [
            ("<tab>", "CON"),
            ("<down><down><up>", "CON"),
            ("<pagedown>", "attacks"),
            ("<pagedown><shift+tab>", "note"),
        ],
    )
    def test_keys_move_between_fields_and_tabs(self, screen, keys, field):
        assert screen.press(f"+{keys}").app.screen.field.word == field

    def test_a_one_game_table_sees_nothing_of_the_other(self, launch, tmp_path):
        health = launch(example(tmp_path, "salt-marsh"))
        assert not any(
            "VIT" in health.press(keys).text
            for keys in ("", "+", "<escape>r", "<escape>P", "<escape>?<pagedown>")
        )
        vitality = launch(example(tmp_path, "lantern-deep"))
        assert not any(
            "HP" in vitality.press(keys).text
            for keys in ("", "+", "<escape>r", "<escape>P", "<escape>?<pagedown>")
        )

    def test_the_setup_shapes_the_add_form(self, screen):
        screen.press(",<@sheets>h<@abilities>CON PRE WITS<enter>+")
        assert "WITS" in screen.text and "Core Vitals" not in screen.text


class TestCommandLine:
    @pytest.mark.parametrize(
        "script",
        [
            ":damage Korr 4<enter>",
            ":dam<tab>ko<tab> 4<enter>",
            ":damage K<tab><tab><tab> 4<enter>",
            ":damage Korr 2<enter>:<up><enter>",
            ":damage Korr 99<backspace><backspace>4<enter>",
            "<ctrl+p>dama<enter>Korr 4<enter>",
            "<ctrl+p>damage Korr 4<enter>",
        ],
    )
    def test_ways_to_type_a_command(self, screen, save, script):
        screen.press(script)
        assert on_disk(save)["Korr"]["hp"] == 13

    def test_a_slip_gets_a_suggestion_and_play_goes_on(self, screen, save):
        assert "Did you mean damage?" in screen.press(":damge Mara 3<enter>").status
        screen.press("2d")
        assert on_disk(save)["Mara"]["hp"] == 12

    def test_an_answer_is_shown_whole(self, screen):
        assert "Moss Bear" in screen.press(":bestiary<enter>").text


class TestDue:
    def test_a_collapse_is_settled_from_the_list(self, screen, save):
        assert "Mara: enter the Critical Recovery Pool" in screen.press("6w").text
        screen.press("<tab><enter>1<enter><tab><enter>loses a<enter>")
        assert on_disk(save)["Mara"]["state"] == "dying" and "Last Gasp next turn" in screen.text
        assert "due now: Last Gasp" in screen.press("F<enter>").status
        screen.press("<enter><enter>")
        assert on_disk(save)["Mara"]["vit"] == 0

    def test_fatigue_opens_one_screen_for_the_party(self, screen, save):
        screen.press("T16h<enter><tab><enter>r")
        assert screen.text.count(" = CON d") == 6
        screen.press("2sj1djx3/0<enter>jipre<enter><enter>")
        now = on_disk(save)
        assert (now["Mara"]["stamina"], now["Tam"]["hp"], now["Ælin"]["abilities"]["PRE"]["die"]) == (
            5,
            4,
            10,
        )
        assert now["due"] == [] and "at most 3 HP and 0 Stamina" in row(screen.press("rjj"), "Korr")


class TestLog:
    def test_search_and_filter(self, screen):
        screen.press("7dj2d:rename Mara Vey<enter>L")
        assert "7 damage" in screen.text and "2 damage" in screen.text
        assert "7 damage" not in screen.press("/tam<enter>").text
        screen.press("/<ctrl+u><enter>cvey<enter>")
        assert "7 damage" in screen.text and "2 damage" not in screen.text

    def test_escape_drops_the_search_before_it_closes_the_log(self, screen):
        assert "7 damage" in screen.press("7dbthe inn<enter>2dL/inn<enter>").text
        assert "2 damage" not in screen.text and "Entry 3" in screen.press("<escape>").status

    def test_a_rewind_can_be_undone(self, screen, save):
        screen.press("1d2d3dLkk<enter>")
        assert on_disk(save)["Mara"]["hp"] == 13
        screen.press("u")
        assert on_disk(save)["Mara"]["hp"] == 8

    def test_even_abandoned_play_can_be_returned_to(self, screen, save):
        assert "(undone)" in screen.press("5du1dL").text
        screen.press("k<enter>")
        assert on_disk(save)["Mara"]["hp"] == 9

    def test_checkpoints(self, screen, save):
        assert "before the ambush" in screen.press("1dbbefore the ambush<enter>9dLb").text
        screen.press("<enter>")
        assert on_disk(save)["Mara"]["hp"] == 13


def test_the_planner_says_why_not_and_then_carries_a_plan_out(screen, save):
    assert "Press w to say how much" in screen.press("P").text
    assert "Fit in 24 h" in screen.text and "but for lost VIT" in screen.text
    assert "only in a safe place" in screen.press("w1<enter>s").text
    assert "Fit in 24 h" in screen.press("s").text  # Tam's Wound needs a Respite
    assert "Fit in 8 h" in screen.press("a").text  # or aid, in the night that heals Mara's die
    screen.press("<enter>")
    assert (on_disk(save)["time"], on_disk(save)["Mara"]["vit"], on_disk(save)["Tam"]["hp"]) == (
        "22:30",
        5,
        16,
    )


def test_help_searches_keys_and_rules(screen):
    assert "Trance" in screen.press("?trance").text
    assert "Our ruling R6" in screen.press("<ctrl+u>lengthened").text


def test_importing_from_another_save(screen, save, tmp_path):
    screen.press(f"A{example(tmp_path, 'salt-marsh')}<enter>odo<enter>")
    assert on_disk(save)["Odo"]["hp"] == 9
