"""Showdown at a table."""
