"""The campaign and its events, put into words."""
