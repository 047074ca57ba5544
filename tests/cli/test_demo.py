import io
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.terminal import demo
from tests.cli.serving import SCREEN_SETTINGS, plain_environment

pytestmark = pytest.mark.slow

DEMO = [sys.executable, "-m", "flashdown", "demo"]


def tell(*arguments):
    result = CliRunner().invoke(main, ["demo", *map(str, arguments)], env=dict.fromkeys(SCREEN_SETTINGS))
    assert result.exit_code == 0, result.output
    return result.output


def test_the_same_seed_tells_the_same_round_in_any_process():
    first, second = (
        subprocess.check_output([*DEMO, "--seed", "7"], env=plain_environment(PYTHONHASHSEED=salt), text=True)
        for salt in "12"
    )
    assert first == second
    assert first.splitlines()[1:] != tell("--seed", 8).splitlines()[1:]


def test_a_round_with_no_seed_can_be_told_again():
    text = tell()
    assert tell("--seed", re.search(r"seed (\d+)", text)[1]) == text


@pytest.mark.parametrize("game", ["flash", "Showdown"])
@pytest.mark.parametrize("players", range(2, 11))
def test_a_round_is_told_to_its_score_in_plain_text(game, players):
    text = tell(game, "--players", players, "--seed", players)
    assert text.count(" bot)") == players
    assert not re.search(r"[\x1b{}]|None", text)
    winner = re.search(r"(\w+) is out of cards!", text)[1]
    left = re.findall(r"^  \w+ +(\d+)  ", text.partition("Points left")[2], re.MULTILINE)
    assert len(left) == players - 1
    assert text.splitlines()[-1].startswith(f"{winner} scores {sum(map(int, left))} point")


@pytest.mark.parametrize(
    ("game", "words"), [("flash", ["The light picks", "SLAP! "]), ("showdown", ["DUEL! "])]
)
def test_picks_races_and_calls_are_told(game, words):
    text = "".join(tell(game, "--seed", seed) for seed in range(5))
    assert [word for word in [*words, " s, ", "calls UNO!"] if word not in text] == []


def write_bot(tmp_path, choice):
    (tmp_path / "mine.py").write_text(
        f"import random\nclass Mine:\n    def choose(self, view): return {choice}"
    )
    return tmp_path / "mine.py"


def test_a_users_bot_plays_and_a_seed_tells_the_same_round(tmp_path):
    arguments = ["--seed", 1, "--players", f"{write_bot(tmp_path, 'random.choice(view.legal)')},hard"]
    text = tell(*arguments)
    assert "Pip (mine bot)" in text
    assert "normal bot" not in text
    assert text == tell(*arguments)


def test_a_broken_bot_is_explained_once_and_the_round_is_finished(tmp_path):
    text = tell("--seed", 1, "--players", f"hard,{write_bot(tmp_path, '1 / 0')}")
    assert text.count("ZeroDivisionError") == text.count("the normal bot takes over from mine") == 1
    assert "is out of cards!" in text


def test_a_bot_that_cannot_load_is_refused(tmp_path):
    result = CliRunner().invoke(main, ["demo", "--players", f"hard,{write_bot(tmp_path, '(')}"])
    assert (result.exit_code, "SyntaxError" in result.stderr) == (2, True)


def test_a_round_that_nobody_tries_to_win_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "MOST_QUESTIONS", 50)
    bot = write_bot(tmp_path, "view.legal[-1]")
    assert tell("classic", "--seed", 1, "--players", f"{bot},{bot}").endswith("the round was stopped.\n")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("players", [2, 10])
def test_a_terminal_gets_colour_at_a_pace_that_ends_soon(monkeypatch, players):
    pauses, terminal = [], Terminal()
    monkeypatch.setattr(os, "environ", {"TERM": "xterm"})
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(demo.time, "sleep", pauses.append)
    demo.show_round("flash", ["normal"] * players, 1)
    assert "\x1b[1;91mred " in terminal.getvalue()
    assert 0 < sum(pauses) < 5


def test_a_pipe_is_not_kept_waiting(monkeypatch):
    pauses = []
    monkeypatch.setattr(demo.time, "sleep", pauses.append)
    tell("--seed", 1)
    assert sum(pauses) == 0


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(DEMO, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert result.stderr == b""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "1"], "2 to 10 bots"),
        (["--players", "11"], "2 to 10 bots"),
        (["chess"], "'flash', 'showdown'"),
        (["--players", "hard"], "2 to 10 bots, not 1"),
        (["--players", "hard,gone.py"], "gone.py: there is no such file"),
    ],
)
def test_bad_arguments_are_explained(arguments, cause):
    result = CliRunner().invoke(main, ["demo", *arguments])
    assert result.exit_code == 2
    assert cause in result.stderr


def test_help_loads_none_of_the_work():
    command = [sys.executable, "-X", "importtime", "-m", "flashdown", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "flashdown.cli" in result.stderr
    assert not re.search(r"aiohttp|rich|textual|numpy|flashdown\.(table|server)", result.stderr)
