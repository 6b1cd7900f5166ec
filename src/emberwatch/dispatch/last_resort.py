"""Keeping unsaved play when the program ends with nobody there to ask."""

from emberwatch.dispatch.store import Store
from emberwatch.model.refusal import Refusal
from emberwatch.storage import new_campaigns, recent_saves


def keep_unsaved_play(store: Store) -> list[str]:
    """Tries the save once more, and then a new file. Returns what to say, if the save failed."""
    store.poll()
    if not store.has_unsaved_play:
        return []
    try:
        store.save_as(new_campaigns.free_place(f"{store.path.stem}-unsaved"))
    except Refusal as refusal:
        return [f"Some play could not be saved anywhere. {refusal}"]
    recent_saves.remember(store.path)
    return [f"The save could not be written, so the campaign is kept in {store.path}."]
