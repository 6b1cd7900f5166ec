"""Doing unsaved play again, on a campaign that someone else changed before it could be written."""

from collections.abc import Iterator
from functools import partial

from emberwatch.model.refusal import Refusal
from emberwatch.storage.history.reapply import reapply
from emberwatch.storage.history.timeline import Replay, Reverting, Timeline


def replay(played: Timeline, onto: Timeline, same_history: bool) -> list[str]:
    """Adds all of it, what was undone too. Gives the commands that no longer fit, if they still matter."""
    start = onto.head
    moved: dict[int, int] = {}
    refused: dict[int, str] = {}

    def do_again(id_: int, line: str, after: int, again: Replay | Reverting) -> None:
        onto.move_to(after)
        changes = played.drafts[id_].entry.template_changes if played.is_play(id_) else ()
        try:
            if isinstance(again, Reverting):
                onto.revert(again._replace(entry=same_entry(again.entry)))
            else:
                onto.add(line, again(onto.campaign), again, changes)
        except Refusal:
            refused[id_] = line
        moved[id_] = onto.head

    def same_entry(id_: int) -> int:
        was_saved = same_history and id_ <= played.base.last
        if not was_saved and (not played.is_play(id_) or id_ in refused):
            raise Refusal("That entry is not in this history.")
        return id_ if was_saved else moved[id_]

    def new_id(id_: int) -> int:
        """Others' work stays, so a return to an older entry becomes a step that reverses only ours."""
        if id_ not in moved and (then := played.fork_at(id_)) != played.as_found:
            do_again(id_, "undo", start, partial(reapply, played.as_found, then))
        return moved.get(id_, start)

    for id_, draft in played.drafts.items():
        if draft.replay:
            do_again(id_, draft.entry.line, new_id(draft.entry.parent or 0), draft.replay)
    needed = set(_ancestry(played.head, played))
    for name, id_ in played.marks.items():
        if same_history and id_ <= played.base.last:
            onto.marks[name] = id_
        else:
            onto.marks[name] = new_id(id_)
            needed.update(_ancestry(id_, played))
    onto.move_to(new_id(played.head))
    return [line for id_, line in refused.items() if id_ in needed]


def _ancestry(id_: int, played: Timeline) -> Iterator[int]:
    """The unsaved play that leads to an entry, and the entry that it starts from."""
    while played.is_play(id_):
        yield id_
        id_ = played.drafts[id_].entry.parent or 0
    yield id_
