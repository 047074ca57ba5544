import pytest
import segno
from yarl import URL

from flashdown.server.addresses import Addresses, best_home_address, public_address


async def invite(server, page, code="CCCCC"):
    return await (await server.http.get(f"/api/tables/{code}/invite", params={"page": page})).json()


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
    ("adapters", "best"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Intel Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.8.0.2", "tailscale0": "100.64.0.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
    ],
)
def test_the_home_address_is_the_one_that_a_phone_can_reach(adapters, best):
    assert best_home_address(adapters.items()) == best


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
