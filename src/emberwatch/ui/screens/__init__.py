"""The welcome, and the main screen with its keys."""
