"""The server as compose.https.yaml starts it, behind the Caddy that it starts."""

import re
from contextlib import asynccontextmanager
from io import BytesIO

import aiohttp
import pytest

from flashdown.table.protocol.messages import WIRE_VERSION
from flashdown.table.record.table_file import LARGEST_TABLE_FILE
from scripts.postgres import free_port
from tests.cli.caddy import running_caddy
from tests.cli.container import compose_variables
from tests.cli.serving import serving
from tests.server.harness import Page
from tests.store.test_backup import flashdown

pytestmark = pytest.mark.slow

REQUEST = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}


@asynccontextmanager
async def behind_caddy(typed, folder, *flags):
    """Gives a session, and the game's address. `typed` has {} for the name and port."""
    host = f"cards.test:{free_port()}"
    address = typed.format(host)
    variables = compose_variables("compose.https.yaml", FLASHDOWN_PUBLIC_URL=address)
    with (
        serving(folder, *flags, **variables) as server,
        running_caddy(address, server.url.rstrip("/"), folder) as connector,
    ):
        async with aiohttp.ClientSession(connector=connector, headers={"Origin": f"https://{host}"}) as http:
            await wait_for_certificate(http, address)
            yield http, address.rstrip("/") + "/"


async def wait_for_certificate(http, address):
    """Caddy logs it just before loading it, and until then fails each handshake."""
    while True:
        try:
            return await http.head(address)
        except aiohttp.ClientSSLError as error:
            if "INTERNAL_ERROR" not in str(error):
                raise


async def invited(home, folder):
    links = (await flashdown("tables", "--data", folder / "data")).stdout
    return {"Authorization": "Bearer " + re.search(rf"{home}#invitation=(\S+)", links)[1]}


@pytest.mark.parametrize("typed", ["https://{}", "https://{}/games/cards/"], ids=["root", "sub-path"])
async def test_a_table_is_made_joined_and_opened_from_the_largest_file(tmp_path, typed):
    async with behind_caddy(typed, tmp_path) as (http, home):
        page = await http.get(home.rstrip("/"))
        assert page.url.human_repr() == home
        assert {"Content-Security-Policy", "Strict-Transport-Security"} <= set(page.headers)
        script = re.search(r'"(web-\w+/[^"]+\.js)"', await page.text())[1]
        assert (await http.get(home + script)).content_type == "text/javascript"

        assert (await http.post(f"{home}api/tables", json=REQUEST)).status == 403
        invitation = await invited(home, tmp_path)
        made = await (await http.post(f"{home}api/tables", json=REQUEST, headers=invitation)).json()
        table = f"{home}api/tables/{made['code']}"
        invite = await (await http.get(f"{table}/invite", params={"page": home})).json()
        assert invite["link"] == home + made["code"]
        assert str((await http.get(invite["link"] + "/")).url) == invite["link"]

        ann, bob = [Page(await http.ws_connect(f"{table}/socket")) for _ in range(2)]
        await ann.send("hello", version=WIRE_VERSION, token=made["token"])
        await ann.expect("state")
        await bob.send("hello", version=WIRE_VERSION)
        await bob.send("join", name="Bob")
        await bob.expect("state")
        assert bob.names == ["Ann", "Bob"]

        await ann.send("keep", name="Sundays")
        await ann.catch_up()
        file = await (await http.post(f"{table}/file", json={"token": made["token"]})).read()
        largest = BytesIO(file.rjust(LARGEST_TABLE_FILE))
        assert (await http.post(f"{home}api/table-files", data=largest, headers=invitation)).status == 201


async def test_a_caller_cannot_make_up_its_address_or_the_sites(tmp_path):
    async with behind_caddy("https://{}/cards", tmp_path, "--new-tables-per-hour", "1") as (http, home):
        invitation = await invited(home, tmp_path)
        for headers, status in (
            ({"Origin": "https://other.example", "X-Forwarded-Host": "other.example"}, 403),
            ({}, 201),
            ({"X-Forwarded-For": "192.0.2.1"}, 429),
        ):
            answer = await http.post(f"{home}api/tables", json=REQUEST, headers=invitation | headers)
            assert answer.status == status
