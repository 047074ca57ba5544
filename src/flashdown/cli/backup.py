"""`flashdown backup` and `flashdown restore`."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncGenerator, Iterator
from pathlib import Path
from typing import Final

import click

from flashdown.cli.storage import data_folder, open_store, postgres_url
from flashdown.store import OpeningError, Row, Store, StoreError
from flashdown.store.backup import Restored, reading, restore, snapshot, write_backup
from flashdown.store.folder import FILE_NAME
from flashdown.terminal.words import printable

_CODES_NAMED: Final = 10


def run_backup(file: Path, data: Path | None, database: str | None) -> None:
    if os.path.lexists(file):
        raise click.ClickException(f"{file} exists, and a backup overwrites nothing. Choose another name.")
    rows, place = _source(data, database)
    try:
        count = asyncio.run(write_backup(file, rows))
    except StoreError as error:
        raise click.ClickException(f"cannot read the tables in {place}: {error}") from None
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"cannot write {file}: {getattr(error, 'strerror', error)}") from error
    click.echo(f"Copied {_tables(count)} from {place} to {file}.")


def run_restore(file: Path, data: Path | None, database: str | None) -> None:
    try:
        with reading(file) as rows:
            store, place = open_store(data, database, any_folder=False)
            restored = asyncio.run(_restore_and_close(rows, store))
    except StoreError as error:
        advice = (
            " Nothing was added. If it is a copy, copy it again." if isinstance(error, OpeningError) else ""
        )
        raise click.ClickException(f"cannot restore: {error}.{advice}") from None
    click.echo(f"Added {_tables(len(restored.added))} to {place}.")
    if restored.present:
        click.echo(f"Already there, and not changed: {_listed(restored.present)}.")
        click.echo("To have the backup's instead, restore it to a new folder or database, and serve that.")
    if restored.damaged:
        raise click.ClickException(f"damaged in the backup, and left out: {_listed(restored.damaged)}.")


def _source(data: Path | None, database: str | None) -> tuple[AsyncGenerator[Row], str]:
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
    return snapshot(folder / FILE_NAME), str(folder)


async def _restore_and_close(rows: Iterator[Row], store: Store) -> Restored:
    try:
        return await restore(rows, store)
    finally:
        await store.close()


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"


def _listed(codes: list[str]) -> str:
    more = f" and {len(codes) - _CODES_NAMED:,} more" if len(codes) > _CODES_NAMED else ""
    return printable(", ".join(map(str, codes[:_CODES_NAMED]))) + more
