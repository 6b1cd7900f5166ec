"""The rest preview. It builds one `rest` command, and shows what that command would do."""

from collections.abc import Callable, Container, Iterable
from copy import deepcopy
from functools import partial
from itertools import islice
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands.language.call import Call
from emberwatch.model import clock, why
from emberwatch.model.character import Character
from emberwatch.model.events import Event, Measure
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_SPAN, RestKind
from emberwatch.model.text import listed
from emberwatch.model.value import find, names
from emberwatch.reports import sheets, words
from emberwatch.rules.inventory import supplies
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import choices, party_rest
from emberwatch.ui.base.text import fitted, flowed, hanging, joined, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Parts
from emberwatch.ui.dialogs.base.shortcuts import CANCEL, ROW, Shortcut
from emberwatch.ui.dialogs.rests.passing_time import PassingTime
from emberwatch.ui.dialogs.rests.rest_choices import (
    EXCEPTIONS,
    FOR_EVERYONE,
    LEAVE_OUT,
    RestChoices,
    RestException,
)
from emberwatch.ui.drawing import events, paint
from emberwatch.ui.drawing.lack import lack
from emberwatch.ui.prompts.asking import spoken
from emberwatch.ui.prompts.health import ask_cap
from emberwatch.ui.prompts.keypress import pick_by_key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.buttons import tabs
from emberwatch.ui.widgets.basic.row_list import SCROLLBAR, RowList
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice

BECOMES = len("Unsafe Long Rest  ")
MOST_IN_HEADING = 6
ROOMY_FROM = 30  # rows of the terminal, for the reminders as well as shared notes
TO_HEAL = f"It takes a rest of {HEALING_SPAN}."
NO_CHANGE = text(("nothing regained", Tone.DIM))
REMINDERS = {
    "Safe": "a secure place, with food, water, shelter and warmth, and armour off",
    "Aid": "medicine, herbs, prayer, magic, surgery or the like",
    "Broken": "by a fight, travel, toil, spells or alarm; not a light watch",
}


class RestPreview(PassingTime):
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", "rest"),
        Shortcut(
            "t",
            "wait",
            describe=lambda it: "do not wait" if it._chosen.wait else "wait until it counts",
            when=lambda it: it._chosen.wait or it._too_soon,
        ),
        Shortcut(
            "s",
            "sleep_on",
            describe=lambda it: f"sleep until {clock.time(it._longer_sleep.until)}",
            when=lambda it: it._longer_sleep,
        ),
        Shortcut(
            "e",
            "eat",
            describe=lambda it: "be fed" if it._chosen.eat else "eat supplies",
            when=lambda it: it._chosen.eat or it._is_fed,
        ),
        Shortcut("right,l,tab", "turn(1)", "kind", key_display="←→"),
        Shortcut("left,h,shift+tab", "turn(-1)", "previous kind", show=False),
        *(Shortcut(str(at + 1), f"show_tab({at})", "that kind", show=False) for at in range(len(RestKind))),
        ROW,
        Shortcut("semicolon", "exceptions", "exceptions", key_display=";"),
        Shortcut("i", "length", "length"),
        Shortcut("W", "healing", "Wounds healed", when=lambda it: any(each.vitality for each in it._resters)),
        # The menu of exceptions shows those of these that suit the row.
        *(Shortcut(it.key, f"exception({at})", it.label, show=False) for at, it in enumerate(EXCEPTIONS)),
        *(
            Shortcut(it.key.upper(), f"for_everyone({at})", f"{it.label}, for everyone", show=False)
            for at, it in enumerate(FOR_EVERYONE)
        ),
        CANCEL,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Rest")
        self._kinds = choices.kinds(session.campaign)
        self._names = names(choices.resting(session.campaign, session.marks))
        self._chosen = RestChoices(party_rest.opening_kind(session.campaign, self._names))
        self._too_soon = self._is_fed = False
        self._longer_sleep: why.CouldSleepOn | None = None
        self.rows = RowList()
        self._tabs = TextView(classes="tabs")
        self._heading, self._shared = TextView(classes="lead"), TextView(classes="reminders")
        reminders = (text((f"{word}: ", Tone.STRONG), said) for word, said in REMINDERS.items())
        self._reminders = TextView(lines(reminders), classes="reminders")

    @property
    def _resters(self) -> list[Character]:
        named = self.session.campaign.named
        return [named[name] for name in self._names if name in named]

    def parts(self) -> Parts:
        foot = [self._shared, self._reminders, self.buttons("Rest")]
        return Parts([self._tabs, self._heading], self.rows, foot)

    def update(self) -> None:
        self._tabs.show(tabs(list(self._kinds.values()), list(self._kinds).index(self._chosen.kind)))
        try:
            heading, told = self._preview()
        except Refusal as refusal:
            heading, told = message(str(refusal), Tone.DANGER), ()
        self._too_soon = party_rest.is_too_soon(told)
        self._is_fed = any(event.has(why.Fed) for event in told)
        self._longer_sleep = next(filter(None, (event.reason(why.CouldSleepOn) for event in told)), None)
        self._heading.show(heading)
        by_name, resters = {event.who: event for event in reversed(told) if event.at is None}, self._resters
        name_width = paint.name_width(resters, self.inner_width)
        of_each = [by_name.get(each.name, Event()) for each in resters]
        shared = _shared_reasons(of_each)
        self.rows.show([self._row(*pair, name_width, shared) for pair in zip(resters, of_each, strict=True)])
        self._shared.display = bool(shared)
        self._shared.show(_notes(shared, len(resters)))
        has_room = not shared or self.app.size.height >= ROOMY_FROM
        self._reminders.display = has_room and any(each.health for each in resters)

    def call(self) -> Call:
        return self._call_for(self._chosen)

    def action_show_tab(self, at: int) -> None:
        self._chosen.kind = list(self._kinds)[min(at, len(self._kinds) - 1)]
        self.session.notify()

    def action_turn(self, by: int) -> None:
        self.action_show_tab((list(self._kinds).index(self._chosen.kind) + by) % len(self._kinds))

    def action_wait(self) -> None:
        self._chosen.wait = not self._chosen.wait
        self.session.notify()

    def action_sleep_on(self) -> None:
        if self._longer_sleep:
            self._chosen.length = clock.span(self._longer_sleep.minutes)
            self.session.notify()

    def action_eat(self) -> None:
        self._chosen.eat = self._is_fed
        self.session.notify()

    def action_length(self) -> None:
        remark = "Such as 3h, or 6am to wake then. Nothing gives the usual length."
        self.run(partial(self._ask, "The rest lasted", self._chosen.length, remark, _set_length))

    def action_healing(self) -> None:
        usual = self._chosen.healing or str(self.session.campaign.setup.rest_healing or 1)
        self.run(partial(self._ask, "Wounds that each heals", usual, TO_HEAL, _set_healing))

    def action_exceptions(self) -> None:
        if resters := self._resters:
            self.run(partial(self._choose_exception, resters[self.rows.cursor], resters))

    async def _choose_exception(self, row: Character, everyone: list[Character]) -> None:
        offered = [Choice(([row], it), it.label, key=it.key) for it in EXCEPTIONS if it.suits(row)]
        offered += [
            Choice((everyone, it), f"{it.label}, for everyone", key=it.key.upper())
            for it in FOR_EVERYONE
            if len(everyone) > 1 and any(map(it.suits, everyone))
        ]
        remark = "These keys also work without the menu. The same one again takes it off."
        await self._toggle(*await pick_by_key(self.ask, "Exceptions", paint.name(row), offered, remark))

    def action_exception(self, at: int) -> None:
        if resters := self._resters:
            self.run(partial(self._toggle, [resters[self.rows.cursor]], EXCEPTIONS[at]))

    def action_for_everyone(self, at: int) -> None:
        if resters := self._resters:
            self.run(partial(self._toggle, resters, FOR_EVERYONE[at]))

    async def _toggle(self, rows: list[Character], exception: RestException) -> None:
        """Gives it to all whom it suits or, if they all have it, takes it off."""
        who = [each for each in rows if exception.suits(each)]
        if exception.word == "recover":
            who = [each for each in who if each.health_sheet().injured]
        if not who:
            raise Refusal(f"That does not apply to {spoken(rows)}.")
        if all(exception in self._chosen.of(each.name) for each in who):
            for each in who:
                del self._chosen.of(each.name)[exception]
        else:
            await self._give(who, exception)

    async def _give(self, who: list[Character], exception: RestException) -> None:
        def set_value(chosen: RestChoices, typed: str) -> None:
            for each in who if typed else ():
                chosen.give(each.name, exception, typed)

        whom = who[0].name if len(who) == 1 else "Everyone"
        match exception.word:
            case "broken":
                await self._ask(f"{whom}'s rest broke after", "", "Such as 2h or 20m.", set_value)
            case "restore":
                await self._ask(f"Wounds that {whom} heals", "1", TO_HEAL, set_value)
            case "cap" if not exception.value:
                set_value(self._chosen, str(await ask_cap(self.ask, who[0], whom)))
            case "recover":
                injured = {it.name: it for each in who for it in each.health_sheet().injured}.values()
                offered = (
                    Choice(it.name, it.name, sheets.die(it) if len(who) == 1 else "") for it in injured
                )
                ability = await self.ask.pick(f"{whom} recovers", offered, "The Wound still goes first.")
                for each in who:
                    if find(each.health_sheet().injured, ability):
                        self._chosen.give(each.name, exception, ability)
            case _:
                for each in who:
                    self._chosen.give(each.name, exception, exception.value)

    async def _ask(
        self, label: str, default: str, remark: str, put: Callable[[RestChoices, str], None]
    ) -> None:
        """Asks for a value for the `rest` command, and again if that would refuse it."""

        def read(typed: str) -> RestChoices:
            put(chosen := deepcopy(self._chosen), typed)
            self.session.preview(self._call_for(chosen))
            return chosen

        self._chosen = await self.ask.text(label, read, default, remark, optional=True)

    def _call_for(self, chosen: RestChoices) -> Call:
        return chosen.call(self.session.campaign, names(self._resters))

    def _preview(self) -> tuple[Content, tuple[Event, ...]]:
        """Returns what the rest is for everyone, and what it does to each."""
        outcome = self.session.preview(self._call_for(self._chosen))
        assert isinstance(outcome, Outcome)
        over = next((at for at, event in enumerate(outcome.events) if event.has(why.FightOver)), None)
        told = outcome.events if over is None else outcome.events[over + 1 :]
        campaign = self.session.campaign
        shared = (it for it in told if (it.who is None or it.at is not None) and not it.has(why.RanShort))
        heading = [events.news(it, outcome.campaign) for it in islice(shared, MOST_IN_HEADING)]
        if over is not None:
            heading.append(text(("It ends the fight", Tone.ACCENT)))
        lacking = supplies.warnings(campaign, outcome.events)
        return lines([joined(heading), *lack(lacking, campaign)]), told

    def _row(self, character: Character, event: Event, name_width: int, shared: Container[Reason]) -> Content:
        own = dict(self._chosen.of(character.name))
        if own.pop(LEAVE_OUT, None) is not None:
            becomes, reasons = "left out", event.reasons
        else:
            becomes, reasons = words.reasons(event.reasons[:1]), event.reasons[1:]
        name = fitted(paint.name(character), name_width - 1) + " "
        width = self.inner_width - SCROLLBAR
        changes = (it for it in event.changes if it.measure is not Measure.USED)  # Ready says the same
        gains = [message(words.change(it)) for it in changes] or [NO_CHANGE]
        tags = [text((f"[{it.told(value)}]", Tone.ACCENT)) for it, value in own.items()]
        why = events.reasons((it for it in reasons if it not in shared), Tone.DIM)
        told = lines(flowed(gains if why else [*gains, *tags], width - name_width - BECOMES))
        first = hanging(name + fitted(text((becomes, Tone.ACCENT)), BECOMES), told, width)
        return lines([first, hanging(" " * name_width, joined([*tags, why], " "), width)] if why else [first])


def _shared_reasons(of_each: Iterable[Event]) -> dict[Reason, list[str]]:
    """Returns the reasons that several rows give after the kind of their rest, and those rows' names."""
    givers: dict[Reason, list[str]] = {}
    for event in of_each:
        for reason in event.reasons[1:]:
            givers.setdefault(reason, []).append(event.who or "")
    return {reason: who for reason, who in givers.items() if len(who) > 1}


def _notes(shared: dict[Reason, list[str]], resting: int) -> Content:
    """Draws each shared reason once, after those who give it."""
    together: dict[str, list[Reason]] = {}
    for reason, who in shared.items():
        whom = "Everyone" if len(who) == resting else listed(who, "and", MOST_IN_HEADING)
        together.setdefault(whom, []).append(reason)
    return lines(
        text((f"{whom}: ", Tone.STRONG), events.reasons(given, Tone.DIM)) for whom, given in together.items()
    )


def _set_length(chosen: RestChoices, typed: str) -> None:
    chosen.length = typed


def _set_healing(chosen: RestChoices, typed: str) -> None:
    chosen.healing = typed
