"""Opens the store that `--data` or `--database` names."""

import asyncio
import sys
from contextlib import AbstractAsyncContextManager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

import click
import platformdirs

from flashdown.store import OpeningError, Snapshot, Store, file_snapshot
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore

_ADDRESS_FILE: Final = "address.txt"


class OpenStore(NamedTuple):
    store: Store
    place: str  # Where it is, in words that can be shown.
    owner_key: str  # As it was on opening.


def open_store(data: Path | None, database: str | None, any_folder: bool = True) -> OpenStore:
    """`any_folder` is whether an error may suggest choosing another folder."""
    if database is not None:
        return _open_postgres(postgres_url(database))
    folder = data_folder(data)
    try:
        store = SqliteStore(folder)
    except OpeningError as error:
        if error.remedy and not any_folder:
            raise click.ClickException(f"{error}. {error.remedy}, and try again.") from error
        advice = f"{error.remedy}, or choose" if error.remedy else "Choose"
        raise click.ClickException(f"{error}. {advice} another folder with --data.") from error
    return OpenStore(store, str(folder), store.read_owner_key())


def snapshot_of(
    data: Path | None, database: str | None, verify: bool = True
) -> tuple[AbstractAsyncContextManager[Snapshot], str]:
    """Also returns where the store is. `verify` is whether a file is first checked for damage."""
    if database is not None:
        url = postgres_url(database)
        from flashdown.store import postgres

        return postgres.snapshot(url), "PostgreSQL"
    folder = data_folder(data)
    try:
        (folder / FILE_NAME).stat()
    except OSError as error:
        advice = "Give the server's --data or --database."
        raise click.ClickException(f"cannot read {folder / FILE_NAME}: {error.strerror}. {advice}") from error
    return file_snapshot.snapshot(folder / FILE_NAME, verify), str(folder)


def data_folder(data: Path | None) -> Path:
    if data is None:
        return platformdirs.user_data_path("flashdown", appauthor=False)
    try:
        return data.expanduser().absolute()
    except RuntimeError as error:
        raise click.BadParameter(f"there is no home folder {data.parts[0]}", param_hint="--data") from error


def save_address(data: Path | None, address: str) -> None:
    """For `flashdown tables`, whose links would otherwise have to guess the port."""
    with suppress(OSError):
        (data_folder(data) / _ADDRESS_FILE).write_text(f"{address}\n", "utf-8")


def last_address(data: Path | None) -> str | None:
    with suppress(OSError, UnicodeError):
        return (data_folder(data) / _ADDRESS_FILE).read_text("utf-8").strip()
    return None


def postgres_url(typed: str) -> str:
    scheme, _, rest = typed.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):
        advice = "it must look like postgresql://USER@HOST/DATABASE. For SQLite, use --data"
        raise click.BadParameter(advice, param_hint="--database")
    if not find_spec("asyncpg"):
        advice = f"Install the extra postgres, or run: {sys.executable} -m pip install asyncpg"
        raise click.ClickException(f"--database needs asyncpg. {advice}")
    return f"postgresql://{rest}"


def _open_postgres(url: str) -> OpenStore:
    from flashdown.store.postgres import PostgresStore, prepare

    try:
        owner_key = asyncio.run(prepare(url))
    except OpeningError as error:
        raise click.ClickException(f"cannot keep tables in the database: {error}") from None
    return OpenStore(PostgresStore(url), "PostgreSQL", owner_key)
