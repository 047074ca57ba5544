"""Table codes and players' names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from random import Random
from typing import Final

import grapheme
from confusable_homoglyphs.confusables import confusables_data

from flashdown.rules.refusal import IllegalMoveError, Refusal

# No vowels, so that no word is spelled, and none of the look-alikes B 8, G 6, L 1, Q 0, S 5, U V and Z 2.
CODE_LETTERS: Final = "CDFHJKMNPRTWX3479"
CODE_LENGTH: Final = 5
LONGEST_NAME: Final = 16  # As people count: an emoji, or a letter with its accents, is one.
LONGEST_TABLE_NAME: Final = 30
MOST_CODE_POINTS: Final = 96  # With a number after it, a name still fits a saved round.
BOT_NAMES: Final = ("Pip", "Zap", "Dot", "Bix", "Juno", "Mo", "Kit", "Ozzy", "Rex", "Tilly")

_JOINER: Final = "\u200d"  # Invisible, but it holds some emoji together.
# Also invisible, and kept only where they do their work: Persian's half-space, and a region's flag.
_MEANINGFUL: Final = re.compile(
    "(?<=[^\\s\u200c])\u200c(?=[^\\s\u200c])|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{2,7}\U000e007f"
)
_BLANK_LETTERS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def new_code(random: Random) -> str:
    return "".join(random.choices(CODE_LETTERS, k=CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """Without the spaces, dashes and invisible characters that come with typing or pasting."""
    kept = (each for each in typed if not each.isspace() and unicodedata.category(each) not in ("Cf", "Pd"))
    return "".join(kept).upper()


def is_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and all(letter in CODE_LETTERS for letter in code)


def tidy_name(typed: str, longest: int = LONGEST_NAME) -> str:
    """The name without stray spaces, or characters that hide or reorder text."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    meant = {place for found in _MEANINGFUL.finditer(spaced) for place in range(*found.span())}
    kept = (each for place, each in enumerate(spaced) if place in meant or _may_show(each))
    name = " ".join("".join(kept).split())
    if not _bare(name):
        raise IllegalMoveError(Refusal("name_empty"))
    if len(name) > MOST_CODE_POINTS or grapheme.length(name) > longest:
        raise IllegalMoveError(Refusal("name_long", count=longest))
    return name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like another."""
    outlines = {outline for other in taken for outline in outlines_of(other)}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if outlines.isdisjoint(outlines_of(each)))


def is_same_name(one: str, other: str) -> bool:
    return not outlines_of(one).isdisjoint(outlines_of(other))


def _may_show(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANK_LETTERS
    return character == _JOINER or not hidden


def _bare(name: str) -> str:
    """Without accents, spaces or joiners. A flag keeps the tags that say whose it is."""
    letters = unicodedata.normalize("NFKD", name)
    return "".join(
        each for each in letters if unicodedata.category(each)[0] not in "MZ" and each not in "\u200c\u200d"
    )


@lru_cache(maxsize=4096)
def outlines_of(name: str) -> frozenset[tuple[int, str]]:
    """What is left of a name at a glance. It takes two, since a capital I passes for both i and l."""
    bare = _bare(name)
    return frozenset(enumerate([_skeleton(bare.casefold()), _skeleton(_skeleton(bare).casefold())]))


def _skeleton(text: str) -> str:
    """The same for all texts that Unicode lists as look-alikes (UTS 39)."""
    return _bare("".join(map(_prototype, text)))


def _prototype(character: str) -> str:
    """The data links each character to its prototype, and each prototype back to all its characters."""
    alike = _look_alikes(character)
    if len(alike) != 1:
        return character
    if len(alike[0]) > 1 or len(_look_alikes(alike[0])) > 1:
        return alike[0]
    return min(character, alike[0])  # Of a mere pair either will do, if it is always the same.


def _look_alikes(text: str) -> list[str]:
    mark = "\u200e"  # The data puts it round whatever is written from right to left.
    found = confusables_data.get(text) or confusables_data.get(f"{mark}{text}{mark}", ())
    return [each["c"].strip(mark) for each in found]
