"""The baseline of `bench.load`: a bare aiohttp server that only relays, with the same heartbeats.

    python -m bench.relay PORT BYTES

Each message from a socket sends one of BYTES bytes to every socket of its table.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import suppress
from itertools import count

import uvloop
from aiohttp import WSMsgType, web

tables = defaultdict(list)


async def beat(socket):
    with suppress(ConnectionError):
        for number in count():
            await asyncio.sleep(1)
            await socket.send_frame(b'{"type":"ping","number":%d}' % number, WSMsgType.TEXT)


async def relay(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    table = tables[request.match_info["code"]]
    table.append(socket)
    heart = asyncio.create_task(beat(socket))
    with suppress(ConnectionError):
        async for message in socket:
            if not message.data.startswith('{"type":"pong"'):
                for other in table:
                    await other.send_frame(UPDATE, WSMsgType.TEXT)
    heart.cancel()
    table.remove(socket)
    return socket


async def health(request):
    return web.Response()


if __name__ == "__main__":
    UPDATE = b'{"type":"state","filler":"'.ljust(int(sys.argv[2]) - 2, b"x") + b'"}'
    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/api/tables/{code}/socket", relay)])
    loop = uvloop.new_event_loop()
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), print=None, access_log=None, loop=loop)
