"""The one search, and the command line that it shares a bar with.

A new kind of thing to find is one more of the `SOURCES`. Dialogs are imported late, as in `dialog_keys`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from emberwatch.commands import action, registry
from emberwatch.commands.completion import command_in
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.rules.creatures.encounters import size
from emberwatch.ui.base.text import lines
from emberwatch.ui.drawing.events import news
from emberwatch.ui.prompts import items, roster
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.screens import notes
from emberwatch.ui.screens.actions import act
from emberwatch.ui.state import offered
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.rule_pages import rules_by_heading
from emberwatch.ui.widgets.prompt.command_line import CommandLine, Found
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.prompt.search_list import matching, nearest
from emberwatch.ui.widgets.session_screen import Flow, SessionScreen

Row = Choice[Flow | str]  # what choosing it does, or the start of a command for it to write
Source = Callable[[SessionScreen], Iterable[Row]]


@Key(":", "command", "The command line, with completion", footer="command")
async def command(asking: Asking) -> None:
    await _run_line(asking.screen, await asking.screen.query_one(CommandLine).command())


@Key("ctrl+p", "palette", "Find any action, character or rule", footer="find", also="search, palette")
async def palette(asking: Asking) -> None:
    asking.session.number = asking.amount or ""  # for the action that is chosen
    await find(asking.screen)


async def find(screen: SessionScreen, typed: str = "", first: Sequence[Row] = ()) -> None:
    """Opens the search, and does what is chosen. `first` heads the list, before the table's actions."""
    session = screen.session
    table = offered.for_table(session.keymap, session.campaign)
    first = [*first, *(action_row(screen, key, "Often wanted") for key in table)]
    rows = [row for source in SOURCES for row in source(screen)]
    chosen = await screen.query_one(CommandLine).search([*first, *rows], partial(_found, screen, rows), typed)
    if isinstance(chosen, str):
        await _run_line(screen, chosen)
    elif rest := chosen():
        await rest


def action_row(screen: SessionScreen, key: Key, group: str = "") -> Choice[Flow]:
    """Returns the row of an action, for the search or a menu."""
    return Choice(
        partial(act, screen, key),
        key.help,
        key=screen.session.keymap.key(key.name),
        aliases=key.aliases,
        group=group,
    )


def _actions(screen: SessionScreen) -> Iterator[Row]:
    session = screen.session
    keys = session.in_sight(offered.played(session.keymap, session.campaign))
    for topic, listed in offered.by_topic(sorted(keys, key=lambda it: it.command is None)).items():
        yield from (action_row(screen, key, topic) for key in listed if key is not palette)


def _characters(screen: SessionScreen) -> Iterator[Row]:
    session = screen.session
    for it in (session.campaign.named[name] for name in session.order):
        aliases = tuple(filter(None, (it.alias, it.group)))
        yield Choice(
            partial(session.select_only, it.name), it.name, "select", aliases=aliases, group="Characters"
        )


def _items(screen: SessionScreen) -> Iterator[Row]:
    for holder, it in items.usable_at(screen.session.campaign):
        use, words = partial(act, screen, items.key_for(holder, it)), (it.name, it.name.split()[-1])
        yield Choice(use, f"Use {it.name}", items.summary(holder, it), aliases=words, group="Items")


def _encounters(screen: SessionScreen) -> Iterator[Row]:
    async def show(place: int) -> None:
        from emberwatch.ui.dialogs.prepare.encounters import Encounters

        dialog = Encounters(screen.session)
        await screen.app.push_screen(dialog)
        dialog.action_go_to(place)

    for place, it in enumerate(screen.session.campaign.encounters, start=1):
        detail = f"an encounter of {size(it)}"
        creatures = " ".join(troop.creature.name for troop in it.troops)
        yield Choice(partial(show, place), it.name, detail, also=creatures, group="Prepared encounters")


def _templates(screen: SessionScreen) -> Iterator[Row]:
    with suppress(Refusal):  # the bestiary is empty or unreadable, as its own actions will say
        for it in roster.template_choices(screen.session):
            key = replace(roster.add_creatures, flow=partial(roster.add_from_template, template=it.value))
            yield Choice(partial(act, screen, key), f"Add {it.label}", it.detail, group="From the bestiary")


def _commands(screen: SessionScreen) -> Iterator[Row]:
    for it in registry.commands_for(screen.session.campaign):
        about = it.help.replace("`", "")
        yield Choice(
            f"{it.word} ", f":{it.word}", about, also=about, aliases=(it.word,), group="Typed commands"
        )


def _rules(screen: SessionScreen) -> Iterator[Row]:
    def show(heading: str) -> None:
        from emberwatch.ui.dialogs.help import RULES, Help

        screen.app.push_screen(Help(screen.session, RULES, heading))

    for heading, passages in rules_by_heading(screen.session.campaign.sheets_in_play).items():
        yield Choice(partial(show, heading), f"Rules: {heading}", also=" ".join(passages), group="Rules")


SOURCES: tuple[Source, ...] = (_items, _actions, _characters, _encounters, _templates, _commands, _rules)


def _found(screen: SessionScreen, rows: Sequence[Row], line: str) -> Found:
    """Returns the matches and, for a phrase that matches no action, the actions that share a word with it."""
    matches = _matches(screen, rows, line)
    if " " not in line:
        return Found(matches)
    actions = list(_actions(screen))
    is_understood = not {it.label for it in matches}.isdisjoint(it.label for it in actions)
    if is_understood or (command_in(line) and screen.session.would_run(line)):
        return Found(matches)
    return Found(matches, nearest(actions, line))


def _matches(screen: SessionScreen, rows: Sequence[Row], line: str) -> list[Row]:
    """Returns the matches, led by the command that is typed whole, or by those that it could begin."""
    found, wanted = matching([*rows, *notes.found(screen.session, line)], line), fold(line)
    if not found:
        return []
    best = found[0]
    if command_in(line):
        is_a_phrase = " " in line and wanted in map(fold, (best.label, *best.aliases))  # "tell the players"
        if not is_a_phrase and screen.session.would_run(line):
            return [Choice(partial(_run_line, screen, line), f"Run: {line}"), *found]
    elif fold(best.label) != wanted:
        found.sort(key=lambda it: not (isinstance(it.value, str) and it.value.startswith(wanted)))
    return found


async def _run_line(screen: SessionScreen, line: str) -> None:
    session = screen.session
    session.take_number()
    if not line:
        return
    screen.query_one(CommandLine).remember(line)
    typed = await with_stop(session, screen.ask, action.parse(line, session.campaign))
    if notes.shows_in_the_pane(session, typed):
        return
    before = session.store.timeline.cursor
    told = session.do(typed)
    if len(told) > 1 and session.store.timeline.cursor == before:  # an answer, which the log will not show
        from emberwatch.ui.dialogs.base.reading import TextDialog

        session.say("")
        screen.app.push_screen(
            TextDialog(session, typed.line, lines(news(it, session.campaign) for it in told))
        )
