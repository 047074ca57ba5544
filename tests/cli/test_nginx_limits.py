"""The files in `deploy/`, in front of a stand-in for the server."""

import asyncio
from contextlib import asynccontextmanager
from io import BytesIO

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from flashdown.table.record.table_file import LARGEST_TABLE_FILE
from tests.cli.nginx import running_nginx

pytestmark = pytest.mark.slow

SLOW = ["replays", "table-files", "tables/CCCCC/file", "owner", "owner/key"]


@asynccontextmanager
async def proxy_for(handler, name, folder):
    async with RawTestServer(handler, host="127.0.0.1") as server:
        address = f"127.0.0.1:{server.port}"
        cluster = {"127.0.0.1:8001": address} | {
            f":{port} max_fails=0": f":{port} down" for port in (8002, 8003)
        }
        with running_nginx(
            name, cluster if "cluster" in name else {"127.0.0.1:8000": address}, folder
        ) as nginx:
            trusting = aiohttp.TCPConnector(ssl=nginx.trust)
            async with aiohttp.ClientSession(nginx.origin, connector=trusting) as http:
                yield http


async def test_a_cluster_waits_longer_for_real_work_than_for_a_frozen_server(tmp_path):
    arrived, go = asyncio.Queue(), asyncio.Event()

    async def held_up(request):
        arrived.put_nowait(request.path)
        await go.wait()
        return web.Response()

    async with proxy_for(held_up, "nginx-cluster.conf", tmp_path) as http:
        slow = {path: asyncio.ensure_future(http.post(f"/api/{path}")) for path in SLOW}
        for _ in SLOW:
            await arrived.get()
        for path in ("/", "/api/tables/CCCCC/socket"):
            assert (await http.get(path)).status == 504
        go.set()
        assert {path: (await each).status for path, each in slow.items()} == dict.fromkeys(SLOW, 200)


@pytest.mark.parametrize("name", ["nginx.conf", "nginx-cluster.conf"])
async def test_a_tables_file_is_limited_in_size_and_rate(tmp_path, name):
    async def count(request):
        return web.Response(
            text=f"{len(await request.content.read())} from {request.headers['X-Forwarded-For']}"
        )

    async def announce(path, size):
        return (await http.post(path, headers={"Content-Length": str(size)})).status

    async with proxy_for(count, name, tmp_path) as http:
        largest = await http.post("/api/table-files", data=BytesIO(bytes(LARGEST_TABLE_FILE)))
        assert await largest.text() == f"{LARGEST_TABLE_FILE} from 127.0.0.1"
        paths = ("/api/table-files", "/api/tables/CCCCC/file")
        statuses = await asyncio.gather(*(http.post(path) for path in paths for _ in range(30)))
        assert [{each.status for each in statuses[start : start + 30]} - {200} for start in (0, 30)] == [
            {429}
        ] * 2
        assert (await http.post("/api/tables")).status == 200
        assert await announce("/api/tables", 300_000) == 413
        assert await announce("/api/table-files", 2 * LARGEST_TABLE_FILE) == 413
