"""Dialogs for the turn order."""
