"""A real Nostr relay on loopback. It has a process of its own, so that a test can kill it."""

import asyncio
import sys

from aiohttp.test_utils import unused_port
from nostr_sdk import LocalRelayBuilder


class Relay:
    def __init__(self):
        self.port = unused_port()
        self.url = f"ws://127.0.0.1:{self.port}"
        self._process = None

    async def start(self):
        """Also after `kill`, at the same address."""
        pipe = asyncio.subprocess.PIPE
        command = [sys.executable, "-P", __file__, str(self.port)]
        self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        assert await self._process.stdout.readline(), "the relay did not start"

    async def kill(self):
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()


async def _serve(port):
    relay = LocalRelayBuilder().addr("127.0.0.1").port(port).build()
    await relay.run()
    print("listening", flush=True)
    await asyncio.to_thread(sys.stdin.read)  # So it ends with the test, however that ends.


if __name__ == "__main__":
    asyncio.run(_serve(int(sys.argv[1])))
