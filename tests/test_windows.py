"""Our wheel, installed by Windows' own pip and run by Windows' own Python, under Wine."""

import json
import shutil
import socket
import struct
import subprocess
import sys

import pytest
from aiohttp import ClientSession
from yarl import URL

from scripts import wine
from scripts.environment import ROOT
from tests.cli.serving import plain_environment, serving
from tests.server.harness import Server
from tests.test_packaging import OFFLINE
from tests.user_bots.running import bot, write

pytestmark = pytest.mark.everywhere

_STAYS_UP = 120  # Seconds that Wine waits for the next command.


class Windows:
    def __init__(self, folder):
        self._folder = folder
        self.python = [wine.find_wine(), str(wine.find_python())]
        self.flashdown = [*self.python, "-m", "flashdown"]
        self.settings = {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # No downloads, and no menu entries.
            "PYTHONPATH": on_drive_z(folder / "site"),
        }

    def _start(self, *command, settings=None, **streams):
        environment = plain_environment(**self.settings | (settings or {}))
        return subprocess.run(command, cwd=self._folder, env=environment, **streams)

    def switch_on(self):
        """If the first command started Wine's own services, they would hold its pipes open."""
        (self._folder / "wine").mkdir()
        self._start(wine.find_wineserver(), f"--persistent={_STAYS_UP}", check=True)
        self._start(wine.find_wine(), "wineboot", check=True)

    def run(self, *command, status=0, **settings):
        """Through pipes, since Python under Wine cannot start with a Linux file for a stream."""
        pipes = {"input": "", "capture_output": True, "encoding": "utf-8", "errors": "replace"}
        result = self._start(*command, settings=settings, **pipes)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stderr if status else result.stdout

    def install(self):
        build = [sys.executable, "-m", "pip", "wheel", *OFFLINE, ROOT]
        subprocess.run(build, cwd=self._folder, check=True)
        (wheel,) = self._folder.glob("*.whl")
        (pip,) = wine.find_python().parent.glob("Lib/ensurepip/_bundled/pip-*.whl")
        install = [on_drive_z(pip / "pip"), "--isolated", "install", "--no-compile", "--target", "site"]
        self.run(*self.python, *install, "--no-index", "--find-links", on_drive_z(wine.WHEELS), wheel.name)

    def switch_off(self):
        """Ends every program of this prefix, and no other."""
        for flag in ("--kill", "--wait"):
            self._start(wine.find_wineserver(), flag)


def on_drive_z(path):
    return f"Z:{path}".replace("/", "\\")


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    if not (wine.find_wine() and wine.find_python() and wine.WHEELS.is_dir()):
        pytest.skip(f"Wine or Windows' Python was not found. {wine.HOW_TO_GET}")
    machine = Windows(tmp_path_factory.mktemp("windows"))
    try:
        machine.switch_on()
        machine.install()
        yield machine
    finally:
        machine.switch_off()


def here(*arguments):
    command = [sys.executable, "-m", "flashdown", *arguments]
    return subprocess.check_output(command, env=plain_environment(), encoding="utf-8")


@pytest.mark.parametrize("game", ["flash", "showdown"])
def test_demo_tells_the_same_round_as_here(windows, game):
    demo = ["demo", game, "--seed", "2"]
    told = windows.run(*windows.flashdown, *demo)
    assert "is out of cards!" in told
    assert told == here(*demo)


def test_simulate_in_two_processes_has_the_same_result_as_here(windows):
    simulate = ["simulate", "--rounds", "40", "--seed", "1", "--json"]
    there = json.loads(windows.run(*windows.flashdown, *simulate, "--jobs", "2"))
    assert there | {"seconds": 0} == json.loads(here(*simulate)) | {"seconds": 0}


def test_a_users_bot_plays_as_here_and_one_that_is_stuck_is_stopped(windows, tmp_path):
    starter = ROOT / "examples/starter_bot.py"
    simulate = ["simulate", "--rounds", "40", "--seed", "1", "--json", "--players"]
    there = json.loads(windows.run(*windows.flashdown, *simulate, f"{on_drive_z(starter)},easy"))
    assert there["lengths"] == json.loads(here(*simulate, f"{starter},easy"))["lengths"]

    pooled = """
        import multiprocessing
        def double(number):
            return 2 * number
    """
    made = """
        def __init__(self):
            self.pool = multiprocessing.Pool(1)
            print("doubled:", self.pool.apply(double, [21]))
    """
    write(tmp_path, {"my bot.py": bot("while True: pass", pooled, made)})
    stuck = f"{on_drive_z(tmp_path / 'my bot.py')},easy"
    told = windows.run(*windows.flashdown, *simulate, stuck, "--seconds", "1", status=1)
    assert all(words in told for words in ("doubled: 42", "took more than 1 s", "in choose"))


def test_run_cmd_sets_up_in_a_folder_with_a_space_and_passes_its_arguments_on(windows, tmp_path):
    project = tmp_path / "My Games"
    project.mkdir()
    for file in ("run.cmd", "pyproject.toml", "constraints.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, project)
    demo = ["demo", "flash", "--seed", "2"]
    command = [wine.find_wine(), "cmd", "/c", "call", on_drive_z(project / "run.cmd"), *demo]
    assert "Extract All" in windows.run(*command, status=1)

    for folder in ("scripts", "src"):
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__"))
    assert "needs Python 3.11 or later" in windows.run(*command, status=1)

    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": on_drive_z(wine.WHEELS), "PIP_CONSTRAINT": ""}
    with_python = {"WINEPATH": on_drive_z(wine.find_python().parent), "PYTHONPATH": ""}
    assert windows.run(*command, **offline, **with_python) == here(*demo)


def test_serve_outlives_callers_that_hang_up_at_once(windows, tmp_path):
    reset_on_close = struct.pack("ii", 1, 0)
    with serving(tmp_path, program=windows.flashdown, **windows.settings) as server:
        for _ in range(300):
            with socket.create_connection(("127.0.0.1", URL(server.url).port)) as caller:
                caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
        assert server.fetch("healthz") == b"ok\n"


async def test_a_table_is_kept_through_a_kill_and_through_a_backup(windows, tmp_path):
    def started(folder):
        return serving(folder, program=windows.flashdown, **windows.settings)

    def copy(command, folder):
        file, data = on_drive_z(tmp_path / "copy"), on_drive_z(folder / "data")
        windows.run(*windows.flashdown, command, file, "--data", data)

    with started(tmp_path) as server:
        assert b"<title>Flashdown</title>" in server.fetch("")
        async with ClientSession(server.url) as http:
            tables = Server(http, None, None)
            code, ann = await tables.host()
            await tables.join(code, "Zoë")
            await ann.send("start")
            while not ann.play:
                await ann.expect("state")
        copy("backup", tmp_path)
    copy("restore", tmp_path / "restored")
    for folder in (tmp_path, tmp_path / "restored"):
        with started(folder) as server:
            async with ClientSession(server.url) as http:
                back = await Server(http, None, None).come_back(code, ann.token)
                assert back.names == ["Ann", "Zoë"]
                assert back.play
