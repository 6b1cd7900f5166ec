"""The game's immutable values. Codes such as R5 name the rulings in docs/reference/rules.md."""
