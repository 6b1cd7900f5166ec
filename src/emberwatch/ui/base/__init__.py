"""The foundations of every screen: ordered input, themes and styled text. It knows nothing of the game."""
