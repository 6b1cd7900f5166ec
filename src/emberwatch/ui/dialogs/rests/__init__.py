"""Dialogs for rests, plans and fatigue."""
