"""A terminal party tracker for the referee of a tabletop RPG."""

__version__ = "2.0.0"
