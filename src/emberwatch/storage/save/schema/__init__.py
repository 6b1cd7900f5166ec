"""Every key of a save, declared once with its reader, writer and default. See docs/reference/saves.md."""
