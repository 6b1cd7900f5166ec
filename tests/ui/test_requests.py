"""Players' requests on the referee's screen."""

from emberwatch.commands.topics.roster import set_
from emberwatch.commands.topics.setup import setup
from emberwatch.commands.topics.vitality import refresh
from emberwatch.dispatch import Store
from tests.phones import tap
from tests.ui.driving import example, on_disk


def arrives(screen, who, words):
    screen.run(tap, screen.app.session.store, who, words)


def test_requests_disturb_nothing_and_take_one_key_or_click(screen, save):
    session, hp = screen.app.session, on_disk(save)["Mara"]["hp"]
    screen.press("j j3")
    before = session.selected_name, set(session.marks), session.number
    for words in "damage 2", "damage 7", "damage 9", "damage 1", "damage 4", "damage 5":
        arrives(screen, "Mara", words)
    assert (session.selected_name, session.marks, session.number) == before and not screen.app.screen.asking
    assert "Mara asks to take 2 damage ( grant ^ half ) refuse +5" in screen.status
    screen.press("<escape>/mara<enter><enter>")
    assert on_disk(save)["Mara"]["hp"] == hp
    screen.press("(^)3(").click("grant")
    assert on_disk(save)["Mara"]["hp"] == hp - 2 - 3 - 3 - 4
    screen.press("<tab>")
    arrives(screen, "Tam", "damage 1")
    screen.press("<enter><down><enter>")
    assert on_disk(save)["Mara"]["hp"] == hp - 14
    screen.press("u")
    assert on_disk(save)["Mara"]["hp"] == hp - 12 and len(on_disk(save)["due"]) == 2


def test_the_status_says_how_to_get_past_a_request_and_what_an_answer_was(screen):
    session = screen.app.session
    arrives(screen, "Mara", "damage 1")
    assert "( grant ) refuse" in screen.status
    assert "No request" in screen.press("((").status
    screen.run(session.do, refresh("Mara"))
    arrives(screen, "Mara", "spend 2")
    assert "No request" not in screen.status
    screen.run(session.do, set_("Mara", vit=1), setup(players="act"))
    assert "A number then ( grants fewer; ) refuses. Mara has 1 Ready AD" in screen.press("(").status
    screen.press("1(")
    arrives(screen, "Mara", "stamina 1")
    assert "granting 1 for Mara's request to spend 2 AD" in screen.press("u").text


def test_a_request_changes_nothing_in_an_open_list_form_or_prompt(launch, tmp_path):
    screen = launch(example(tmp_path, "ridge-road", "time +2d"), (120, 40))
    for keys in "Lkk", "rj", "Fj1", "eab", ";jj", "d1", ":dam", "<tab>", "@j", "$":
        screen.press(keys)
        opened = screen.app.screen
        region = (opened.asking or opened.box).region
        before = [line[region.x : region.right] for line in screen.lines[region.y : region.bottom]]
        arrives(screen, "Mara", "damage 1")
        assert before == [line[region.x : region.right] for line in screen.lines[region.y : region.bottom]]
        assert screen.app.screen is opened
        screen.press("<escape><escape>")


def test_undo_asks_whose_step_even_if_it_has_only_just_come_from_elsewhere(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "setup players=act")
    screen, serving, before = launch(save), Store(save), on_disk(save)["Mara"]

    def mara():
        return tuple(before[it] - on_disk(save)["Mara"][it] for it in ("hp", "stamina"))

    screen.press("/mara<enter>2d")
    tap(serving, "Mara", "stamina 1")
    assert "A player has acted: (Mara) spend 1 Stamina" in screen.press("u").status
    assert screen.press("y") and mara() == (2, 1)
    screen.press("u")
    tap(serving, "Mara", "stamina 2")
    assert screen.press("<ctrl+u>") and mara() == (2, 2)
    assert screen.press("uu") and mara() == (0, 2)
    screen.press("<ctrl+z>/mara<enter>")
    hp = mara()[0]
    screen.press("5d")
    tap(serving, "Mara", "stamina 1")
    assert "from their phone" in screen.poll().status
    stamina = mara()[1]
    assert screen.press("<ctrl+z>") and mara() == (hp, stamina)
    serving.close()


def test_calls_are_out_of_sight_until_shared_and_fill_in_the_turn_order(screen, save):
    assert "ctrl+l shares the game" in screen.press("}").status
    assert "phones" not in screen.press("F").text
    assert "Call for" not in screen.press("<escape>?").press("phones").text
    screen.press("<escape><escape>")
    arrives(screen, "Mara", "initiative 4")
    screen.press("{Stealth<enter>")
    assert "Waiting for Stealth" in screen.text
    assert "waiting for their phone" in screen.press("F}j").text
    cursor = screen.app.screen.rows.cursor_row
    arrives(screen, "Tam", "initiative 17")
    assert "17 from their phone" in screen.text and screen.app.screen.rows.cursor_row == cursor
    screen.press("<enter>")
    campaign = screen.app.session.campaign
    assert campaign.fight.order[:2] == ("Tam", "Mara") and not on_disk(save)["due"]


def test_a_fatigue_check_is_answered_from_a_phone(launch, tmp_path):
    screen = launch(example(tmp_path, "salt-marsh", "time +8h", "call party initiative"))
    who = screen.app.session.campaign.party[0].name
    screen.press("<tab><enter>{")
    arrives(screen, who, "check 11")
    assert "11 = CON+PRE, from their phone" in screen.text
    assert not any(it.is_waiting for it in screen.press("<enter>").app.session.campaign.requests)
