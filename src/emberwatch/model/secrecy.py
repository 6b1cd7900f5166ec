"""The mark that keeps a label (the name of a condition, counter or effect) from the players."""

# True or False is the last word. A tuple holds the words of hidden names that the label uses, and it is
# secret until their owners are revealed. None is no mark: see `rules.secrets.labels`.
Secrecy = bool | tuple[str, ...] | None
