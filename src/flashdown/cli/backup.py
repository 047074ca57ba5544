"""`flashdown backup` and `flashdown restore`."""

import asyncio
import os
import sqlite3
from pathlib import Path
from typing import Final

import click

from flashdown.cli.storage import open_store, snapshot_of
from flashdown.rules.formats.phrases import counted, listed
from flashdown.store import OpeningError, StoreError
from flashdown.store.backup import Restored, restore, write_backup
from flashdown.store.file_snapshot import snapshot

_CODES_NAMED: Final = 10


def run_backup(file: Path, data: Path | None, database: str | None) -> None:
    if os.path.lexists(file):
        raise click.ClickException(f"{file} exists, and a backup overwrites nothing. Choose another name.")
    source, place = snapshot_of(data, database)
    try:
        count = asyncio.run(write_backup(file, source))
    except StoreError as error:
        raise click.ClickException(f"cannot read the tables in {place}: {error}") from None
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"cannot write {file}: {getattr(error, 'strerror', error)}") from error
    click.echo(f"Copied {counted(count, 'table')} from {place} to {file}.")


def run_restore(file: Path, data: Path | None, database: str | None) -> None:
    try:
        restored, place = asyncio.run(_restore(file, data, database))
    except StoreError as error:
        advice = (
            " Nothing was added. If it is a copy, copy it again." if isinstance(error, OpeningError) else ""
        )
        raise click.ClickException(f"cannot restore: {error}.{advice}") from None
    click.echo(f"Added {counted(len(restored.added), 'table')} to {place}.")
    if restored.present:
        click.echo(f"Already there, and not changed: {listed(restored.present, _CODES_NAMED)}.")
        click.echo("To have the backup's instead, restore it to a new folder or database, and serve that.")
    if restored.owner_key == "restored":
        click.echo("The owner's link and the hosts' links are those of the backup.")
    elif restored.owner_key == "not_restored" and restored.added:
        click.echo("It had kept tables already, so it keeps its own owner's link.")
        click.echo("The hosts of the added tables have new links, which `flashdown tables` lists.")
    if restored.damaged:
        codes = listed(restored.damaged, _CODES_NAMED)
        raise click.ClickException(f"damaged in the backup, and left out: {codes}.")


async def _restore(file: Path, data: Path | None, database: str | None) -> tuple[Restored, str]:
    async with snapshot(file) as backup:
        store, place, _ = await asyncio.to_thread(open_store, data, database, any_folder=False)
        try:
            return await restore(backup, store), place
        finally:
            await store.close()
