"""What `simulate` and `tournament` share."""

import tempfile
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from flashdown.cli.rules_file import read_rules_file
from flashdown.rules.editions import DEFAULT_EDITION
from flashdown.rules.options import RULE_FIELDS, Rules, read_rules
from flashdown.terminal.words import one_line


def rules_of_one_round(edition: str | None, file: Path | None) -> Rules:
    options = {name: value for name, value in read_rules_file(file).items() if name in RULE_FIELDS}
    return read_rules(options | {"edition": edition or options.get("edition", DEFAULT_EDITION), "target": 0})


def make_empty_folder(folder: Path) -> None:
    """For --save."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(not each.name.startswith(".") for each in folder.iterdir()):
            raise ValueError("is not empty. Name a new folder, so that nothing is overwritten")
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, ValueError) as error:
        cause = f"cannot be written: {error.strerror}" if isinstance(error, OSError) else error
        raise click.BadParameter(one_line(f"{folder} {cause}"), param_hint="--save") from error


def progress_bar() -> Progress:
    """On standard error, and only if that is a terminal."""
    errors, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
