"""A dialog to a file: previews, forms, the log and help."""
