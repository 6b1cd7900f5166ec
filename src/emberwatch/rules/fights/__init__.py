"""Turn order, groups, and who attacks whom."""
