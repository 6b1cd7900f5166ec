"""Widgets. Each draws one slice of the store or the screen, and holds no rule and no game state."""
