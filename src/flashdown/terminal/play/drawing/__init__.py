"""Draws what the player knows onto a grid of characters. Nothing here changes the game."""
