"""The roster, numbered copies and prepared encounters."""
