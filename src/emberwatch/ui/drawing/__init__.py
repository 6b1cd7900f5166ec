"""Functions that draw parts of the game as styled text. There is no widget here."""
