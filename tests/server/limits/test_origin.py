"""The names here are only ever written in headers."""

import pytest
from yarl import URL

from flashdown.server.assets import fingerprint, make_asset
from tests.server.limits.test_limits import answer, ask_for_table

PUBLIC = {"public_url": URL("https://cards.example/play/")}
FORWARDED = {"Host": "localhost:8000", "X-Forwarded-Host": "cards.example"}
CASES = {
    "at home": ("http://192.168.1.20:8000", {"Host": "192.168.1.20:8000"}, {}, True),
    "IPv6": ("http://[fd00::1]:8000", {"Host": "[fd00::1]:8000"}, {}, True),
    "tunnel": ("https://abc.example", {"Host": "ABC.example"}, {}, True),
    "proxy that drops the port": ("https://abc.example:8443", {"Host": "abc.example"}, {}, True),
    "proxy that adds the port": ("https://abc.example", {"Host": "abc.example:443"}, {}, True),
    "public URL": ("https://cards.example", {}, PUBLIC, True),
    "trusted proxy": ("https://cards.example", FORWARDED, {"trust_proxy": True}, True),
    "untrusted proxy": ("https://cards.example", FORWARDED, {}, False),
    "another site": ("https://other.example", {}, PUBLIC, False),
    "a longer name": ("https://cards.example.other.example", {"Host": "cards.example"}, PUBLIC, False),
    "another port": ("http://localhost:3000", {"Host": "localhost:8000"}, {}, False),
    "sandboxed": ("null", {}, {}, False),
    "broken": ("http://[", {}, {}, False),
}


@pytest.mark.parametrize(("origin", "headers", "settings", "allowed"), CASES.values(), ids=CASES)
async def test_only_our_own_page_is_let_in(start_server, origin, headers, settings, allowed):
    server = await start_server(**settings)
    code, token = await server.create(name="Ann")
    headers = headers | {"Origin": origin}
    assert await ask_for_table(server, headers) == ((201, None) if allowed else (403, "wrong_origin"))
    assert await answer(server, code, token, headers) == ("state" if allowed else "wrong_origin")


async def test_no_other_site_may_frame_the_page(server):
    assert "frame-ancestors 'none'" in (await server.http.get("/")).headers["Content-Security-Policy"]


async def test_a_page_from_other_files_is_outdated(server):
    code, token = await server.create(name="Ann")
    client = (await server.setup())["client"]
    assert await answer(server, code, token, query=f"?client={client}") == "state"
    assert await answer(server, code, token, query="?client=older") == "outdated"


def test_any_change_to_the_client_changes_its_fingerprint():
    one, other = make_asset("js", b"1"), make_asset("js", b"2")
    clients = [({"a": one}, b""), ({"a": other}, b""), ({"b": one}, b""), ({"a": one}, b"setup")]
    assert len({fingerprint(*client) for client in clients}) == 4
    assert fingerprint({"a": one, "b": other}, b"") == fingerprint({"b": other, "a": one}, b"")
