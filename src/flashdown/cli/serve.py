"""`flashdown serve`: opens the store and the port, and tells the person how to get playing."""

import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path
from typing import Final

import click
import segno
from rich.console import Console
from rich.text import Text
from yarl import URL

from flashdown.cli.live_bots import check_offered_bots
from flashdown.cli.rules_file import read_rules_file
from flashdown.cli.storage import data_folder, open_store, save_address
from flashdown.server.app import make_app
from flashdown.server.assets import load_assets
from flashdown.server.awake import keep_awake
from flashdown.server.catalogues import CatalogueError
from flashdown.server.kept.links import owner_fragment
from flashdown.server.kept.owner_browser import open_as_owner
from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.listening import ListenError, listen, serve
from flashdown.server.logs import start_logging
from flashdown.server.metrics import Metrics
from flashdown.server.offered_bots import OfferedBots
from flashdown.server.reach.addresses import Addresses, public_address
from flashdown.server.reach.networks import home_addresses
from flashdown.server.reach.tunnel import Tunnel, installed_providers
from flashdown.store import StoreError

_log: Final = logging.getLogger(__name__)


def run_server(
    host: str,
    port: int | None,
    data: Path | None,
    database: str | None,
    metrics_port: int | None,
    metrics_host: str,
    public_url: str | None,
    share: bool,
    invite_only: bool,
    no_browser: bool,
    trust_proxy: bool,
    log_level: str,
    rules: Path | None,
    bot: tuple[str, ...],
    **limits: int,
) -> None:
    try:
        public = public_address(public_url) if public_url else None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--public-url") from error
    defaults, classes = read_rules_file(rules), check_offered_bots(bot)
    host = host.strip().strip("[]") or "0.0.0.0"
    try:
        load_assets()  # Before anything is opened, in case a translator's file is broken.
        listener = listen(host, port)
    except (CatalogueError, ListenError) as error:
        raise click.ClickException(str(error)) from error
    try:
        store, place, owner_key = open_store(data, database)
        metrics = Metrics()
        if metrics_port is not None:
            metrics_port = _serve_metrics(metrics, metrics_host.strip(), metrics_port)
    except click.ClickException:
        listener.close()
        raise
    bound_host, bound_port = listener.getsockname()[:2]  # A name may stand for loopback, and 0 for any port.
    addresses = Addresses(bound_host, bound_port, public)
    start_logging(log_level)
    _warn_of_unknown_variables()
    if share:
        addresses = replace(addresses, tunnel=_make_tunnel(addresses.for_tunnels, invite_only))
    app = make_app(
        store,
        addresses,
        limits=ServerLimits(**limits),
        trust_proxy=trust_proxy,
        defaults=defaults,
        bots=OfferedBots(classes, data_folder(data) if database is None else None),
        metrics=metrics,
        invite_only=invite_only,
    )
    app.on_cleanup.append(lambda _: store.close())
    keep_awake(app)
    if addresses.tunnel:
        app.cleanup_ctx.append(addresses.tunnel.running)

    def when_ready() -> None:
        _log.info("Flashdown %s started on %s, port %d", version("flashdown"), bound_host, bound_port)
        if database is None:
            save_address(data, str(addresses.for_friends()[0] or addresses.on_this_machine))
        if metrics_port:
            _log.info("Metrics are on %s, port %d", metrics_host, metrics_port)
        _print_banner(addresses, place, share, invite_only, owner_key)
        if not no_browser and _has_display():
            open_as_owner(addresses.on_this_machine, owner_key)

    try:
        serve(listener, app, when_ready)
    except StoreError as error:
        raise click.ClickException(f"{error}.") from None
    _log.info("Flashdown stopped")


def _serve_metrics(metrics: Metrics, host: str, port: int) -> int:
    try:
        return metrics.serve(host, port)
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"cannot serve metrics on {host}, port {port}: {error}") from error


def _make_tunnel(target: str, invite_only: bool) -> Tunnel | None:
    if not (providers := installed_providers()):
        _log.warning("--share needs cloudflared or ssh, and neither is installed. Play at home goes on")
        return None
    printer = ThreadPoolExecutor(1)  # Selecting a link to copy it holds up a Windows console.
    announced: list[URL] = []

    def opened(url: URL, service: str) -> None:
        link = Text.assemble("\n  Friends elsewhere: ", (str(url), "bold cyan"))
        note = f"\n  Their traffic passes through {service}."
        note += "\n" if invite_only else " Anyone who has this address can make tables.\n"
        if announced:
            note += "  This address is new, so send it to them again.\n"
        announced.append(url)
        printer.submit(_console().print, link + note)

    return Tunnel(providers, target, opened)


def _warn_of_unknown_variables() -> None:
    """A misspelt one would leave a limit or the data folder at its default without a word."""
    known = tuple(str(each.envvar) for each in click.get_current_context().command.params if each.envvar)
    for name in os.environ:
        if name.upper().startswith("FLASHDOWN_") and name not in known:
            nearest = get_close_matches(name.upper(), known, n=1, cutoff=0)[0]
            _log.warning("%s is not a setting, and is ignored. The nearest is %s", name, nearest)


def _console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def _print_banner(addresses: Addresses, place: str, share: bool, invite_only: bool, owner_key: str) -> None:
    console = _console()
    for_friends, reach = addresses.for_friends()
    console.print("\nFlashdown is ready.\n", style="bold")
    console.print(Text.assemble("  On this computer:  ", (str(addresses.on_this_machine), "bold cyan")))
    if for_friends:
        note = "  (same Wi-Fi only)" if reach == "wifi" else ""
        console.print(Text.assemble("  On a phone:        ", (str(for_friends), "bold cyan"), note, "\n"))
        _print_qr(console, str(for_friends))
        _print_other_addresses(console, addresses, for_friends)
    elif not addresses.tunnel:
        cause = (
            "this computer is on no network" if addresses.on_every_network else "--host keeps it to itself"
        )
        console.print(f"  Phones cannot reach it: {cause}.")
    if addresses.tunnel:
        console.print(f"\nOpening a tunnel through {addresses.tunnel.service} for friends elsewhere.")
    elif share:
        console.print(
            "\nFriends elsewhere cannot reach it. For --share, install cloudflared or OpenSSH's client."
        )
    elif not _has_display() and not addresses.public_url:
        port = addresses.port
        console.print("\nThere is no display here. If you came in over SSH, run this on your own computer:")
        console.print(f"  ssh -L {port}:{addresses.for_tunnels} {_ssh_login()}")
        console.print(f"and open http://localhost:{port}/ there.")
    if invite_only:
        console.print("\nOnly the owner and those they invite can make tables. Start from the owner's link.")
    _print_owner_link(console, addresses.public_url or addresses.on_this_machine, owner_key)
    console.print(f"\nTables are kept in {place}. Press Ctrl-C to stop.")


def _print_owner_link(console: Console, home: URL, owner_key: str) -> None:
    """Only to a terminal, since anything else may be a log. A variable can fool Rich's own test."""
    if sys.stdout.isatty():
        console.print("\nThe owner's link opens every kept table as its host, so keep it to yourself:")
        console.print(Text.assemble("  ", (str(home.with_fragment(owner_fragment(owner_key))), "cyan")))
    else:
        console.print("\nFor the owner's link and the kept tables, run `flashdown tables`.")


def _print_other_addresses(console: Console, addresses: Addresses, first: URL) -> None:
    """The first address is only a guess, so the others are offered too."""
    if addresses.on_every_network and not addresses.public_url:
        others = [str(first.with_host(each)) for each in home_addresses() if each != first.host]
        if others:
            console.print(f"\n  If a phone cannot open that, try: {'  '.join(others)}")


def _print_qr(console: Console, link: str) -> None:
    """Two rows to a line, in set colours, so that it scans on light and dark terminals alike."""
    if not console.encoding.startswith("utf"):
        return
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    rows.append([0] * len(rows[0]))
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        blocks = "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        console.print(Text.assemble("  ", (blocks, "bright_white on black")))


def _ssh_login() -> str:
    """The way that the person came in, as far as it is known."""
    user = os.environ.get("USER") or "USER"
    match os.environ.get("SSH_CONNECTION", "").split():
        case [_, _, host, port]:
            return f"{user}@{host}" if port == "22" else f"-p {port} {user}@{host}"
        case _:
            return f"{user}@THIS-MACHINE"


def _has_display() -> bool:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    return sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
