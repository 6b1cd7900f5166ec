"""Leaving things to chance: random tables, and events that roll."""
