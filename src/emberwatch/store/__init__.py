"""The reactive store: it dispatches actions, saves before it tells anyone, and notifies its subscribers."""

from emberwatch.store.store import Position, Store

__all__ = ["Position", "Store"]
