"""The parts of a command's message: users' text, and lists and counts in English."""

from collections.abc import Sequence

from flashdown.rules.formats.text_input import printable


def one_line(text: str) -> str:
    """Users' text, without the characters that would steer a terminal or reverse what follows."""
    return printable(" ".join(text.split()), keep="\u200c\u200d")  # Persian and emoji need these joiners.


def listed(items: Sequence[object], most: int = 5) -> str:
    """Such as "a, b and 3 more", and safe to print. There must be at least one."""
    words = [*map(str, items[:most]), *([f"{len(items) - most:,} more"] if items[most:] else [])]
    return one_line(f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0])


def counted(count: int, one: str, many: str = "") -> str:
    """`many` is for a plural that takes more than an s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
