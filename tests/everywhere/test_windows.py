"""Our wheel, installed by Windows' own pip and run by Windows' own Python, under Wine."""

import json
import subprocess
import sys

import pytest
from aiohttp import ClientSession

from scripts import wine
from scripts.environment import ROOT
from tests.cli.serving import plain_environment, serving
from tests.server.harness import Server
from tests.test_packaging import OFFLINE

pytestmark = pytest.mark.xdist_group("windows")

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

    def _start(self, *command, **streams):
        return subprocess.run(command, cwd=self._folder, env=plain_environment(**self.settings), **streams)

    def switch_on(self):
        """If the first command started Wine's own services, they would hold its pipes open."""
        (self._folder / "wine").mkdir()
        self._start(wine.find_wineserver(), f"--persistent={_STAYS_UP}", check=True)
        self._start(wine.find_wine(), "wineboot", check=True)

    def run(self, *command):
        """Through pipes, since Python under Wine cannot start with a Linux file for a stream."""
        result = self._start(*command, input="", capture_output=True, encoding="utf-8", errors="replace")
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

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


async def test_serve_sends_the_page_deals_and_keeps_the_table_through_a_kill(windows, tmp_path):
    def started():
        return serving(tmp_path, program=windows.flashdown, **windows.settings)

    with started() as server:
        assert b"<title>Flashdown</title>" in server.fetch("")
        async with ClientSession(server.url) as http:
            tables = Server(http, None, None)
            code, ann = await tables.host()
            await tables.join(code, "Zoë")
            await ann.send("start")
            while not ann.play:
                await ann.expect("state")
    with started() as server:
        async with ClientSession(server.url) as http:
            back = await Server(http, None, None).come_back(code, ann.token)
            assert back.names == ["Ann", "Zoë"]
            assert back.play
