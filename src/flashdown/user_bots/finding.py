"""Finds users' bots by what was typed or handed in, and names them. It runs none of their code."""

# Unlike those of Path, the functions of os.path never raise for a path that cannot be read.
# ruff: noqa: PTH100, PTH111, PTH112, PTH113
import os
import re
from collections.abc import Sequence
from importlib.machinery import PathFinder
from importlib.util import find_spec
from itertools import count, zip_longest
from pathlib import Path
from typing import Final
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from flashdown.bots.levels import BOTS
from flashdown.rules.formats.phrases import listed
from flashdown.rules.formats.saved_round import LONGEST_NAME
from flashdown.rules.formats.text_input import printable
from flashdown.rules.formats.user_values import tidy, unknown

# Notepad adds .txt, and whoever cannot see suffixes adds a second .py.
PYTHON_SUFFIX: Final = re.compile(r"(\.py)+(\.txt)?\Z", re.IGNORECASE)
# What systems, editors and tools leave behind.
_LITTER: Final = re.compile(
    r"\.(ds_store|_.*|git(ignore|attributes|keep)?|ipynb_checkpoints|venv|idea|vscode|\w+_cache|~lock.*)"
    r"|__pycache__|__macosx|~\$.*|.*~|thumbs\.db|desktop\.ini|icon\r",
    re.IGNORECASE | re.DOTALL,
)
SKIPPED: Final = "its name starts with _ or a dot, as a helper's does. If it is a bot, rename it"
_ARCHIVES: Final = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_DEEPEST: Final = 5  # Folders inside one another. A link may lead round in a circle.


class BotNotFoundError(Exception):
    """Its text is the cause, safe to print."""


class BotSource(Struct, frozen=True):
    """Where a user's bot is: in a file, or else in a module."""

    name: str
    file: Path | None = None  # Absolute. Links are not followed, since one may lead to each new version.
    module: str | None = None
    class_name: str | None = None  # Only if it was typed.
    has_own_folder: bool = False  # No other bot's files are beside its own.
    name_without_class: str = ""  # If a class was typed, what the bot is called without it.

    @property
    def parts(self) -> tuple[str, ...]:
        """The module's name, or the file's and then those of the folders above it."""
        return self.file.parts[::-1] if self.file else (self.module or "",)


class NotABot(Struct, frozen=True):
    """Something in a folder of bots that cannot play. Both fields are safe to print."""

    name: str
    reason: str


def find_bot(typed: str) -> BotSource:
    """Takes a file, a bot's folder or a module, each with or without `:Class`."""
    place, class_name = _split_class(typed.strip())
    if not place:
        raise BotNotFoundError(f"{typed!r} names no bot: write mybot.py or mybot.py:Class")
    path = _absolute(place)
    try:
        if _means_module(place, path, class_name):
            source = BotSource(_name(place), module=place)
        elif not os.path.lexists(path):
            kind = "file" if PYTHON_SUFFIX.search(place) else "file, folder or module"
            raise BotNotFoundError(f"there is no such {kind}")
        else:
            source = _bot_at(path)
            if _is_main_file(path) and Path(place).parent.name:  # bob/bot.py is the same bot as bob/.
                source = replace(source, name=_name(path.parent.name), has_own_folder=True)
    except BotNotFoundError as error:
        raise BotNotFoundError(f"{printable(place)}: {error}") from None
    if class_name:
        return replace(source, name=_name(class_name), class_name=class_name, name_without_class=source.name)
    return source


def find_bots(folder: Path) -> tuple[list[BotSource], list[NotABot], list[str]]:
    """All but its litter: the bots, what cannot play, and the names that are `SKIPPED`."""
    try:
        entries, skipped = _entries(_absolute(str(folder))), _entries(_absolute(str(folder)), skipped=True)
    except BotNotFoundError as error:
        raise BotNotFoundError(f"{printable(str(folder))}: {error}") from None
    found: dict[str, BotSource] = {}
    others = []
    for path in entries:
        try:
            found[path.name] = _bot_at(path)
        except BotNotFoundError as error:
            others.append(NotABot(_name(path.name), str(error)))
    bots = []
    for entry, source in found.items():
        namesakes = [key for key, each in found.items() if each.name.casefold() == source.name.casefold()]
        if len(namesakes) == 1:
            bots.append(source)
        else:  # Nothing says which of them is meant.
            reason = f"{listed(namesakes)} would have the same name. Remove or rename one"
            others.append(NotABot(_name(entry), reason))
    return bots, others, [_name(each.name) for each in skipped]


def read_players(typed_list: str, levels: tuple[str, ...] = tuple(BOTS)) -> list[str | BotSource]:
    """A list with commas, of our levels and users' bots. `hard` is the level, and `hard.py` a file."""
    players: list[str | BotSource] = []
    for typed in split_players(typed_list):
        if tidy(typed) in BOTS and tidy(typed) not in levels:
            raise BotNotFoundError(unknown("player", tidy(typed), levels))
        try:
            players.append(tidy(typed) if tidy(typed) in BOTS else find_bot(typed))
        except BotNotFoundError:
            if not typed.isalnum() or os.path.lexists(typed):
                raise
            advice = "or name your own, such as mybot.py"
            raise BotNotFoundError(f"{unknown('player', tidy(typed), levels)} ({advice})") from None
    return players


def split_players(typed_list: str) -> list[str]:
    """At its commas, but for those in a path that exists. School portals name files "Smith, John.py"."""
    pieces, players = typed_list.split(","), []
    while pieces:
        taken = len(pieces)
        while taken > 1 and not os.path.lexists(_absolute(_split_class(",".join(pieces[:taken]).strip())[0])):
            taken -= 1
        players.append(",".join(pieces[:taken]).strip())
        del pieces[:taken]
    return list(filter(None, players))


def distinct_names(sources: Sequence[str | BotSource]) -> list[str]:
    """A name for each, which only the same bot shares. A level keeps its own."""
    names: dict[str | BotSource, str] = {each: each for each in sources if isinstance(each, str)}
    for source in sources:
        if source not in names:
            assert isinstance(source, BotSource)
            hint = _name(hint)[: LONGEST_NAME // 2] if (hint := _hint(source, sources)) else ""
            taken = {name.casefold() for name in names.values()}
            for number in count(1):
                ending = (f" ({hint})" if hint else "") + (f" {number}" if number > 1 else "")
                names[source] = source.name[: LONGEST_NAME - len(ending)] + ending
                if names[source].casefold() not in taken:
                    break
    return [names[each] for each in sources]


def _hint(source: BotSource, among: Sequence[str | BotSource]) -> str:
    """Players see it, so it has only those parts of the path that tell it from its namesakes."""
    depths = set()
    for other in among:
        name, parts = (other, ()) if isinstance(other, str) else (other.name, other.parts)
        if name.casefold() == source.name.casefold():
            differing = [depth for depth, (a, b) in enumerate(zip_longest(source.parts, parts)) if a != b]
            depths.update(differing[:1])
    return "/".join(part for depth, part in reversed(list(enumerate(source.parts))) if depth in depths)


def _split_class(typed: str) -> tuple[str, str | None]:
    drive, rest = os.path.splitdrive(typed)
    place, colon, class_name = rest.rpartition(":")
    if colon and class_name.strip().isidentifier():
        return drive + place.strip(), class_name.strip()
    return typed, None


def _absolute(place: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(place)))


def _means_module(place: str, path: Path, class_name: str | None) -> bool:
    if PYTHON_SUFFIX.search(place) or not re.fullmatch(r"[\w-]+(\.[\w-]+)*", place):
        return False
    if os.path.isfile(path):
        return os.path.isfile(f"{path}.py")
    top = place.partition(".")[0]
    try:
        spec = PathFinder.find_spec(top, [str(path.parent)])
        if not (spec and spec.origin):  # Any folder passes for a package, but only if nothing else does.
            spec = find_spec(top) or spec
    except ValueError:
        return False
    if spec is None or not os.path.isdir(path):
        return spec is not None
    if spec.origin and any(map(_is_main_file, _entries(path))):
        return bool(class_name and Path(spec.origin).stat().st_size)
    return spec.origin is not None


def _bot_at(path: Path) -> BotSource:
    if os.path.isdir(path):
        return BotSource(_name(path.name), _main_file(path), has_own_folder=True)
    if not os.path.isfile(path):
        raise BotNotFoundError("it cannot be read. If it is a link, put the file itself here")
    if _is_python(path):
        return BotSource(_name(PYTHON_SUFFIX.sub("", path.name)), path)
    raise BotNotFoundError(
        f"it is {_what_to_do(path) or 'no Python file. If it is a bot, end its name in .py'}"
    )


def _main_file(folder: Path, depth: int = 1) -> Path:
    """Its bot.py or its only Python file, even if unpacking has left that a folder further down."""
    entries = _entries(folder)
    files = [each for each in entries if _is_python(each)]
    if main := [each for each in files if _is_main_file(each)]:
        return min(main, key=lambda each: (len(each.name), each.name != "bot.py"))
    inner = [each for each in entries if depth < _DEEPEST and _has_python(each, depth + 1)]
    if len(inner) == 1 and not files:
        return _main_file(inner[0], depth + 1)
    inner_bots = [each for each in inner if any(map(_is_main_file, _entries(each)))]
    if len(files) == 1 and not inner_bots:
        return files[0]
    if choices := [*files, *inner] or [each for each in _entries(folder, skipped=True) if _is_python(each)]:
        names = listed([each.name for each in choices])
        raise BotNotFoundError(f"it has {names}, but no bot.py. Give that name to the bot's file")
    for each in entries:
        if advice := _what_to_do(each):
            raise BotNotFoundError(f"its {printable(each.name)} is {advice}")
    raise BotNotFoundError("it has no Python file. Put the bot in it as bot.py")


def _has_python(folder: Path, depth: int) -> bool:
    """A virtual environment does not count."""
    if not os.path.isdir(folder) or os.path.lexists(folder / "pyvenv.cfg"):
        return False
    entries = _entries(folder)
    return any(_is_python(each) or (depth < _DEEPEST and _has_python(each, depth + 1)) for each in entries)


def _entries(folder: Path, skipped: bool = False) -> list[Path]:
    """Sorted as text, since Windows would sort paths in another order, and so seat bots differently."""
    try:
        names = sorted(each.name for each in folder.iterdir())
    except OSError as error:
        raise BotNotFoundError(f"it cannot be read: {error.strerror}") from None
    names = [name for name in names if not _LITTER.fullmatch(name)]
    return [folder / name for name in names if name.startswith(("_", ".")) == skipped]


def _is_python(path: Path) -> bool:
    return bool(PYTHON_SUFFIX.search(path.name)) and os.path.isfile(path)


def _is_main_file(path: Path) -> bool:
    return PYTHON_SUFFIX.sub("", path.name).lower() == "bot" and _is_python(path)


def _what_to_do(file: Path) -> str | None:
    if file.suffix.lower() in _ARCHIVES:
        return "an archive. Unpack it"
    return "a notebook. Export it as a .py file" if file.suffix.lower() == ".ipynb" else None


def _name(text: str) -> str:
    return printable(" ".join(normalize("NFC", text).split()))[:LONGEST_NAME] or "?"
