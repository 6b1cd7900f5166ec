"""The text of a save: what its keys mean, and how it is edited in place."""
