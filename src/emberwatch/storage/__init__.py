"""Files: the TOML save, its history, the bestiary and the user's settings."""
