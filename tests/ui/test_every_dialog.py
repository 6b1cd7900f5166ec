"""Every dialog opens at every supported size, on a campaign that is at the limits of what can be named."""

import importlib
import pkgutil

import pytest

from emberwatch.model import limits
from emberwatch.ui import dialogs
from emberwatch.ui.dialogs.base.dialog import Dialog
from tests.ui.driving import example

# The least, the usual, a low one and one with the side pane.
SIZES = (60, 20), (80, 24), (200, 20), (120, 40)
NAME = ("Ælin 美咲 of the " * limits.NAME)[: limits.NAME - 4] + "West"
LABEL = "W" * limits.LABEL


def calendar(weekdays, months=0, day=1):
    def names(kind, count):
        return [f"{kind}{chr(ord('a') + at)}".ljust(limits.CALENDAR_NAME, "美") for at in range(count)]

    line = f"setup weekdays={','.join(names('W', weekdays))}"
    if months:
        line += f" months={','.join(f'{it}:{limits.DAYS_IN_MONTH}' for it in names('M', months))}"
    return line, *([f"time day {day} noon"] if day > 3 else []), f"event {LABEL} in=2d"


AWKWARD = (
    *calendar(limits.WEEKDAYS, months=3),
    f'rename Mara "{NAME}"',
    f'condition "{NAME}" {LABEL}',
    f"timer {'T' * limits.LABEL} 9d",
    f"journal {'J' * limits.NOTE}",
    f"tell {'K' * limits.PHRASE}",
    f"add {'F' * limits.NAME} max_hp=9999 side=foe",
    f"keep {'F' * limits.NAME}",
    f"prepare {'E' * limits.LABEL} foes",
    "time +20h",
    "damage Korr 1",
)
OPENED_BY = {
    "AddForm": "+",
    "Agenda": "*",
    "BestiaryBrowser": "@",
    "CalendarForm": "*c",
    "EditForm": "e",
    "EncounterEditor": "!e",
    "EncounterForm": "!n",
    "Encounters": "!",
    "EventForm": "*<enter>",
    "FatigueChecks": "<tab><enter>",
    "Help": "?",
    "ImportRows": "<ctrl+p>paste rows<enter>",
    "Journal": "LJ",
    "Lineup": "F",
    "Log": "L",
    "MarkedAttacksForm": " j =",
    "Planner": "P",
    "TextDialog": "l",
    "Recap": "<ctrl+r>",
    "Reorder": "F<enter>M",
    "RestPreview": "r",
    "RevertPreview": "Lr",
    "SetupForm": ",",
    "Share": "<ctrl+l>",
    "TemplateForm": "@e",
    "TroopForm": "!ee",
}
BASES = {"Browser", "CharacterForm", "Form", "OffRosterForm", "PassingTime", "SearchDialog", "TurnOrder"}


def kinds_of(base):
    return {name for kind in base.__subclasses__() for name in (kind.__name__, *kinds_of(kind))}


def import_every_dialog():
    for module in pkgutil.walk_packages(dialogs.__path__, f"{dialogs.__name__}."):
        importlib.import_module(module.name)


def test_no_dialog_is_left_out():
    import_every_dialog()
    assert kinds_of(Dialog) - BASES == OPENED_BY.keys()


def test_every_key_has_a_description_and_an_action():
    import_every_dialog()
    kinds = [Dialog]
    for kind in kinds:
        kinds += kind.__subclasses__()
        for it in vars(kind).get("BINDINGS", ()):
            assert it.description or it.describe, (kind, it.key)
            assert hasattr(kind, f"action_{it.action.partition('(')[0]}"), (kind, it.key)
    assert len(kinds) > len(BASES)


@pytest.mark.parametrize("dialog", OPENED_BY)
def test_it_opens_at_the_least_size_and_follows_the_window(launch, tmp_path, dialog):
    screen = launch(example(tmp_path, "ridge-road", *AWKWARD), SIZES[0]).press(OPENED_BY[dialog])
    for size in SIZES:
        assert len(screen.resize(*size).lines) == size[1]
        assert type(screen.app.screen).__name__ == dialog, screen.text
        assert screen.app.screen.region.contains_region(screen.app.screen.box.region)


@pytest.mark.parametrize(
    "commands", [calendar(10), calendar(1), calendar(12, months=2), calendar(11, day=1000)], ids=range(4)
)
def test_the_agenda_shows_its_list_and_a_whole_week_at_any_width(launch, tmp_path, commands):
    screen = launch(example(tmp_path, "ridge-road", *commands), (60, 20)).press("*")
    weekdays = [it[:2] for it in screen.app.session.campaign.calendar.weekdays]
    for width in range(60, 120, 6):
        text = screen.resize(width, 20).text
        assert "W" * 15 in text and all(f" {it}" in text for it in weekdays), text
