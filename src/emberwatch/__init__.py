"""A terminal party tracker for the referee of a tabletop RPG."""

__version__ = "1.0.0"
