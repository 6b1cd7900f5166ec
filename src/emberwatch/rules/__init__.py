"""The pure functions that change a campaign, a file to a topic."""
