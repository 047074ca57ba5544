"""A match and its rounds, in real time."""
