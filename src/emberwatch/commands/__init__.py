"""The command language. Each command is declared once, with its words, arguments, keys and help."""
