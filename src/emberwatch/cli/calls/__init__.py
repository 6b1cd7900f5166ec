"""A file for each call, with its `HELP`, `add_arguments` and `run`. `parser.CALLS` lists them."""
