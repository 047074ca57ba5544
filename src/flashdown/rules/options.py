"""The options of the rules. Their types are the one description that forms and readers work from."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Final, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from flashdown.rules.cards import MAX_STAKE

Edition = Literal["flash", "showdown"]
EDITIONS: Final[tuple[Edition, ...]] = get_args(Edition)
Scoring = Literal["winner", "lowest"]

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 10
SHORTEST_CLOCK: Final = 3
LONGEST_CLOCK: Final = 60


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    edition: Edition
    target: Annotated[int, Meta(ge=0)] = 500
    scoring: Scoring = "winner"
    turn_seconds: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 6
    targeted: bool = False
    draw_by_choice: bool = True
    play_drawn: bool = True
    max_stake: Annotated[int, Meta(ge=1, le=MAX_STAKE)] = 3
    last_card_duel: bool = False

    def __post_init__(self) -> None:
        if 0 < self.turn_seconds < SHORTEST_CLOCK:
            raise ValueError(f"turn_seconds must be 0 (no clock) or from {SHORTEST_CLOCK} to {LONGEST_CLOCK}")


_COMMON: Final = ("target", "scoring")
OPTIONS_OF: Final[Mapping[Edition, tuple[str, ...]]] = {
    "flash": (*_COMMON, "turn_seconds", "targeted"),
    "showdown": (*_COMMON, "draw_by_choice", "play_drawn", "max_stake", "last_card_duel"),
}


def read_rules(typed: Mapping[str, object]) -> Rules:
    """Rules from options as a person typed them. Those of another edition are ignored."""
    options = {tidy(key): tidy(value) if isinstance(value, str) else value for key, value in typed.items()}
    for key in options:
        if key not in Rules.__struct_fields__:
            raise ValueError(unknown("option", key, Rules.__struct_fields__))
    edition = next((each for each in EDITIONS if each == options.get("edition")), None)
    if edition is None:
        given = f", not {options['edition']!r}" if "edition" in options else ""
        raise ValueError(f"rules need an edition: {' or '.join(EDITIONS)}{given}")
    kept = {key: value for key, value in options.items() if key in OPTIONS_OF[edition] and value is not None}
    check_choice("scoring", kept, get_args(Scoring))
    try:
        return msgspec.convert({"edition": edition, **kept}, Rules, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(plainly(error)) from None


def tidy(word: str) -> str:
    return word.strip().lower()


def check_choice(key: str, fields: Mapping[str, object], choices: tuple[str, ...]) -> None:
    """Unlike a validation error, this complaint lists the choices."""
    if key in fields and fields[key] not in choices:
        raise ValueError(f"{key}: choose {', '.join(choices[:-1])} or {choices[-1]}, not {fields[key]!r}")


def unknown(kind: str, word: str, known: tuple[str, ...]) -> str:
    """A complaint about a word that is not known, with the nearest one that is."""
    nearest = get_close_matches(word, known, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"the {kind}s are {', '.join(known)}"
    return f"unknown {kind} {word!r}: {advice}"


_JARGON: Final = {
    " of length <=": " with a length of at most",
    " >=": " of at least",
    " <=": " of at most",
    " | null": "",
    ", got": ", not",
    " int": " a whole number",
    " float": " a fraction",
    " str": " text",
    " bool": " true or false",
    " array": " a list",
    " object": " an object",
}


def plainly(error: msgspec.ValidationError) -> str:
    """A validation error with the name of its field first."""
    problem, _, field = str(error).replace("`", "").partition(" - at $.")
    problem = problem[0].lower() + problem[1:]
    if problem.startswith("expected "):
        problem = re.sub("|".join(map(re.escape, _JARGON)), lambda found: _JARGON[found[0]], problem)
    return f"{field}: {problem}" if field else problem
