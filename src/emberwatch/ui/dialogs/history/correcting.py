"""Putting an entry of the log right: another target, another amount, other words, or taking it back."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from textwrap import shorten

from emberwatch.commands.corrections import Mistake
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics.history import correct, revert
from emberwatch.dispatch.revert import as_it_stands
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import CommandStep, Entry
from emberwatch.model.refusal import Refusal
from emberwatch.reports import narration
from emberwatch.rules import identity
from emberwatch.ui.base.text import CANCEL, Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.history.revert import RevertPreview
from emberwatch.ui.prompts.menus import pick_from_menu
from emberwatch.ui.widgets.prompt.question import CharacterClicked, Choice, Question
from emberwatch.ui.widgets.session_screen import SessionScreen

MOST_LISTED = 60  # the full log reaches further back
LONGEST_TITLE = 44
Fix = Callable[[], Awaitable[Call]]


async def choose_entry(screen: SessionScreen, among: Sequence[int] = ()) -> int:
    """Returns the number of one of these entries, or of one of the latest."""
    if len(among) == 1:
        return among[0]
    story = (it for it in screen.session.recent.story() if it.parent and not it.template_changes)
    wanted = (
        islice((it for it in story if it.id in among), len(among)) if among else islice(story, MOST_LISTED)
    )
    if not (choices := [Choice(it.id, _told(it, screen.session.campaign), also=it.line) for it in wanted]):
        raise Refusal("Nothing has been played yet, so there is nothing to fix.")
    return await screen.ask.pick("Which was the mistake?", choices, "All that followed it stays.")


async def preview_of_a_fix(screen: SessionScreen, id_: int) -> RevertPreview:
    """Asks what was wrong with an entry, and returns the dialog that shows what putting it right will do."""
    session = screen.session
    if corrected := session.store.timeline.numbered(id_).correction:
        id_ = corrected.id
    entry, then = as_it_stands(session.store.timeline, id_)
    choices: list[Choice[Fix | None]] = []
    if isinstance(entry.step, CommandStep):
        fixes = _Fixes(screen, entry, then)
        if fixes.mistake.has_a_target:
            choices.append(Choice(fixes.another_target, "Another target…", key="t"))
        if fixes.mistake.amount is not None:
            choices.append(Choice(fixes.another_amount, "Another amount…", key="a"))
        choices.append(Choice(fixes.other_words, "Edit the command…", key="e"))
    choices.append(Choice(None, "Take it back…", key="r"))
    title = shorten(_told(entry, session.campaign), LONGEST_TITLE, placeholder="…")
    fix = await pick_from_menu(screen, title, choices)
    return RevertPreview(session, await fix() if fix else revert(str(id_)))


class _Fixes:
    """The questions for each kind of mistake. Each returns a call to `correct`."""

    def __init__(self, screen: SessionScreen, entry: Entry, then: Campaign) -> None:
        self._session, self._ask = screen.session, screen.ask
        self._entry, self._then = entry, then
        self._context = replace(self._session.store.context(), campaign=then)
        self.mistake = Mistake(entry, self._context)

    async def another_target(self) -> Call:
        wrong = await self._one_target("Who was the wrong target?")
        if not (others := self.mistake.other_targets(wrong)):
            raise Refusal("Nobody else who could take it was there.")
        title = f"Who, in place of {wrong}?" if wrong else "At whom?"
        try:
            right = await self._ask.pick(title, self._as_named_now(others))
        except CharacterClicked as click:
            clicked = self._session.campaign.named[click.name]
            right = self._then.by_id.get(clicked.id, clicked).name
        return self._correct(self.mistake.with_target(right, wrong))

    async def another_amount(self) -> Call:
        target, label, remark = None, "The right amount", f"It was: {self._entry.line}"
        if self.mistake.is_attack:
            target = await self._one_target("Whose amount was wrong?")
            label, remark = f"{target} takes", "A number, or all, half or none of the roll."

        def read(typed: str) -> Call:
            return self._session.tried(self._correct(self.mistake.with_amount(typed, target)))

        return await self._ask.text(label, read, self.mistake.amount or "", remark)

    async def other_words(self) -> Call:
        def read(typed: str) -> Call:
            return self._session.tried(correct(str(self._entry.id), typed))

        label = message("In its place:", Tone.KEY)
        hints = Hint("enter", "accept"), CANCEL
        edited: Call = await self._ask.ask(Question(label, hints, read=read, begun=self._entry.line))
        return edited

    async def _one_target(self, title: str) -> str | None:
        if len(targets := self.mistake.targets) > 1:
            return await self._ask.pick(title, self._as_named_now(targets))
        return next(iter(targets), None)

    def _as_named_now(self, names_then: Sequence[str]) -> Iterator[Choice[str]]:
        for name in names_then:
            now = identity.name_now(name, self._then, self._session.campaign) or name
            yield Choice(name, now, "" if now == name else f"then {name}", also=name)

    def _correct(self, right: Call) -> Call:
        return correct(str(self._entry.id), right.line_for(self._context))


def _told(entry: Entry, campaign: Campaign) -> str:
    return "; ".join(map(str, narration.of_step(entry.events, campaign.calendar)[:3])) or entry.line
