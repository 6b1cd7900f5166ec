"""The roster: cards or rows, with widgets only for what is on screen."""
