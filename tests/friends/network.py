"""The closed network that `scripts.offline` makes, and homes that reach it but not each other."""

import asyncio
import shlex
import socket
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress

import psutil
import pytest

from scripts import coturn
from scripts.offline import ADDRESS
from tests.friends.chromium import launch

TURN = f"turn:ann:hunter2@{ADDRESS}:3478"


def is_closed():
    cards = psutil.net_if_addrs().values()
    addresses = {each.address for card in cards for each in card if each.family == socket.AF_INET}
    return addresses == {"127.0.0.1", ADDRESS}


@asynccontextmanager
async def browser_at_home(number, driver, chromium_path, folder):
    """A Chromium in a namespace of its own. It takes 127.0.0.1 to mean `ADDRESS`: see `published`."""
    with _home(number) as enter:
        program = folder / f"chromium-{number}"
        program.write_text(f'#!/bin/sh\nexec {shlex.join([*enter, chromium_path])} "$@"\n')
        program.chmod(0o755)
        async with await launch(driver, program, f"--host-resolver-rules=MAP 127.0.0.1 {ADDRESS}") as browser:
            yield browser


@contextmanager
def _home(number):
    """Gives what to put before a command, to run it there."""
    card, router = f"home{number}", f"10.77.{number}.1"
    hold = ["unshare", "--net", "sh", "-c", "echo made; exec cat"]
    with subprocess.Popen(hold, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline(), "no namespace was made"
        enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        _ip([], f"link add name {card} type veth peer name wifi netns {holder.pid}")
        try:
            _ip([], f"address add {router}/24 dev {card}", f"link set {card} up")
            _ip([], f"rule add iif {card} blackhole")  # What is not for this machine goes no further.
            _ip(enter, f"address add 10.77.{number}.2/24 dev wifi", "link set wifi up", "link set lo up")
            _ip(enter, f"route add default via {router}")
            yield enter
        finally:
            _ip([], f"link delete {card}", f"rule delete iif {card}")


def _ip(before, *steps):
    subprocess.run([*before, "ip", "-batch", "-"], input="\n".join(steps) + "\n", text=True, check=True)


@asynccontextmanager
async def published(ports):
    """Lets homes reach these ports of loopback."""

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
                await writer.drain()
        writer.close()

    async def connected(from_home, to_home):
        _, port = to_home.get_extra_info("sockname")
        from_here, to_here = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_home, to_here), carry(from_here, to_home))

    async with AsyncExitStack() as stack:
        for port in ports:
            stack.callback((await asyncio.start_server(connected, ADDRESS, port)).close)
        yield


@asynccontextmanager
async def running_turn(folder):
    """coturn, as `TURN` names it."""
    program = coturn.find_coturn() or pytest.skip(f"coturn was not found. {coturn.HOW_TO_GET}")
    options = [
        *(f"--listening-ip={ADDRESS}", f"--relay-ip={ADDRESS}", "--no-cli", "--no-tls", "--no-dtls"),
        *("--lt-cred-mech", "--realm=flashdown", "--user=ann:hunter2", "--relay-threads=1"),
        *(f"--db={folder}/turn.db", f"--pidfile={folder}/turn.pid", "--log-file=stdout"),
    ]
    server = await asyncio.create_subprocess_exec(program, "-n", *options)
    try:
        while not psutil.Process(server.pid).net_connections("udp"):
            assert server.returncode is None, "coturn did not start"
            await asyncio.sleep(0.05)
        yield
    finally:
        with suppress(ProcessLookupError):
            server.kill()
        await server.wait()
