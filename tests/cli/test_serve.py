import errno
import json
import re
import signal
import socket
import sys
from pathlib import Path
from queue import Queue
from unittest.mock import Mock

import aiohttp
import pytest
import segno
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.cli import serve as serve_command
from flashdown.server.reach import networks
from flashdown.store.folder import FILE_NAME
from flashdown.table.protocol.messages import WIRE_VERSION
from tests.cli.serving import SCREEN_SETTINGS, serving

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)]
)
async def test_a_signal_stops_the_server_quietly_and_loses_no_table(tmp_path, stop, status):
    async def enter(server):
        page = await http.ws_connect(f"{server.url}api/tables/{made['code']}/socket")
        await page.send_json({"type": "hello", "version": WIRE_VERSION, "token": made["token"]})
        while (update := await page.receive_json())["type"] == "ping":
            pass
        assert [seat["name"] for seat in update["room"]["seats"]] == ["Ann"]
        return page

    request = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}
    async with aiohttp.ClientSession() as http:
        with serving(tmp_path) as server:
            assert server.fetch("healthz") == b"ok\n"
            made = json.loads(server.fetch("api/tables", json.dumps(request).encode()))
            page = await enter(server)
            server.process.send_signal(stop)
            assert server.process.wait() == status
            assert "Traceback" not in server.process.stderr.read()
            await page.close()
        with serving(tmp_path) as server:
            await enter(server)


def test_a_terminal_without_unicode_still_gets_the_address(tmp_path):
    with serving(
        tmp_path, "--data", "Zoë", "--public-url", "example.org", PYTHONIOENCODING="ascii"
    ) as server:
        assert "https://example.org/" in server.banner
        assert server.fetch("healthz") == b"ok\n"


@pytest.fixture
def opened(monkeypatch):
    addresses = Queue()
    monkeypatch.setattr(serve_command, "open_as_owner", lambda home, key: addresses.put((home, key)))
    return addresses


@pytest.fixture
def start(monkeypatch, tmp_path, opened):
    """Runs the command up to the point at which it would wait for players."""

    def serve(listener, app, when_ready):
        listener.close()
        when_ready()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(serve_command, "serve", serve)
    monkeypatch.setattr(serve_command, "start_logging", lambda _: None)

    def start(*flags, **settings):
        command = ["serve", "--host", "127.0.0.1", "--port", "0", "--data", "data", *flags]
        return CliRunner().invoke(main, command, env=dict.fromkeys(SCREEN_SETTINGS) | settings)

    return start


def test_the_banner_draws_the_qr_code_of_the_address(start):
    banner = start("--public-url", "cards.example.org").output
    light = {"█": "11", "▀": "10", "▄": "01", " ": "00"}
    lines = [line[2:] for line in banner.splitlines() if "█" in line]
    drawn = [[1 - int(light[block][half]) for block in line] for line in lines for half in (0, 1)]
    code = segno.make_qr("https://cards.example.org/")
    assert drawn[:-1] == [list(row) for row in code.matrix_iter(border=2)]
    assert "same Wi-Fi" not in banner


def test_a_home_address_is_marked(start):
    assert "http://192.168.1.20:8000/  (same Wi-Fi only)" in start("--public-url", "192.168.1.20:8000").output


def test_the_computers_other_addresses_are_printed_too(start, monkeypatch):
    monkeypatch.setattr(serve_command, "listen", lambda *_: Mock(getsockname=lambda: ("0.0.0.0", 8000)))
    for module in (networks, serve_command):
        monkeypatch.setattr(module, "home_addresses", lambda: ["10.0.0.7", "10.5.0.2"])
    banner = start().output
    assert "On a phone:        http://10.0.0.7:8000/" in banner
    assert "try: http://10.5.0.2:8000/\n" in banner
    assert "ssh -L 8000:127.0.0.1:8000 " in banner
    assert "10.5.0.2" not in start("--public-url", "cards.example.org").output


def test_the_server_keeps_the_computer_awake(start, monkeypatch):
    monkeypatch.setattr(serve_command, "keep_awake", keep_awake := Mock())
    start()
    keep_awake.assert_called_once()


@pytest.mark.parametrize("host", ["127.0.0.1", " localhost ", "127.1"])
def test_loopback_by_any_name_is_not_offered_to_phones(start, host):
    banner = start("--host", host).output
    assert "Phones cannot reach it" in banner
    assert "█" not in banner


def test_with_a_display_the_browser_opens(start, opened):
    banner = start(DISPLAY=":0").output
    home, key = opened.get_nowait()
    assert f"On this computer:  {home}\n" in banner
    assert f"#owner={key}\n" in CliRunner().invoke(main, ["tables", "--data", "data"]).output
    assert "ssh" not in banner


def test_no_browser_opens_none(start, opened):
    assert start("--no-browser", DISPLAY=":0").exit_code == 0
    assert opened.empty()


def test_over_ssh_it_says_how_to_reach_the_game(start, opened):
    banner = start(SSH_CONNECTION="10.0.0.2 50000 10.0.0.7 2222", USER="ann").output
    port = banner.split("http://127.0.0.1:")[1].split("/")[0]
    assert f"ssh -L {port}:127.0.0.1:{port} -p 2222 ann@10.0.0.7" in banner
    assert opened.empty()


def test_tables_go_to_the_users_data_folder(start, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": None}
    CliRunner().invoke(main, ["serve", "--host", "127.0.0.1", "--port", "0"], env=home)
    folder = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    assert (tmp_path / folder / "flashdown" / FILE_NAME).exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--data", "file"], "is a file"),
        (["--data", "file/below"], "Not a directory. Choose another folder with --data"),
        (["--data", "~nobody-at-all/tables"], "there is no home folder ~nobody-at-all"),
        (["--port", "70000"], "--port"),
        (["--keep-days", "-1"], "--keep-days"),
        (["--log-level", "loud"], "--log-level"),
        (["--host", "a..b"], "neither an IP address nor a known name"),
        (["--public-url", "ftp://example.org"], "not a web address"),
        (["--public-url", "my table"], "not a web address"),
        (["--public-url", "localhost:8000"], "a phone cannot open"),
    ],
)
def test_a_bad_flag_gets_an_error_that_names_the_cause(start, tmp_path, flags, cause):
    (tmp_path / "file").touch()
    result = start(*flags)
    assert result.exit_code != 0
    assert cause in result.stderr


def test_a_busy_port_gets_a_plain_error(start):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = start("--port", str(port))
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: port {port} is in use. If Flashdown is not running already, ")


def test_a_damaged_file_is_left_alone_and_the_advice_is_a_backup(start, tmp_path):
    (file := tmp_path / "data" / FILE_NAME).parent.mkdir()
    file.write_bytes(b"not a database" * 100)
    assert "bring back a backup with `flashdown restore FILE`" in start().stderr
    assert file.read_bytes() == b"not a database" * 100


def test_on_a_full_disk_the_advice_is_to_free_some_space(start, monkeypatch):
    monkeypatch.setattr(Path, "touch", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert "No space left on device. The disk may be full: free some space, or choose" in start().stderr


def test_a_misspelt_variable_gets_a_warning(start, caplog):
    start(FLASHDOWN_KEEP_DAY="0", FLASHDOWN_MAX_TABLES="9")
    warnings = [each for each in caplog.messages if "KEEP_DAY" in each or "MAX_TABLES" in each]
    assert warnings == [
        "FLASHDOWN_KEEP_DAY is not a setting, and is ignored. The nearest is FLASHDOWN_KEEP_DAYS"
    ]


def test_the_service_file_starts_a_server_for_its_public_name(start, caplog):
    unit = (Path(__file__).parents[2] / "deploy/flashdown.service").read_text(encoding="utf-8")
    flags = re.search(r"^ExecStart=\S+/flashdown serve (.*)", unit, re.MULTILINE)[1].split()
    variables = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    banner = start(*flags, **variables).output
    assert "On a phone:        https://cards.example.org/" in banner
    assert "ssh" not in banner
    assert not any(name in caplog.text for name in variables)


def test_the_service_file_keeps_trying_while_the_database_is_down(start):
    unit = (Path(__file__).parents[2] / "deploy/flashdown.service").read_text(encoding="utf-8")
    settings = dict(re.findall(r"^(\w+)=(.*)", unit, re.MULTILINE))
    assert (settings["Restart"], settings["StartLimitIntervalSec"]) == ("on-failure", "0")
    assert int(settings["RestartSec"]) >= 1
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        down = start("--database", f"postgresql://ann@127.0.0.1:{nobody_listens.getsockname()[1]}/cards")
    final = int(settings["RestartPreventExitStatus"])
    assert down.exit_code not in (0, final)
    assert start("--database", "mysql://cards").exit_code == final
