"""The main screen's hints. Each in the footer keeps its place, and is dim while its key does not apply."""

from emberwatch.ui.base.text import Hint
from emberwatch.ui.screens import due_list
from emberwatch.ui.state import offered
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session


def hints(session: Session) -> tuple[list[Hint], list[Hint]]:
    """Returns the hints to show as far as they fit, and those of the corner."""
    keymap = session.keymap
    corner = [keymap.actions[name] for name in offered.FOOTER_CORNER]
    return _hints(session, offered.for_footer(keymap, session.campaign)), _hints(session, corner)


def passing(session: Session) -> list[Hint]:
    """Returns the hints that come and go, which the status line shows instead."""
    found, battle = due_list.hints(session), session.campaign.fight
    if battle and session.selected_name not in battle.acting and (key := session.keymap.key("current")):
        found.insert(0, Hint(key, f"back to {battle.turn}"))
    if (last := session.repeatable) and (key := session.keymap.key("repeat")):
        found.append(Hint(key, f"{last.key.footer or last.key.help.lower()} {last.amount}"))
    return found


def _hints(session: Session, keys: list[Key]) -> list[Hint]:
    campaign, targets = session.campaign, session.targets
    labels = {"fight": "end fight"} if campaign.fight else {}
    return [
        Hint(pressed, labels.get(key.name, key.footer), is_dim=not key.applies(campaign, targets))
        for key in keys
        if (pressed := session.keymap.key(key.name))
    ]
