"""The party's rest preview. It builds one `rest` command, and shows what that command would do."""

from collections.abc import Iterator

from emberwatch import notation
from emberwatch.commands.language.quantities import DURATION
from emberwatch.commands.language.syntax import quote
from emberwatch.commands.topics.rests import WOUNDS
from emberwatch.model.character import Character, Sheet
from emberwatch.model.events import Event
from emberwatch.model.health_sheet import Cap
from emberwatch.model.reasons import Why
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.reports import sheets, words
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import choices, party_rest
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line, column, fit, hints, joined, window, wrap
from emberwatch.ui.modes.mode import MOVES, Flow, Mode, Page, moved
from emberwatch.ui.modes.questions import Choice, Picker, Prompt

TURNS = {"right": 1, "l": 1, "tab": 1, "left": -1, "h": -1, "shift+tab": -1}
# Each exception: its key, its word in the command, its label, and the sheet that it needs.
EXCEPTIONS = {
    "a": ("aid", "aid", Sheet.HEALTH),
    "u": ("unsafe", "unsafe", Sheet.HEALTH),
    "b": ("broken", "broken", None),
    "p": ("recover", "pick Injury", Sheet.HEALTH),
    "c": ("cap", "reduce", Sheet.HEALTH),
    "x": ("deny", "deny", None),
    "f": ("force", "force", Sheet.HEALTH),
    "w": ("restore", "heal Wounds", Sheet.VITALITY),
    " ": ("out", "leave out", None),
}
REMINDERS = {
    "Safe": "fed, watered, sheltered, warm, armour off, no threat at hand",
    "Aid": "medicine, herbs, prayer, magic, surgery or the like",
    "Broken": "by a fight, travel, toil, spells or alarm; not a light watch",
}


class RestPreview(Mode):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._kind = choices.opening_kind(desk.campaign)
        self._kinds = choices.kinds(desk.campaign)
        self._marked = names(choices.resting(desk.campaign, desk.marks)) if desk.marks else []
        self._wait = self._too_soon = False
        self._length = ""
        self._healing = ""  # nothing leaves it to the table's setup
        self._place = 0
        self._exceptions: dict[tuple[str, str], str] = {}  # by name and word; "" where there is no value

    @property
    def _party(self) -> list[Character]:
        campaign = self._desk.campaign
        return [each for each in campaign.characters if each.name in self._marked] or campaign.party

    def press(self, key: str) -> None:
        if key == "enter":
            self._desk.do(self._line())
            self._desk.marks = set()
            self.close()
        elif key == "t":
            self._wait = not self._wait
        elif key in MOVES:
            self._place = moved(self._place, MOVES[key], len(self._party))
        elif key in TURNS or key in "1234":
            kinds = list(self._kinds)
            place = kinds.index(self._kind) + TURNS[key] if key in TURNS else min(int(key), len(kinds)) - 1
            self._kind = kinds[place % len(kinds)]
        elif key in ("i", "W"):
            self.stage.run(self._ask_length if key == "i" else self._ask_healing)
        elif key in EXCEPTIONS and self._party:
            row = self._party[moved(self._place, 0, len(self._party))]
            self.stage.run(self._toggle, row, *EXCEPTIONS[key])

    def page(self, width: int, height: int) -> Page:
        top, events = self._heading(width)
        rows = list(self._rows(events, width))
        reminders = [[(f"  {word}: ", "bold dim"), (text, "dim")] for word, text in REMINDERS.items()]
        reminders *= any(each.health for each in self._party)
        # The height depends only on the party, so the panel holds still as exceptions come and go.
        height = min(height, 3 + 2 * len(rows) + len(reminders))
        body = [line for row in rows for line in row]
        cursor = sum(map(len, rows[: self._place + 1])) - 1
        shown = window(len(body), cursor, height - len(top))
        lines = top + [body[place] for place in shown]
        reminders = reminders[: height - len(lines)]
        lines += [[] for _ in range(height - len(lines) - len(reminders))] + reminders
        tabs = paint.tabs(self._kinds.values(), self._kinds[self._kind])
        return Page("Rest" + " (↓ more)" * (shown.stop < len(body) - 1), lines, tabs)

    def _heading(self, width: int) -> tuple[list[Line], dict[str | None, Event]]:
        """What the rest is for everyone, and what it does to each."""
        try:
            outcome = self._desk.preview(self._line())
            assert isinstance(outcome, Outcome)
            start = next(place for place, event in enumerate(outcome.events) if event.reason(Why.REST))
            events = outcome.events[start:]
            parts = [paint.event(event) for event in events if event.who is None]
            heading = joined([*parts, [("It ends the fight", "accent")] * bool(start)])
        except Refusal as refusal:
            events, heading = (), [(str(refusal), "danger")]
        self._too_soon = party_rest.is_too_soon(events)
        lines = wrap([("  ", ""), *heading], width, indent=2, most=3)
        return lines + [[]] * (len(lines) == 1), {event.who: event for event in events}

    def pending(self) -> Line:
        if self.stage.message_is_trouble or not self._party:
            return []
        row = self._party[moved(self._place, 0, len(self._party))]
        usable = (
            (key, label) for key, (_, label, sheet) in EXCEPTIONS.items() if not sheet or row.has(sheet)
        )
        return [("This row: ", "dim"), *hints((key.replace(" ", "space"), label) for key, label in usable)]

    def keys(self) -> list[tuple[str, str]]:
        healing = [("W", "Wounds healed")] * any(each.vitality for each in self._party)
        wait = [("t", "no wait" if self._wait else "wait first")] if self._wait or self._too_soon else []
        return [
            ("enter", "rest"),
            *wait,
            ("←→", "kind"),
            ("↑↓", "row"),
            ("i", "length"),
            *healing,
            ("esc", "cancel"),
        ]

    def _line(self) -> str:
        resting = [each.name for each in self._party if (each.name, "out") not in self._exceptions]
        if not resting:
            raise Refusal("Everyone is left out. Space brings a row back.")
        everyone = resting == names(self._desk.campaign.party)
        listed = ",".join(resting)  # always quoted, in case someone is called Wait
        parts = [
            "rest",
            self._kind,
            "party" if everyone else f'"{listed}"',
            *(["wait"] if self._wait else []),
        ]
        parts += [
            f"{word}={quote(text)}"
            for word, text in (("for", self._length), ("restore", self._healing))
            if text
        ]
        for (name, word), value in self._exceptions.items():
            parts += [f"{word}={quote(name + f':{value}' * bool(value))}"] * (name in resting)
        return " ".join(parts)

    def _rows(self, events: dict[str | None, Event], width: int) -> Iterator[list[Line]]:
        name_width = paint.name_width(self._party, width)
        for place, character in enumerate(self._party):
            event = events.get(character.name, Event())
            own = {word: value for (name, word), value in self._exceptions.items() if name == character.name}
            left_out = own.pop("out", None) is not None
            becomes = "left out" if left_out else words.reasons(event.reasons[:1]).removesuffix(" Rest")
            gains = [(words.changes(event), "")] if event.changes else [("no change", "dim")] * bool(events)
            tags = joined(
                ([(f"[{f'{word} {value}'.strip()}]", "accent")] for word, value in own.items()), (" ", "")
            )
            why = joined([tags, paint.reasons(event, "dim", skip=not left_out)], (" ", ""))
            lead = [(" ", ""), *column(paint.name(character), name_width), *fit([(becomes, "accent")], 13)]
            lines = wrap(lead + gains, width - 1, indent=name_width + 14, most=3)
            # The row under the cursor gives all its reasons; the others, what fits on a line.
            most = 4 if place == self._place else 1
            lines += wrap([(" " * (name_width + 1), ""), *why], width - 1, indent=name_width + 1, most=most)
            yield [paint.row(line, place == self._place, width) for line in lines]

    def _toggle(self, character: Character, word: str, label: str, sheet: Sheet | None) -> Flow[None]:
        if self._exceptions.pop((character.name, word), None) is not None:
            return
        if sheet and not character.has(sheet):
            raise Refusal(f"{character.name} has no {sheet.title()} sheet, so {label} does not apply.")
        self._exceptions[character.name, word] = yield from self._ask_value(character, word)

    def _ask_value(self, character: Character, word: str) -> Flow[str]:
        if word == "broken":
            typed = yield Prompt(f"{character.name}'s rest broke after", hint="Such as 2h or 20m.")
            return self._desk.checked(DURATION, typed)
        if word == "cap":
            return str((yield from ask_cap(character)))
        if word == "restore":
            return self._desk.checked(WOUNDS, (yield Prompt(f"Wounds that {character.name} heals", "1")))
        if word != "recover":
            return ""
        if not (injured := character.health_sheet().injured):
            raise Refusal(f"{character.name} has no Injury to pick.")
        choices = (Choice(it.name, detail=sheets.die(it)) for it in injured)
        return (yield Picker(f"{character.name} recovers", choices, "The Wound still goes first."))

    def _ask_length(self) -> Flow[None]:
        hint = "Such as 3h, if it was interrupted. Nothing gives the usual length."
        typed = yield Prompt("The rest lasted", hint=hint, optional=True)
        self._length = typed and self._desk.checked(DURATION, typed)

    def _ask_healing(self) -> Flow[None]:
        usual = self._healing or self._desk.campaign.setup.rest_healing or 1
        self._healing = self._desk.checked(
            WOUNDS, (yield Prompt("Wounds that each heals", str(usual), "It takes a rest of 8h."))
        )


def ask_cap(character: Character) -> Flow[Cap]:
    likely = character.health_sheet().reduced or f"{character.health_sheet().max_hp // 4}/1"
    return notation.cap((yield Prompt(f"{character.name} gains at most", str(likely), "HP/Stamina")))
