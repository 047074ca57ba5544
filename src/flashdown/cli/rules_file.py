"""Reads `--rules FILE`: options in TOML, however they were typed and saved."""

import re
import tomllib
from pathlib import Path
from typing import Final
from unicodedata import normalize

import click

from flashdown.rules.formats.phrases import one_line
from flashdown.rules.formats.text_input import check_kind, decode
from flashdown.table.protocol.settings import read_options

LARGEST: Final = 100_000  # Bytes.
_PLAIN_PUNCTUATION: Final = str.maketrans("\u201c\u201d\u201e\u2018\u2019\r", '"""\'\'\n')
_SETTING: Final = re.compile(r"^[ \t]*(\w[\w \t-]*?)[ \t]*[=:][ \t]*([\w.,+-]*)", re.MULTILINE)


def read_rules_file(path: Path | None) -> dict[str, object]:
    if path is None:
        return {}
    try:
        with path.open("rb") as file:
            return read_options(_parse(file.read(LARGEST + 1)))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise click.BadParameter(one_line(f"{path}: {cause}"), param_hint="--rules") from error


def _parse(data: bytes) -> dict[str, object]:
    check_kind(data, "rules")
    text = normalize("NFKC", decode(data, LARGEST)).replace("\r\n", "\n")
    text = _SETTING.sub(_quoted, text.translate(_PLAIN_PUNCTUATION).lower())
    try:
        options = tomllib.loads(text + "\n", parse_float=str)  # As typed, so that 1.000 is not 1.
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause = re.sub(r", column \d+", "", str(error))  # The column is wrong, since quotes were added.
        raise ValueError(f"{cause}. Give each option once, on a line such as: stacking = true") from None
    # A position has them under this heading, so people write it here too.
    under_heading = options.pop("rules") if isinstance(options.get("rules"), dict) else {}
    if twice := options.keys() & under_heading.keys():
        raise ValueError(f"{min(twice)} is given more than once")
    return options | under_heading


def _quoted(setting: re.Match[str]) -> str:
    """So that `Hand size: 5` and `edition = classic` are TOML too."""
    key, word = setting.groups()
    return f'"{key}" = "{word}"' if word else f'"{key}" = '
