from unittest.mock import Mock

import pytest
import segno
from yarl import URL

from flashdown.server.reach.addresses import Addresses, public_address


async def invite(server, page, code="CCCCC", **headers):
    response = await server.http.get(f"/api/tables/{code}/invite", params={"page": page}, headers=headers)
    return await response.json()


def tunnel(url="https://abc.example.org/"):
    return Mock(url=url and URL(url), service="Cloudflare", given_up=False)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.", "a.localhost", "127.0.1.1", "[::1]", "0.0.0.0"])
async def test_the_hosts_own_screen_shows_the_home_address(server, host):
    answer = await invite(server, f"http://{host}:8000/")
    assert (answer["link"], answer["reach"]) == ("http://192.168.1.20:8000/CCCCC", "wifi")


@pytest.mark.parametrize(
    ("page", "link", "reach"),
    [
        ("https://cards.example.org/", "https://cards.example.org/CCCCC", "anywhere"),
        ("https://me:secret@example.org/cards?a=1#b", "https://example.org/cards/CCCCC", "anywhere"),
        ("http://10.0.0.7:8000/", "http://10.0.0.7:8000/CCCCC", "wifi"),
        ("http://laptop.local:8000/", "http://laptop.local:8000/CCCCC", "wifi"),
    ],
)
async def test_a_page_opened_at_another_address_passes_that_on(server, page, link, reach):
    answer = await invite(server, page, "ccccc")
    assert (answer["link"], answer["reach"], answer["port"]) == (link, reach, 8000)
    assert [bytearray(map(int, row)) for row in answer["qr"]] == list(segno.make_qr(link, error="m").matrix)


async def test_the_public_url_overrides_the_page(start_server):
    server = await start_server(public_url=URL("https://cards.example.org/"))
    for page in ("http://localhost:8000/", "https://other.example.org/"):
        assert (await invite(server, page))["link"] == "https://cards.example.org/CCCCC"


async def test_with_no_network_there_is_no_link(start_server):
    answer = await invite(await start_server(home=None), "http://localhost:8000/")
    assert (answer["link"], answer["reach"], answer["qr"]) == (None, "nowhere", [])


@pytest.mark.parametrize(
    "page",
    ["", "javascript:alert(1)", "http://[", "http://a:99999", "http://a/" + "b" * 400, "http://xn--/", "//"],
)
async def test_a_page_that_is_no_address_is_refused(server, page):
    assert (await invite(server, page))["refusal"]["code"] == "malformed"


def test_a_server_on_one_address_offers_only_that():
    assert Addresses("127.0.0.1", 8000, None, lambda: "192.168.1.20").for_friends() == (None, "nowhere")
    assert Addresses("10.0.0.7", 8000).for_friends() == (URL("http://10.0.0.7:8000/"), "wifi")


@pytest.mark.parametrize(
    ("host", "target"),
    [("0.0.0.0", "127.0.0.1:8000"), ("::", "[::1]:8000"), ("10.0.0.7", "10.0.0.7:8000")],
)
def test_a_tunnel_is_pointed_at_an_address_that_we_listen_on(host, target):
    assert Addresses(host, 8000).for_tunnels == target


async def test_the_tunnels_link_comes_beside_the_home_one_and_follows_it(start_server):
    server = await start_server(tunnel=(ours := tunnel(None)))
    for url, link in [(None, None), (URL("https://abc.example.org/"), "https://abc.example.org/CCCCC")]:
        ours.url = url
        answer = await invite(server, "http://localhost:8000/")
        assert answer["link"] == "http://192.168.1.20:8000/CCCCC"
        assert answer["share"] == {"link": link, "service": "Cloudflare"}
    ours.given_up = True
    assert (await invite(server, "http://localhost:8000/"))["share"] is None


async def test_with_no_home_link_the_tunnels_gets_the_qr_code(start_server):
    answer = await invite(await start_server(home=None, tunnel=tunnel()), "http://localhost:8000/")
    assert (answer["link"], answer["reach"]) == ("https://abc.example.org/CCCCC", "anywhere")
    assert answer["qr"]


@pytest.mark.parametrize("page", ["https://abc.example.org/", "http://localhost:8000/"])
@pytest.mark.parametrize(
    "settings", [{}, {"tunnel": tunnel()}, {"tunnel": tunnel(), "public_url": URL("http://192.168.1.20/")}]
)
async def test_a_tunnels_visitor_comes_from_loopback_and_learns_no_home_address(start_server, settings, page):
    answer = await invite(await start_server(**settings), page, Host="abc.example.org")
    assert "192.168" not in str(answer)


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "[::1]", "127.0.0.1"])
async def test_the_host_is_known_by_any_name_for_this_computer(server, host):
    assert (await invite(server, f"http://{host}/", Host=host))["reach"] == "wifi"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Cards.Example.org ", "https://cards.example.org/"),
        ("HTTP://cards.example.org/play//", "http://cards.example.org/play/"),
        ("192.168.1.20:8000", "http://192.168.1.20:8000/"),
        ("laptop.local", "http://laptop.local/"),
        ("cards.example.org:8000", "http://cards.example.org:8000/"),
    ],
)
def test_a_public_url_may_be_typed_loosely(typed, meant):
    assert str(public_address(typed)) == meant
