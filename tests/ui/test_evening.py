"""A whole evening on the real screens, with the players watching."""

from emberwatch.storage import save_files
from emberwatch.ui.watch import WatchApp
from tests.storage.helpers import program
from tests.ui.driving import on_disk


def test_a_full_evening(launch, save):
    referee = launch(save, (120, 40))
    players = launch(WatchApp(save, save_files.load(save)))

    # The table's setup, a torch, and a day and a half on the road, camping.
    referee.press(",<@pool>2<@rest_healing>1<enter>z<enter>2h<enter>T36h<enter><enter><enter>")
    now = on_disk(save)
    assert (now["day"], now["time"], now["Tam"]["hp"], now["due"]) == (5, "02:30", 16, ["torch has run out"])
    referee.press("<tab><enter>")

    # Two more wolves from the bestiary, and a bandit whom the players have not seen.
    referee.press("2Bwolf<enter>:add bandit hidden=yes note=ambush<enter>")
    assert "Wolves 1-4 unhurt" in players.poll().text

    # Initiative: the bandit, Mara, Wolf1, and the rest in roster order.
    referee.press("F15<end>20kkkk12<enter><enter>")
    assert on_disk(save)["order"][:4] == ["Bandit", "Mara", "Wolf1", "Tam"]
    assert "► Mara" in players.poll().text and "Bandit" not in players.text

    # Mara stuns a wolf until her next turn, and rolls her damage.
    referee.press("n2a/wolf1<enter>oStunned<enter><enter><enter>d9d1<enter>")
    assert "Wolf1 badly hurt" in players.poll().text and "7/16" not in players.text

    # Korr falls, and his pool comes up on his turn.
    referee.press("n/korr<enter>8wnn")
    assert "due now: Critical Recovery Pool" in referee.status
    referee.press("<enter><enter>")
    assert on_disk(save)["Korr"]["pool"] == 2 and "CRITICAL" in players.poll().text
    referee.press("3W" + "n" * 7)
    assert on_disk(save)["round"] == 2 and on_disk(save)["Wolf1"]["conditions"]
    assert "is no longer Stunned" in referee.press("n").status

    # The fight ends, and the planner brings everyone back: Korr is 5 dice down at 1 a day, and as they
    # have just slept, the first rest that counts ends on day 6 at 00:00.
    referee.press("FyKCON+STR<enter>Pa")
    assert "Fit in 4 d 21 h 30 min, at day 10 00:00" in referee.text
    referee.press("<enter>")
    now = on_disk(save)
    assert [each["side"] for each in now["characters"]] == ["party"] * 6 + [
        "foe"
    ]  # the bandit bides his time
    assert all(each["vitality"]["wounded"] == 0 for each in now["characters"])
    assert (now["Tam"]["abilities"]["PRE"]["die"], now["Mara"]["hp"]) == (8, 24)

    recap = program("log", save, "--markdown", "--evening", check=True).stdout
    assert "## Day 5" in recap and "8 Wounds" in recap
    assert not any(secret in recap for secret in ("Bandit", "ambush", "9 damage"))
