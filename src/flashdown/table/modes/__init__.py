"""The ways to play besides a phone each: a lesson, a screen that is passed round, and a unit."""
