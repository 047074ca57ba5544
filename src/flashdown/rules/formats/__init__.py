"""Moves, positions and saved rounds as text, and the reading of what people type."""
