"""Dialogs on the past: the log, the journal, the recap and reverts."""
