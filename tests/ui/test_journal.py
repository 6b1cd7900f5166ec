"""The journal and the recap on the screen, with no : line."""

from tests.ui.driving import example


def test_lines_are_written_found_again_and_recapped(screen):
    screen.press('\'Clipped [b]coin<enter>"The "bridge" is out<enter>3d')
    assert "Journal: Clipped [b]coin" in screen.press("L/coin<enter>").text
    assert "J journal" in screen.press("<escape>").text
    screen.press("/coin<enter>")
    assert "bridge" not in screen.press("J").text and "1 line" in screen.text
    assert 'told  The "bridge" is out' in screen.press("<escape>").text
    assert "coin" not in screen.press("t").text

    screen.press("qq<ctrl+r>")
    assert '- “The "bridge" is out”' in screen.text
    assert "Copied" in screen.click("Copy").text
    assert screen.app.clipboard.startswith("The Ridge Road: day 3\n")
    assert "bridge" in screen.app.clipboard and "coin" not in screen.app.clipboard


def test_a_long_journal_is_there_without_its_history(launch, tmp_path):
    save = example(tmp_path)
    lines = "".join(f'\n[[journal]]\nday = 1\ntext = "Line {number}."\n' for number in range(150))
    save.write_text(save.read_text(encoding="utf-8") + lines, encoding="utf-8")
    save.with_name(f"{save.name}.history").unlink(missing_ok=True)
    screen = launch(save)
    assert "the journal does: press J" in screen.press("L/line 7<enter>").text
    assert "11 lines" in screen.press("J").text
    assert "Line 149." in screen.press("<escape>").text
    assert "Line 49." in screen.press("<home>").text
    assert "Line 0." in screen.press("<home>").text
