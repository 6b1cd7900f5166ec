"""What dialogs share: the box, shortcuts, searching, and showing a text."""
