"""The rules of the games: no time, no I/O and no randomness of its own."""
