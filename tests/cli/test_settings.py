import json
import logging
import re
from dataclasses import asdict
from pathlib import Path

import aiohttp
import pytest
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.cli import serve as serve_command
from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.logs import PlainFormatter
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.messages import WIRE_VERSION
from tests.cli.serving import serving
from tests.server.harness import Page

pytestmark = pytest.mark.slow

REQUEST = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}
SETTINGS = {
    "database": ("postgresql://db/x", "postgresql://db/x"),
    "metrics_port": ("9100", 9100),
    "metrics_host": ("::", "::"),
    "bot": ("a.py:A b:B", ("a.py:A", "b:B")),
    "rules": ("ours.toml", Path("ours.toml")),
    "host": ("::1", "::1"),
    "port": ("9000", 9000),
    "data": ("tables", Path("tables")),
    "public_url": ("cards.example", "cards.example"),
    "share": ("on", True),
    "invite_only": ("1", True),
    "no_browser": ("1", True),
    "trust_proxy": ("Yes", True),
    "log_level": ("DEBUG", "debug"),
    "keep_days": ("0", 0),
    "season_days": ("5", 5),
    "replays_per_minute": ("6", 6),
    "table_files_per_hour": ("7", 7),
    "max_megabytes": ("8", 8),
    "max_tables": ("1", 1),
    "new_tables_per_hour": ("2", 2),
    "wrong_codes_per_minute": ("3", 3),
    "sockets_per_address": ("4", 4),
}


@pytest.fixture
def settings_of(monkeypatch):
    def settings_of(*flags, **variables):
        settings = {}
        monkeypatch.setattr(serve_command, "run_server", settings.update)
        assert CliRunner().invoke(main, ["serve", *flags], env=variables).exit_code == 0
        return settings

    return settings_of


def test_every_setting_is_a_variable_and_its_flag_wins(settings_of):
    variables = {f"FLASHDOWN_{name.upper()}": f" {typed}\r" for name, (typed, _) in SETTINGS.items()}
    assert settings_of(**variables) == {name: meant for name, (_, meant) in SETTINGS.items()}
    assert settings_of("--port", "1", **variables)["port"] == 1


def test_the_flags_the_server_and_the_docs_agree(settings_of):
    docs = (Path(__file__).parents[2] / "docs/hosting/settings.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `--([a-z-]+)[^|]*\| ([^|]+) \|", docs, re.MULTILINE))
    documented = {flag.replace("-", "_"): default for flag, default in rows.items()}
    defaults = settings_of()
    assert documented.keys() == defaults.keys()
    for name, default in asdict(ServerLimits()).items():
        assert defaults[name] == default == int(documented[name])


async def test_no_token_reaches_the_log_or_the_disk(tmp_path):
    with serving(tmp_path, FLASHDOWN_LOG_LEVEL="debug") as server:
        async with aiohttp.ClientSession(server.url) as http:
            made = await (await http.post("/api/tables", json=REQUEST)).json()
            pages = [Page(await http.ws_connect(f"/api/tables/{made['code']}/socket")) for _ in range(3)]
            ann, bob, screen = pages
            await ann.send("hello", version=WIRE_VERSION, token=made["token"])
            await bob.send("hello", version=WIRE_VERSION)
            await bob.send("join", name="Bob")
            await screen.send("hello", version=WIRE_VERSION, screen=True)
            for page in pages:
                await page.expect("state")
            await ann.send("hello", version="bad", token=made["token"])
            assert await ann.refusal() == "malformed"
            await Page(await http.ws_connect("/api/tables/%1B[2J/socket")).rest()
        server.process.terminate()
        log = server.process.stderr.read()
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
    assert f"INFO Table {made['code']} opened" in log
    assert r"DEBUG Socket from 127.0.0.1 to '\x1b[2J': no_table" in log
    for token in (made["token"], bob.token, screen.token):
        assert token not in log
        assert token.encode() not in stored
        assert hash_token(token).encode() in stored


def test_the_log_level_leaves_out_what_is_below_it(tmp_path):
    with serving(tmp_path, "--log-level", "warning") as server:
        server.fetch("api/tables", json.dumps(REQUEST).encode())
        server.process.terminate()
        assert server.process.stderr.read() == ""


def test_text_in_the_log_stays_text():
    record = logging.makeLogRecord({"msg": "%s", "args": ("Zoë\x1b[2J\r\u202e\n2030-01-01 ERROR",)})
    assert PlainFormatter().format(record).endswith("Zoë\\x1b[2J\\r\\u202e\n    2030-01-01 ERROR")
