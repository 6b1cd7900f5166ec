"""Running a key's flow, and the call that it returns."""

from collections.abc import Awaitable, Iterable

from emberwatch.commands.language.call import Call
from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.players import add_key_hints
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.runs import Repeatable
from emberwatch.ui.widgets.session_screen import SessionScreen


def start(
    screen: SessionScreen, key: Key, who: Iterable[Character], amount: str | None = None
) -> Awaitable[None] | None:
    """Starts the key's flow, and returns what is left to await. A key that only steers is done at once."""
    asking = Asking(screen, key, tuple(who), amount)
    started = key.flow(asking)
    return None if started is None else _finish(asking, started)


async def perform(
    screen: SessionScreen, key: Key, who: Iterable[Character], amount: str | None = None
) -> None:
    """Runs the key's flow to its end."""
    if rest := start(screen, key, who, amount):
        await rest


async def _finish(asking: Asking, started: Call | Awaitable[object]) -> None:
    call = started if isinstance(started, Call) else await started
    if not isinstance(call, Call):
        return
    session = asking.session
    with add_key_hints(session):
        events = session.do(await with_stop(session, asking.ask, call))
    if call.has_targets and not asking.key.keeps_marks:
        session.marks = set()
    if asking.to_repeat:
        session.repeatable = Repeatable(asking.key, asking.to_repeat)
    session.select(next((event.who for event in events if event.has(why.Added)), None))
