"""`flashdown tables`, the owner's link, and the commands that only read."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from flashdown.store.folder import FILE_NAME
from flashdown.table.protocol.messages import WIRE_VERSION
from tests.cli.serving import plain_environment, serving
from tests.records.helpers import STORED
from tests.server.harness import Page, Server
from tests.store.helpers import contents
from tests.store.test_backup import LAYOUTS, flashdown

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "flashdown"]
# File modes do not hold root back until it gives up these rights.
OBEYING_MODES = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


async def keep_a_table(server, name="Sundays"):
    async with aiohttp.ClientSession(server.url) as http:
        code, ann = await Server(http, None, None).host()
        await ann.send("keep", name=name)
        await ann.catch_up()
    return code


async def listed(*source):
    return json.loads((await flashdown("tables", "--json", *source)).stdout)["tables"]


async def owner_key(*source):
    return re.search(r"/#owner=(\w+)\n", (await flashdown("tables", *source)).stdout)[1]


async def seats(server, link):
    code, secret = re.fullmatch(r"/(\w+)#host=(\w+)", link).groups()
    async with aiohttp.ClientSession(server.url) as http:
        page = Page(await http.ws_connect(f"/api/tables/{code}/socket"))
        await page.send("hello", version=WIRE_VERSION, link=secret)
        while (update := await page.read())["type"] not in ("welcome", "goodbye"):
            pass
        return update.get("name")


@pytest.fixture(params=["sqlite", "postgres"])
def source(request, tmp_path):
    if request.param == "postgres":
        return "--database", request.getfixturevalue("database")
    return "--data", str(tmp_path / "data")


async def test_its_links_seat_the_host_until_they_are_revoked(tmp_path, source):
    with serving(tmp_path, *source) as server:
        assert "No table has been kept yet" in (await flashdown("tables", *source)).stdout
        code = await keep_a_table(server, "Zoë's")
        [table] = await listed(*source)
        assert table == {"code": code, "name": "Zoë's", "link": table["link"]}
        assert await seats(server, table["link"]) == "Ann"
        if "--data" in source:
            assert server.url.rstrip("/") + table["link"] in (await flashdown("tables", *source)).stdout
    told = (await flashdown("tables", "--public-url", "example.org/cards", *source)).stdout
    assert f"{code}  Zoë's\n  https://example.org/cards{table['link']}\n" in told
    old_key, [new] = await owner_key(*source), await listed("--revoke", *source)
    assert await owner_key(*source) != old_key
    with serving(tmp_path, *source) as server:
        assert [await seats(server, each["link"]) for each in (table, new)] == [None, "Ann"]


async def test_its_invitation_makes_tables_until_it_is_revoked(tmp_path, source):
    async def invitation(*flags):
        return re.search(r"/#invitation=(\w+)\n", (await flashdown("tables", *flags, *source)).stdout)[1]

    async def status(server, secret):
        async with aiohttp.ClientSession(server.url, headers={"Authorization": f"Bearer {secret}"}) as http:
            return (await Server(http, None, None).post("tables", settings={"rules": {"edition": "flash"}}))[
                0
            ]

    with serving(tmp_path, "--invite-only", *source) as server:
        old = await invitation()
        assert [await status(server, each) for each in ("", old)] == [403, 201]
    new = await invitation("--revoke")
    with serving(tmp_path, "--invite-only", *source) as server:
        assert [await status(server, each) for each in (old, new)] == [403, 201]


async def test_old_links_work_after_a_restore_to_a_folder_that_was_served_by_mistake(tmp_path):
    with serving(tmp_path) as server:
        await keep_a_table(server)
        [table] = await listed("--data", tmp_path / "data")
        await flashdown("backup", tmp_path / "backup", "--data", tmp_path / "data")
        refused = await flashdown("tables", "--revoke", "--data", tmp_path / "data")
        assert "another Flashdown server is using it. Stop that one" in refused.stderr
    with serving(tmp_path, "--data", "wrong"):
        pass
    await flashdown("restore", tmp_path / "backup", "--data", tmp_path / "wrong")
    with serving(tmp_path, "--data", "wrong") as server:
        assert await seats(server, table["link"]) == "Ann"


async def test_a_folder_with_no_links_gets_the_cause_and_is_left_alone(tmp_path):
    for flags in ([], ["--revoke"]):
        assert "Give the server's --data" in (await flashdown("tables", "--data", tmp_path, *flags)).stderr
    shutil.copyfile(STORED / "tables-2.sqlite3", tmp_path / FILE_NAME)
    before, result = contents(tmp_path), await flashdown("tables", "--data", tmp_path)
    assert "from an earlier Flashdown, and have no links yet. Start this version's server" in result.stderr
    assert (result.exit_code, contents(tmp_path)) == (1, before)


@pytest.mark.parametrize("state", ["running", "stopped", "killed", "killed, and copied without its index"])
async def test_reading_writes_nothing_and_needs_no_right_to(tmp_path, state):
    def run(*arguments):
        return subprocess.run(
            [*OBEYING_MODES, *COMMAND, *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    data = tmp_path / "data"
    with serving(tmp_path) as server:
        code = await keep_a_table(server)
        if state != "running":
            server.process.terminate() if state == "stopped" else server.process.kill()
            server.process.wait()
            if "copied" in state:
                (data / f"{FILE_NAME}-shm").unlink()
            before = contents(data)
            assert len(await listed("--data", data)) == 1
            assert contents(data) == before
        for path in (*data.iterdir(), data):
            path.chmod(0o500)
        assert "Permission denied" in run("backup", "data/inside", "--data", "data").stderr
        assert code in run("tables", "--data", "data").stdout
        assert "Copied 1 table" in run("backup", "backup", "--data", "data").stdout
        assert "Added 1 table" in run("restore", f"data/{FILE_NAME}", "--data", "new").stdout
        data.chmod(0o700)


def test_the_owners_link_is_printed_to_a_terminal_and_nowhere_else(tmp_path):
    asyncio.run(flashdown("restore", LAYOUTS / "layout-2.backup", "--data", tmp_path / "data"))
    key = asyncio.run(owner_key("--data", tmp_path / "data"))
    with serving(tmp_path, "--log-level", "debug", FORCE_COLOR="1", TTY_COMPATIBLE="1") as piped:
        piped.fetch("api/owner", json.dumps({"key": key}).encode())
        piped.process.terminate()
        assert key not in piped.banner + "".join(piped.process.communicate())
    screen, terminal = os.openpty()
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
    settings = {"cwd": tmp_path, "env": plain_environment(), "stdout": terminal, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **settings) as process:
        os.close(terminal)
        shown = b""
        while b"Ctrl-C" not in shown:
            shown += os.read(screen, 1000)
        process.terminate()
        assert key.encode() not in process.stderr.read()
    os.close(screen)
    assert shown.count(f"/#owner={key}".encode()) == 1


async def test_the_hosting_pages_recipe_goes_back_to_the_backup(tmp_path):
    """As under systemd, the folder is a link. The server is stopped by the test."""
    page = (Path(__file__).parents[2] / "docs/hosting/internet.md").read_text(encoding="utf-8")
    backup, going_back = re.findall(r"```sh\n(.*?)```", page.partition("## Backups")[2], re.DOTALL)[:2]

    def run(recipe):
        for real, ours in {
            "/opt/flashdown/bin/flashdown": f'"{sys.executable}" -m flashdown',
            "/var/lib/flashdown": "data",
            "/var/backups/": "",
            "flashdown-DATE": "flashdown-????-??-??",
            "systemctl": "true",
        }.items():
            recipe = recipe.replace(real, ours)
        subprocess.run(["sh", "-ec", recipe], cwd=tmp_path, check=True)

    (tmp_path / "private").mkdir()
    (data := tmp_path / "data").symlink_to("private")
    with serving(tmp_path) as server:
        code = await keep_a_table(server)
        before = await listed("--data", data)
        run(backup)
        await keep_a_table(server, "Later")
    await flashdown("tables", "--revoke", "--data", data)
    run(going_back)
    assert (await listed("--data", data), before[0]["code"]) == (before, code)
    assert len(await listed("--data", *tmp_path.glob("flashdown-replaced*"))) == 2
