"""What the screen remembers between keys, in plain Python. The game itself is in the store."""
