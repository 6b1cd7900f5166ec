"""Reading what earlier formats stored, and moving files from where they were kept."""
