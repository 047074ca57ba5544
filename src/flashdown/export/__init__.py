"""Writes the game as a static site, in which the browser runs the table."""


class ExportError(Exception):
    """It names the cause, and what to do."""
