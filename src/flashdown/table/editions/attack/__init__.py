"""Attack at a table."""
