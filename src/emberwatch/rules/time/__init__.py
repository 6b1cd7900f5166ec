"""What is set to happen later: events and timers."""
