"""Finds users' bots, and runs each in a process of its own."""
