"""What every screen stands on: ordered input, themes and styled text. It knows nothing of the game."""
