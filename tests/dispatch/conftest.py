from tests.storage.conftest import held_open, no_waiting, opened, save, store

__all__ = ["held_open", "no_waiting", "opened", "save", "store"]
