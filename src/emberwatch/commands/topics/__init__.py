"""The commands, a file to a topic."""
