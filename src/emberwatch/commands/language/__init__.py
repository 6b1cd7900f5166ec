"""The parts from which commands are declared and read."""
