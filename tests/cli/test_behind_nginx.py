import aiohttp
import pytest

from flashdown.table.protocol.messages import WIRE_VERSION
from tests.cli.nginx import running_nginx
from tests.cli.serving import serving
from tests.server.harness import Page

pytestmark = pytest.mark.slow

REQUEST = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}


async def test_a_table_is_made_and_joined_over_https(tmp_path):
    with (
        serving(tmp_path, "--trust-proxy", "--new-tables-per-hour", "1") as server,
        running_nginx("nginx.conf", {"http://127.0.0.1:8000": server.url.rstrip("/")}, tmp_path) as nginx,
    ):
        origin = nginx.origin
        trusting = aiohttp.TCPConnector(ssl=nginx.trust)
        async with aiohttp.ClientSession(connector=trusting, headers={"Origin": origin}) as http:
            moved = await http.get(f"http://127.0.0.1:{nginx.plain}/CCCCC", allow_redirects=False)
            assert (moved.status, moved.headers["Location"]) == (301, "https://127.0.0.1/CCCCC")
            home = await http.get(origin)
            assert "<title>Flashdown" in await home.text()
            assert {"Content-Security-Policy", "Strict-Transport-Security"} <= set(home.headers)

            tables = f"{origin}/api/tables"
            made = await (await http.post(tables, json=REQUEST)).json()
            ann = Page(await http.ws_connect(f"{tables}/{made['code']}/socket"))
            await ann.send("hello", version=WIRE_VERSION, token=made["token"])
            await ann.expect("state")
            assert ann.names == ["Ann"]

            made_up = {"X-Forwarded-For": "192.0.2.1"}
            assert (await http.post(tables, json=REQUEST, headers=made_up)).status == 429
            foreign = {"Origin": "https://other.example", "X-Forwarded-Host": "other.example"}
            assert (await http.post(tables, json=REQUEST, headers=foreign)).status == 403
