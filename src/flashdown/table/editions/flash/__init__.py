"""Flash at a table."""
