"""What players do from their phones, and how the referee answers."""
