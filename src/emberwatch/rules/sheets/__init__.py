"""Rules over one character."""
