"""The reactive store: it dispatches actions, saves before it tells anyone, and notifies its subscribers."""

from emberwatch.dispatch.store import Position, Store

__all__ = ["Position", "Store"]
