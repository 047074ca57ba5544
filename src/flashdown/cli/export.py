"""`flashdown export`: a static site that plays with no server."""

import sys
from pathlib import Path

import click

from flashdown.cli.rules_file import read_rules_file
from flashdown.export import ExportError
from flashdown.export.downloads import cache_folder
from flashdown.export.engine import engine_files
from flashdown.export.folder import check_is_ours, write_site
from flashdown.export.licences import licences
from flashdown.export.site import site_files
from flashdown.server.reach.addresses import web_address


def run_export(folder: Path, rules: Path | None, server: str | None) -> None:
    defaults = read_rules_file(rules)
    try:
        link = str(web_address(server)) if server else None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--server") from error
    try:
        folder = folder.expanduser().resolve()
        check_is_ours(folder)
        cache = cache_folder()
        if not any(cache.iterdir()):
            click.echo("Downloading the engine, about 9 MB (only this once)", err=True)
        files = site_files(engine_files(cache), licences(cache), defaults, link)
        write_site(files, folder)
    except ExportError as error:
        raise click.ClickException(str(error)) from None
    except (OSError, RuntimeError) as error:
        raise click.ClickException(f"cannot export to {folder}: {error}") from None
    click.echo(f"Wrote {folder}. Put it on any HTTPS host.")
    # Not on the server's port, where the site would stay in the browser and hide the server's page.
    click.echo("To try it on this computer, run this and open http://localhost:8765/")
    click.echo(f'  "{sys.executable}" -m http.server 8765 --bind 127.0.0.1 --directory "{folder}"')
