"""Where files are kept, and how they are read, replaced and locked."""
