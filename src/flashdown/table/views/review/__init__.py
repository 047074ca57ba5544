"""A saved round, made ready to be watched again."""
