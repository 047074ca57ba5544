"""Lists and counts in English, for the commands' messages."""

from collections.abc import Sequence

from flashdown.rules.formats.text_input import printable


def listed(items: Sequence[str], most: int = 5) -> str:
    """Such as "a, b and 3 more", and safe to print. There must be at least one."""
    words = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items
    return printable(f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0])


def counted(count: int, one: str, many: str = "") -> str:
    """`many` is for a plural that takes more than an s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
