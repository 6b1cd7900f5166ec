"""What each key of a save means, in both directions."""
