"""The widgets from which the others are built: text, lists and tables."""
