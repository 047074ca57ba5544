"""Opens the store that `--data` or `--database` names."""

import asyncio
import sys
from importlib.util import find_spec
from pathlib import Path

import click
import platformdirs

from flashdown.store import OpeningError, Store
from flashdown.store.sqlite import SqliteStore


def open_store(data: Path | None, database: str | None, any_folder: bool = True) -> tuple[Store, str]:
    """With where it is, in words that can be shown. `any_folder` is whether another would do as well."""
    if database is not None:
        return _open_postgres(postgres_url(database)), "PostgreSQL"
    folder = data_folder(data)
    try:
        return SqliteStore(folder), str(folder)
    except OpeningError as error:
        if error.remedy and not any_folder:
            raise click.ClickException(f"{error}. {error.remedy}, and try again.") from error
        advice = f"{error.remedy}, or choose" if error.remedy else "Choose"
        raise click.ClickException(f"{error}. {advice} another folder with --data.") from error


def data_folder(data: Path | None) -> Path:
    if data is None:
        return platformdirs.user_data_path("flashdown", appauthor=False)
    try:
        return data.expanduser().absolute()
    except RuntimeError as error:
        raise click.BadParameter(f"there is no home folder {data.parts[0]}", param_hint="--data") from error


def postgres_url(typed: str) -> str:
    scheme, _, rest = typed.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):
        advice = "it must look like postgresql://USER@HOST/DATABASE. For SQLite, use --data"
        raise click.BadParameter(advice, param_hint="--database")
    if not find_spec("asyncpg"):
        advice = f"Install the extra postgres, or run: {sys.executable} -m pip install asyncpg"
        raise click.ClickException(f"--database needs asyncpg. {advice}")
    return f"postgresql://{rest}"


def _open_postgres(url: str) -> Store:
    from flashdown.store.postgres import PostgresStore, prepare

    try:
        asyncio.run(prepare(url))
    except OpeningError as error:
        raise click.ClickException(f"cannot keep tables in the database: {error}") from None
    return PostgresStore(url)
