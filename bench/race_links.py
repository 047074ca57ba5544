"""The slow links of `bench.races`: a TCP proxy on loopback that delays bytes and keeps their order."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

_SPIKE = (200, 400)


@dataclass(frozen=True)
class Link:
    """In milliseconds. Each direction takes half of a round trip, and may have a spike of its own."""

    round_trip: int
    jitter: int = 0
    spiking: float = 0  # The share of round trips.

    def __str__(self):
        return f"{self.round_trip} ± {self.jitter} ms" + (", with spikes" if self.spiking else "")

    def one_way(self, random):
        """In seconds."""
        delay = (self.round_trip + random.uniform(-self.jitter, self.jitter)) / 2
        if random.random() > (1 - self.spiking) ** 0.5:
            delay += random.uniform(*_SPIKE)
        return delay / 1000


async def start_proxy(link, server_port, random):
    """Returns the listening proxy."""

    async def carry(reader, writer):
        in_flight = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await in_flight.get()
                await asyncio.sleep(due - time.perf_counter())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                in_flight.put_nowait((time.perf_counter() + link.one_way(random), data))
        in_flight.put_nowait((0, b""))
        await delivering

    async def connected(from_page, to_page):
        with suppress(asyncio.CancelledError):  # At the end of the run.
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server_port)
            await asyncio.gather(carry(from_page, to_server), carry(from_server, to_page))

    return await asyncio.start_server(connected, "127.0.0.1", 0, backlog=1000)
