"""Widgets. Each draws one slice of the store or the session, and holds no rule and no game state."""
