"""PATH holds only stand-ins, so no real tunnel can be opened."""

import asyncio
import logging
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from flashdown.server.reach.tunnel import (
    CLOUDFLARE,
    FIRST_PAUSE,
    LONGEST_PAUSE,
    STEADY_AFTER,
    STOP_TIMEOUT,
    Tunnel,
    installed_providers,
)
from tests.server.harness import let_tasks_run
from tests.server.reach.stand_ins import (
    FORGOTTEN,
    LINGER,
    OFFLINE,
    REGISTERED,
    UNKNOWN_KEY,
    WAIT,
    WELCOME,
    StandIn,
    created,
    tunneled,
)


@pytest.fixture
def install(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    caplog.set_level(logging.DEBUG, "flashdown")
    return lambda name, *runs: StandIn(tmp_path / name, *runs)


@pytest.fixture
def pauses(monkeypatch):
    """Each is noted, and takes no time."""
    noted, sleep = [], asyncio.sleep

    async def pause(seconds):
        if seconds:
            noted.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", pause)
    return noted


@asynccontextmanager
async def sharing():
    opened = []
    tunnel = Tunnel(installed_providers(), "127.0.0.1:8000", lambda url, by: opened.append((str(url), by)))
    async with asynccontextmanager(tunnel.running)(None):
        yield tunnel, opened


async def until(condition):
    """The programs run in real time, while the loop's clock may stand still."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.to_thread(time.sleep, 0.002)
    await let_tasks_run()


async def test_cloudflared_is_preferred_and_its_address_counts_once_it_is_connected(install, caplog):
    cloudflared = install("cloudflared", [*created("a-b"), WAIT, REGISTERED, REGISTERED, "done", WAIT])
    ssh = install("ssh", [])
    async with sharing() as (tunnel, opened):
        await until(lambda: "a-b.trycloudflare" in caplog.text)
        assert tunnel.url is None
        cloudflared.go_on()
        await until(lambda: "done" in caplog.text)
        assert opened == [("https://a-b.trycloudflare.com/", "Cloudflare")]
    [command] = cloudflared.runs
    assert command.endswith("--no-autoupdate --protocol http2 --url http://127.0.0.1:8000")
    assert (cloudflared.alive, ssh.runs, tunnel.url) == ([], [], None)


async def test_cloudflared_gets_none_of_the_users_own_settings(install, monkeypatch):
    harmful = {
        "TUNNEL_NAME",
        "TUNNEL_HELLO_WORLD",
        "TUNNEL_BASTION",
        "TUNNEL_LOGLEVEL",
        "TUNNEL_POST_QUANTUM",
    }
    for name in (*harmful, "HTTPS_PROXY"):
        monkeypatch.setenv(name, "theirs")
    cloudflared = install("cloudflared", [*created("a-b"), REGISTERED, WAIT])
    async with sharing() as (_, opened):
        await until(lambda: opened)
    arguments, variables = cloudflared.given
    assert arguments[:2] == ["tunnel", "--config"]
    assert await asyncio.to_thread(Path(arguments[2]).read_bytes) == b""
    assert harmful.isdisjoint(variables)
    assert "HTTPS_PROXY" in variables


def test_the_empty_config_may_be_in_a_folder_with_any_name(monkeypatch):
    monkeypatch.setattr("flashdown.server.reach.tunnel._EMPTY_CONFIG", "My {own} games/empty.yml")
    assert "My {own} games/empty.yml" in CLOUDFLARE.command("127.0.0.1:8000")


async def test_ssh_keeps_its_checks_and_a_changed_address_is_followed(install):
    ssh = install("ssh", [WELCOME, "#" * 100_000, tunneled("one"), WAIT, tunneled("two"), WAIT])
    async with sharing() as (tunnel, opened):
        await until(lambda: opened)
        ssh.go_on()
        await until(lambda: len(opened) == 2)
        assert opened == [(f"https://{name}.lhr.life/", "localhost.run") for name in ("one", "two")]
        assert tunnel.url.host == "two.lhr.life"
    [command] = ssh.runs
    assert command.endswith("-R 80:127.0.0.1:8000 nokey@localhost.run")
    assert command.startswith("-F none ")  # A `RemoteForward` in the user's config would be published too.
    assert "hostkey" not in command.lower()
    assert "knownhosts" not in command.lower()


@pytest.mark.parametrize("end", [[], [FORGOTTEN, WAIT]], ids=["it exits", "its tunnel is forgotten"])
@pytest.mark.parametrize("seconds", [1, max(STEADY_AFTER, CLOUDFLARE.timeout)])
async def test_a_dead_tunnel_is_withdrawn_and_started_again(install, clock, pauses, caplog, end, seconds):
    runs = [*created("one"), REGISTERED, WAIT, *end], [*created("two"), WAIT, REGISTERED, WAIT]
    cloudflared, ssh = install("cloudflared", *runs), install("ssh", [])
    async with sharing() as (tunnel, opened):
        await until(lambda: opened)
        await clock.advance(seconds * 1000)
        assert tunnel.url
        cloudflared.go_on()
        await until(lambda: "two.trycloudflare" in caplog.text)
        assert (tunnel.url, cloudflared.alive) == (None, cloudflared.pids[1:])
        cloudflared.go_on()
        await until(lambda: tunnel.url)
        assert tunnel.url.host == "two.trycloudflare.com"
    assert ssh.runs == []


@pytest.mark.parametrize("run", [[OFFLINE], [*created("blocked"), WAIT]], ids=["it fails", "it hangs"])
async def test_ssh_takes_over_if_cloudflared_does_not_come_up(install, clock, pauses, caplog, run):
    cloudflared = install("cloudflared", run)
    install("ssh", [tunneled("one"), WAIT])
    async with sharing() as (tunnel, opened):
        if WAIT in run:
            await until(lambda: "blocked" in caplog.text)
            await clock.advance(CLOUDFLARE.timeout * 1000)
        await until(lambda: opened)
        assert opened == [("https://one.lhr.life/", "localhost.run")]
        assert (tunnel.service, cloudflared.alive) == ("localhost.run", [])
    assert f"through Cloudflare ({'it did not come up' if WAIT in run else OFFLINE}" in caplog.text


async def test_tries_that_keep_failing_slow_down(install, tmp_path, pauses, caplog):
    install("cloudflared", [])
    (tmp_path / "cloudflared").write_text("#!/no/such/interpreter\n")
    async with sharing():
        await until(lambda: len(pauses) > 20)
    waits = [FIRST_PAUSE + each for each in pauses if each != FIRST_PAUSE]
    assert waits[:7] == [8, 16, 32, 64, 128, 256, LONGEST_PAUSE]
    assert "Play at home goes on" in caplog.text


async def test_a_refused_host_key_is_not_asked_about_again(install, caplog):
    ssh = install("ssh", [UNKNOWN_KEY])
    async with sharing() as (tunnel, _):
        await until(lambda: tunnel.given_up)
    assert len(ssh.runs) == 1
    assert "Run `ssh -F none nokey@localhost.run`" in caplog.text


async def test_a_program_that_lingers_is_killed(install, clock):
    async def share():
        async with sharing() as (_, opened):
            await until(lambda: opened)
            leaving.set()

    ssh, leaving = install("ssh", [LINGER, tunneled("one"), WAIT]), asyncio.Event()
    task = asyncio.create_task(share())
    await leaving.wait()
    await let_tasks_run()
    assert ssh.alive
    await clock.advance(STOP_TIMEOUT * 1000)
    await task
    assert not ssh.alive
