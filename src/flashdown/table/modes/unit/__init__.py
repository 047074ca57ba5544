"""The electronic unit alone, for people with real cards."""
