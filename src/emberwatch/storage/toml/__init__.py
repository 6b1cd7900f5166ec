"""Editing TOML text in place, so that the user's comments and layout stay."""
