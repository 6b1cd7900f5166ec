"""The questions that a key asks before it runs its command."""
