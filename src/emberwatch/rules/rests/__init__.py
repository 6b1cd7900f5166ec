"""Rests: what one gives, days of them, and the planner."""
