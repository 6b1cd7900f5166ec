"""The log, undo and checkpoints."""
