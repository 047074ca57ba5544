"""Table codes and players' names."""

import unicodedata
from collections.abc import Iterable
from itertools import count
from random import Random
from typing import Final

from flashdown.rules.refusal import IllegalMoveError, Refusal

# No vowels, so that no word is spelled, and none of the look-alikes B 8, G 6, L 1, Q 0, S 5, U V and Z 2.
CODE_LETTERS: Final = "CDFHJKMNPRTWX3479"
CODE_LENGTH: Final = 5
LONGEST_NAME: Final = 16
BOT_NAMES: Final = ("Pip", "Zap", "Dot", "Bix", "Juno", "Mo", "Kit", "Ozzy", "Rex", "Tilly")

_JOINER: Final = "\u200d"  # Invisible, but it holds some emoji together.
_BLANK_LETTERS: Final = "\u115f\u1160\u2800\u3164\uffa0"


def new_code(random: Random) -> str:
    return "".join(random.choices(CODE_LETTERS, k=CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """Without the spaces, dashes and invisible characters that come with typing or pasting."""
    kept = (each for each in typed if not each.isspace() and unicodedata.category(each) not in ("Cf", "Pd"))
    return "".join(kept).upper()


def is_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and all(letter in CODE_LETTERS for letter in code)


def tidy_name(typed: str) -> str:
    """The name without stray spaces, or characters that hide or reorder text."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = " ".join("".join(filter(_may_show, spaced)).split())
    if not _outline(name):
        raise IllegalMoveError(Refusal("name_empty"))
    if len(name) > LONGEST_NAME:
        raise IllegalMoveError(Refusal("name_long", count=LONGEST_NAME))
    return name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like another."""
    outlines = set(map(_outline, taken))
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if _outline(each) not in outlines)


def _may_show(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANK_LETTERS
    return character == _JOINER or not hidden


def _outline(name: str) -> str:
    """What is left of a name at a glance: no case, accents or spaces."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each)[0] not in "MZ" and each != _JOINER)
