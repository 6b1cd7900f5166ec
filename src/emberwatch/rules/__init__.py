"""The game: immutable values and pure functions. Codes such as R5 name the rulings in docs/rules.md."""
