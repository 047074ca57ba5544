"""`serve --share` as a process, whose PATH holds only stand-ins."""

import json
import signal
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.cli.serving import serving
from tests.server.reach.stand_ins import REGISTERED, WAIT, StandIn, created

pytestmark = pytest.mark.slow

INVITE = "api/tables/CCCCC/invite?page=http://localhost/"


def read_to(stream, words):
    text = ""
    while words not in text:
        text += (line := stream.readline())
        assert line, text
    return text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_tunnel_is_announced_and_offered_and_ends_with_the_server(tmp_path, stop):
    cloudflared = StandIn(tmp_path / "cloudflared", [*created("a-b"), REGISTERED, WAIT])
    with serving(tmp_path, "--share", PATH=str(tmp_path)) as server:
        said = server.banner + read_to(server.process.stdout, "passes through Cloudflare")
        answer = json.loads(server.fetch(INVITE))
        server.process.send_signal(stop)
        assert server.process.wait() == 0
        log = server.process.stderr.read()
    assert "Friends elsewhere: https://a-b.trycloudflare.com/" in said
    assert answer["share"] == {"link": "https://a-b.trycloudflare.com/CCCCC", "service": "Cloudflare"}
    assert cloudflared.runs[0].endswith(server.url.rstrip("/"))
    assert cloudflared.alive == []
    assert "No tunnel" not in log
    assert "Traceback" not in log


def test_sharing_trusts_no_forwarded_address(tmp_path):
    def make_table(address):
        body = json.dumps({"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}).encode()
        request = Request(f"{server.url}api/tables", body, {"X-Forwarded-For": address})
        build_opener(ProxyHandler({})).open(request).close()

    StandIn(tmp_path / "ssh", [])
    with serving(tmp_path, "--share", "--new-tables-per-hour", "1", PATH=str(tmp_path)) as server:
        make_table("192.0.2.1")
        with pytest.raises(HTTPError, match="429"):
            make_table("192.0.2.2")


def test_with_neither_program_play_at_home_goes_on(tmp_path):
    with serving(tmp_path, "--share", PATH=str(tmp_path)) as server:
        assert "install cloudflared" in server.banner
        read_to(server.process.stderr, "--share needs cloudflared or ssh")
        assert json.loads(server.fetch(INVITE))["share"] is None
