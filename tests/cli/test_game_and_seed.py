"""What `demo`, `play` and `simulate` take alike."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from flashdown.cli import main, play

pytestmark = pytest.mark.slow

SIMULATE = ["simulate", "--players", "random,random", "--rounds", "1"]
WAYS = [["Classic"], ["--edition", "classic"], ["classic", "--edition", "CLASSIC"]]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("command", [["demo"], SIMULATE])
def test_the_game_is_an_argument_or_a_flag(command, way):
    assert "Classic" in CliRunner().invoke(main, [*command, *way]).stdout.splitlines()[0]


@pytest.mark.parametrize("way", WAYS)
def test_so_it_is_for_play(monkeypatch, way):
    games = []
    monkeypatch.setattr(play, "run_play", lambda game, **_: games.append(game))
    CliRunner().invoke(main, ["play", *way])
    assert games == ["classic"]


@pytest.mark.parametrize("command", ["demo", "play", "simulate"])
def test_two_games_are_refused(command):
    result = CliRunner().invoke(main, [command, "flash", "--edition", "classic"])
    assert (result.exit_code, "both flash and --edition classic" in result.stderr) == (2, True)


@pytest.mark.parametrize("seed", ["-7", "-" + "9" * 5000], ids=["negative", "huge"])
@pytest.mark.parametrize("command", [["demo"], [*SIMULATE, "--json", "--seconds", "500"]])
def test_any_integer_is_a_seed(command, seed):
    assert seed in subprocess.check_output(
        [sys.executable, "-m", "flashdown", *command, "--seed", seed], text=True
    )
