"""All that the players are told. Their every output is built from this package alone."""
