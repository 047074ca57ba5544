"""`flashdown export`: a static site that plays with no server."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from flashdown.cli.rules_file import read_rules_file
from flashdown.export import ExportError
from flashdown.export.downloads import cache_folder
from flashdown.export.folder import check_is_ours, write_site
from flashdown.export.services import PUBLIC_ICE, PUBLIC_RELAYS, Services, read_ice, read_relays
from flashdown.export.site import site_files
from flashdown.server.catalogues import CatalogueError
from flashdown.server.reach.addresses import web_address


def run_export(
    folder: Path, rules: Path | None, server: str | None, relays: Sequence[str], ice: Sequence[str]
) -> None:
    defaults = read_rules_file(rules)
    friends = _how_friends_meet(server, relays, ice)
    try:
        folder = folder.expanduser().resolve()
        check_is_ours(folder)
        cache = cache_folder()
        if not any(cache.iterdir()):
            click.echo("Downloading the engine, about 14 MB (only this once)", err=True)
        write_site(site_files(cache, defaults, friends), folder)
    except (ExportError, CatalogueError) as error:
        raise click.ClickException(str(error)) from None
    except (OSError, RuntimeError) as error:
        raise click.ClickException(f"cannot export to {folder}: {error}") from None
    click.echo(f"Wrote {folder}. Put it on any HTTPS host.")
    click.echo("\n".join(_describe(friends)))
    # Not on the server's port, where the site would stay in the browser and hide the server's page.
    click.echo("To try it on this computer, run this and open http://localhost:8765/")
    click.echo(f'  "{sys.executable}" -m http.server 8765 --bind 127.0.0.1 --directory "{folder}"')


def _how_friends_meet(server: str | None, relays: Sequence[str], ice: Sequence[str]) -> Services | str:
    if server:
        if relays or ice:
            flag = "--relay" if relays else "--ice"
            raise click.UsageError(f"{flag} cannot go with --server, since friends then meet at that server")
        with _blaming("--server"):
            return str(web_address(server))
    with _blaming("--relay"):
        relays = read_relays(relays or PUBLIC_RELAYS)
    with _blaming("--ice"):
        return Services(relays, read_ice(ice or PUBLIC_ICE))


@contextmanager
def _blaming(flag: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=flag) from error


def _describe(friends: Services | str) -> Iterator[str]:
    if isinstance(friends, str):
        yield f'"Play with friends" leads to {friends}'
        return
    yield "Only when people play with friends, it uses these services, which see their IP addresses:"
    yield f"  Nostr relays: {', '.join(friends.relays)}"
    yield f"  STUN and TURN: {', '.join(each['urls'] for each in friends.ice) or 'none'}"
    if any("credential" in each for each in friends.ice):
        yield "Everyone who opens the site can read the TURN user and password."
