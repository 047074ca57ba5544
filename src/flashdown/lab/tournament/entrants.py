"""Who takes part: the bots in a folder, and any of ours."""

from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct

from flashdown.rules.formats.saved_round import LONGEST_NAME
from flashdown.rules.formats.text_input import printable


class Entrant(Struct, frozen=True):
    name: str
    file: Path | None = None  # One of ours has none, and is named after its level.
    has_own_folder: bool = False


def find_entrants(folder: Path, levels: Iterable[str] = ()) -> tuple[list[Entrant], list[str]]:
    """Also returns the sub-folders that have code but no bot.py. Raises ValueError with the cause."""
    entrants, passed_over = [], []
    origins: dict[str, str] = {}

    def enter(entrant: Entrant, origin: str) -> None:
        if (key := entrant.name.casefold()) in origins:
            raise ValueError(f"{origins[key]} and {origin} would both be called {entrant.name}. Rename one")
        origins[key] = origin
        entrants.append(entrant)

    # Sorted as text, since Windows would sort paths in another order, and so seat them differently.
    for path in sorted(folder.absolute().iterdir(), key=lambda path: path.name):
        if path.name.startswith((".", "_")):
            continue
        if not path.is_dir():
            if path.suffix.lower() == ".py":
                enter(Entrant(_name(path.stem), path), printable(path.name))
        elif file := _bot_in(path):
            enter(Entrant(_name(path.name), file, has_own_folder=True), printable(f"{path.name}/{file.name}"))
        elif any(path.glob("*.py")):
            passed_over.append(printable(path.name))
    if not entrants:
        raise ValueError(
            f"{printable(str(folder))} has no entrants: no .py file, and no sub-folder with a bot.py"
        )
    for level in levels:
        enter(Entrant(level), f"--with {level}")
    return entrants, passed_over


def _bot_in(folder: Path) -> Path | None:
    try:
        return max((each for each in folder.iterdir() if each.name.lower() == "bot.py"), default=None)
    except PermissionError:
        return folder / "bot.py"  # It will fail to load, and the others can play.


def _name(text: str) -> str:
    return printable(" ".join(normalize("NFC", text).split()))[:LONGEST_NAME] or "?"
