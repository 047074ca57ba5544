"""`flashdown tables`: the owner's link, the invitation, and a link for the host of each kept table."""

import asyncio
import json
from pathlib import Path

import click
from yarl import URL

from flashdown.cli.storage import last_address, open_store, snapshot_of
from flashdown.rules.formats.phrases import one_line
from flashdown.server.kept.links import KeptTable, invitation_fragment, kept_tables, owner_fragment
from flashdown.server.listening import DEFAULT_PORT
from flashdown.server.reach.addresses import web_address
from flashdown.store import Store, StoreError, new_owner_key


def run_tables(
    data: Path | None, database: str | None, public_url: str | None, as_json: bool, revoke: bool
) -> None:
    served_at = last_address(data) if database is None else None
    try:
        home = web_address(public_url or served_at or f"localhost:{DEFAULT_PORT}")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--public-url") from error
    key, tables = asyncio.run(_read(data, database))
    if revoke:
        asyncio.run(_revoke(open_store(data, database, any_folder=False).store))
        click.echo("The earlier links no longer work. Everyone keeps their seat.", err=True)
        key, tables = asyncio.run(_read(data, database))
    if as_json:  # A deleted table's link seats nobody.
        listed = [
            {"code": each.code, "name": each.name, "link": each.link} for each in tables if not each.deleted
        ]
        click.echo(json.dumps({"tables": listed}))
        return
    _print(home, key, tables)
    if not public_url:
        click.echo(f"\nIf the server is not at {home}, give its address as --public-url.")


async def _read(data: Path | None, database: str | None) -> tuple[str, list[KeptTable]]:
    source, place = snapshot_of(data, database, verify=False)
    try:
        async with source as snapshot:
            if not (key := snapshot.owner_key):
                cause = f"the tables in {place} are from an earlier Flashdown, and have no links yet"
                raise click.ClickException(f"{cause}. Start this version's server on them once.")
            return key, await kept_tables(key, snapshot.kept())
    except StoreError as error:
        raise click.ClickException(f"cannot read the tables in {place}: {error}") from None


async def _revoke(store: Store) -> None:
    """If someone else replaces the key meanwhile, it is replaced again."""
    try:
        try:
            while not await store.replace_owner_key(await store.owner_key(), new_owner_key()):
                pass
        finally:
            await store.close()
    except StoreError as error:
        raise click.ClickException(f"cannot revoke the owner's link: {error}") from None


def _print(home: URL, key: str, tables: list[KeptTable]) -> None:
    click.echo("The owner's link opens every kept table as its host, so keep it to yourself:")
    click.echo(f"  {home.with_fragment(owner_fragment(key))}\n")
    click.echo("If the server has --invite-only, this invitation lets someone else make tables:")
    click.echo(f"  {home.with_fragment(invitation_fragment(key))}\n")
    click.echo("Each link below seats that table's host." if tables else "No table has been kept yet.")
    for table in tables:
        note = "  (deleted: the link can undo that)" if table.deleted else ""
        click.echo(f"\n{table.code}  {one_line(table.name)}{note}\n  {home}{table.link.removeprefix('/')}")
