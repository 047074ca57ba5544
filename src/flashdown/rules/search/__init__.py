"""Guesses the hidden cards from a view, for bots that search."""
