"""A prompt or a field gives the same result as the command, for the same text."""

from contextlib import suppress
from random import Random

import pytest
from textual import events

from emberwatch.commands.language.syntax import quote
from emberwatch.model.refusal import Refusal
from tests.playing import Table
from tests.ui.driving import example

AMOUNTS = [
    "3",
    "15.2",
    "1,200",
    "+5",
    "-2",
    "15/2",
    "12/20",
    "1d6 + 2",
    "2 × 3",
    "− 1",
    "1d4 fire",
    "(d4+1)*2",
]
LENGTHS = [
    "10 min",
    "1h30",
    "1 hour 30",
    "1.5h",
    "+1:30",
    "1d4h",
    "1d4 hours",
    "(1d4)h",
    "18:00",
    "6pm",
    "2r",
]
SCRAPS = [*' .,+-/:"=dh1', "\N{NO-BREAK SPACE}", " 2", " md"]
VITALS = ["3 2 4 1 2", "3, 2, 4, 1, 2", "1,1,1,1,9"]
# The keys that reach the field, those that finish, the command, and what people might type there.
FIELDS = {
    "damage": ("d", "<enter>", "damage Mara {}", AMOUNTS),
    "heal": ("h", "<enter>", "heal Mara {}", AMOUNTS),
    "roll": ("R", "<enter>", "roll {}", AMOUNTS),
    "pool": ("/Tam<enter>p", "<enter>", "pool Tam {}", AMOUNTS),
    "counter": ("xarrows<enter>", "<enter>", "counter Mara arrows {}", AMOUNTS),
    "creatures": ("Bwolf<enter>", "<enter>", "add wolf count={}", ["3", "1d4 + 1", "2 × 3", "2.5"]),
    "initiative dice": ("Fd", "<enter><enter>", "fight roll={}", AMOUNTS),
    "condition": ("oSick<enter>", "<enter>", "condition Mara Sick for={}", LENGTHS),
    "timer": ("zlamp<enter>", "<enter>", "timer lamp {}", LENGTHS),
    "time": ("T", "<enter><up><down><down><enter>", "time {}", LENGTHS),
    "downtime": ("Z", "<enter>", "downtime {}", ["7", "2w", "1d4", "3 days", "1d4h", "1.5"]),
    "rest length": ("r1i", "<enter><enter>", "rest short for={}", LENGTHS),
    "broken rest": ("r3b", "<enter><enter>", "rest safe broken=Mara:{}", LENGTHS),
    "rest healing": ("r3W", "<enter><enter>", "rest safe restore={}", AMOUNTS),
    "HP": ("e", "<enter>", "set Mara hp={}", AMOUNTS),
    "awake": ("e<@awake>", "<enter>", "set Mara awake={}", LENGTHS),
    "Core Vitals": ("e<@vitals>", "<enter>", "set Mara vitals={}", VITALS),
    "VIT": ("e<@vit>", "<enter>", "set Mara vit={}", AMOUNTS),
    "Abilities": (",<@abilities>", "<enter>", "setup abilities={}", ["CON PRE", "con, Str"]),
}
CAST = [
    "remove all",
    "add Mara CON=d12 PRE=d8 hp=14 vitals=1,2,2,2,2 vit=3",
    "add Tam max_vit=3 vit=-1",
    "pool Tam 3",
    "counter Mara arrows 9",
]


def texts(usual, chance):
    """Each as it is, and a few with a slip."""
    slips = []
    for text in chance.choices(usual, k=5):
        at = chance.randrange(len(text) + 1)
        slips.append((text[:at] + chance.choice(SCRAPS) + text[at:]).strip())
    return [*usual, *slips]


def by_command(campaign, line, entry):
    table = Table(campaign=campaign)
    table.step = entry - 1  # newcomers' ids are made from the entry's number
    with suppress(Refusal):
        table.run(line)
    return table.campaign


@pytest.mark.parametrize("field", FIELDS)
def test_the_same_text_gives_the_same_result(launch, tmp_path, monkeypatch, field):
    monkeypatch.setattr(Random, "randint", lambda self, least, most: (least + most) // 2)
    opening, closing, form, usual = FIELDS[field]
    screen = launch(example(tmp_path, "ridge-road", *CAST))
    store = screen.app.session.store
    before, head, understood = store.campaign, store.timeline.head, 0
    for text in texts(usual, Random(field)):
        screen.press(f"/Mara<enter>{opening}").run(screen.app.post_message, events.Paste(text))
        screen.press(closing)
        played, entry = store.campaign, store.timeline.head
        changed = entry != head
        screen.press("<escape><escape><escape>" + ("u" if changed else ""))
        assert played == by_command(before, form.format(quote(text)), entry), text
        if changed:
            understood += 1
            assert played == by_command(before, form.format(text), entry), f"{text}, with no quotes"
    assert understood >= 2
