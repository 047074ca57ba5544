"""The rules of the games, with no time, no I/O and no randomness of their own."""

from flashdown.rules.editions import EDITIONS, edition_named

# An edition defines its own kinds of card, and any card may be named in any position.
for _name in EDITIONS:
    edition_named(_name)
