"""Dialogs for preparing: the bestiary and encounters."""
