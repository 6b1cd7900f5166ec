"""Counters, the party's supplies, and moving them about."""
