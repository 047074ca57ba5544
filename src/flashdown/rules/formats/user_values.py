"""Reads values as people type them, and says what is wrong in their words."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any, Final, get_args, get_type_hints

import msgspec
from msgspec import Struct, inspect

from flashdown.rules.formats.text_input import AmbiguousError

_TRUTHS: Final = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS.update({"false": False, "no": False, "off": False, "0": False})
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


class RepeatedKeyError(AmbiguousError):
    def __init__(self, key: str) -> None:
        super().__init__(f"the key {key!r} is given more than once")


class Field(Struct, frozen=True, omit_defaults=True):
    """An option: a choice of words, a whole number within bounds, or else a switch."""

    name: str
    default: object
    choices: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    least_above_zero: int | None = None


def describe_fields(owner: type[Struct]) -> dict[str, Field]:
    info = inspect.type_info(owner)
    assert isinstance(info, inspect.StructType)
    fields, hints = {}, get_type_hints(owner)  # They have the choices in order.
    for each in info.fields:
        kind = each.type.type if isinstance(each.type, inspect.Metadata) else each.type
        extra = (each.type.extra if isinstance(each.type, inspect.Metadata) else None) or {}
        if isinstance(kind, inspect.LiteralType):
            fields[each.name] = Field(
                each.name, None if each.required else each.default, get_args(hints[each.name])
            )
        elif isinstance(kind, inspect.IntType):
            fields[each.name] = Field(each.name, each.default, (), kind.ge, kind.le, **extra)
        elif isinstance(kind, inspect.BoolType):
            fields[each.name] = Field(each.name, each.default)
    return fields


def read_value(field: Field, typed: object) -> Any:
    """Raises ValueError with the nearest value that would do."""
    word = tidy(str(typed))
    if field.choices:
        check_choice(field.name, {field.name: word}, field.choices)
        return word
    if field.least is None:
        if word not in _TRUTHS:
            raise ValueError(f"{field.name}: choose true or false, not {typed!r}{_nearest(word, _TRUTHS)}")
        return _TRUTHS[word]
    allowed = f"{field.least} or more" if field.most is None else f"{field.least} to {field.most}"
    if field.least_above_zero:
        allowed = f"0, or {field.least_above_zero} to {field.most}"
    word = word.replace("_", "")
    check_thousands(word, field.name)
    if not re.fullmatch(r"[-+]?[0-9]{1,15}(\.[0-9]*)?", word):
        raise ValueError(f"{field.name}: choose a whole number, {allowed}, not {typed!r}")
    nearest = max(round(float(word)), field.least)
    nearest = nearest if field.most is None else min(nearest, field.most)
    if 0 < nearest < (field.least_above_zero or 0):
        nearest = field.least_above_zero or 0
    if nearest != float(word):
        raise ValueError(f"{field.name}: choose {allowed}, not {word}. The nearest is {nearest}")
    return nearest


def check_thousands(typed: object, key: str = "") -> None:
    """1.000 is one in London and a thousand in Berlin, and 1,000 is the reverse. A list has each checked."""
    for each in typed if isinstance(typed, list) else [typed]:
        if isinstance(each, str) and (found := re.fullmatch(r"\s*([-+]?0*[1-9]\d*)[.,](\d{3})\s*", each)):
            where, (whole, rest) = f"{key}: " if key else "", found.groups()
            raise AmbiguousError(
                f"{where}{each.strip()} can be read in two ways. "
                f"Write a whole number in digits alone, such as {whole}{rest} or {whole}"
            )


def tidy(word: str) -> str:
    return word.strip().lower()


def tidy_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", tidy(key))


def tidy_keys(typed: Mapping[str, object], tidier: Callable[[str], str] = tidy) -> dict[str, object]:
    """A null counts as left out. Keys that differ only in how they were typed are one key given twice."""
    fields: dict[str, object] = {}
    for key, value in typed.items():
        if value is not None:
            if (name := tidier(key)) in fields:
                raise RepeatedKeyError(name)
            fields[name] = value
    return fields


def check_choice(key: str, fields: Mapping[str, object], choices: tuple[str, ...]) -> None:
    """Unlike a validation error, this complaint lists the choices."""
    if key in fields and (word := fields[key]) not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise ValueError(f"{key}: choose {listed}, not {word!r}{_nearest(str(word), choices)}")


def _nearest(word: str, known: Mapping[str, object] | tuple[str, ...]) -> str:
    return "".join(f". Did you mean {each!r}?" for each in get_close_matches(word, known, n=1))


def unknown(kind: str, word: str, known: tuple[str, ...]) -> str:
    """A complaint about a word that is not known, with the nearest one that is."""
    nearest = get_close_matches(word, known, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"the {kind}s are {', '.join(known)}"
    return f"unknown {kind} {word!r}: {advice}"


def plainly(error: msgspec.ValidationError) -> str:
    """A validation error with the name of its field first."""
    problem, _, field = str(error).replace("`", "").partition(" - at $.")
    problem = problem[0].lower() + problem[1:]
    if problem.startswith("expected "):
        problem = re.sub("|".join(map(re.escape, _JARGON)), lambda found: _JARGON[found[0]], problem)
    return f"{field}: {problem}" if field else problem
