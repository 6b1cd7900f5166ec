"""Every key of a save, declared once with its reader, writer and default. docs/saves.md describes them."""
