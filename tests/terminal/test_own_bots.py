"""Users' bots in `flashdown play`."""

from concurrent.futures import wait
from contextlib import contextmanager
from random import Random

import pytest

from flashdown.cli.live_bots import seated
from flashdown.cli.play import read_bots
from flashdown.rules.options import Rules
from flashdown.table.protocol.settings import Settings
from flashdown.terminal.play.session import LocalTable
from flashdown.user_bots.process import BotLimits
from tests.terminal.player import Player

pytestmark = pytest.mark.slow


@contextmanager
def until_it_is_asked(tmp_path, choice):
    bot = tmp_path / "my bot.py"
    bot.write_text(f"import threading\nclass Mine:\n    def choose(self, view): return {choice}")
    with seated(read_bots(str(bot)), "--bots", prints=False, luck=1) as bots:
        table = LocalTable.open(Settings(Rules("classic")), bots, Random(1), 0)
        player = Player(table)
        while not table.thinking:
            assert player.now < 60_000, player.screen
            player.press("d", "k")
        yield player, table


def test_the_game_goes_on_while_it_thinks(tmp_path, monkeypatch):
    monkeypatch.setattr("flashdown.user_bots.live.LIMITS", BotLimits())
    with until_it_is_asked(tmp_path, "threading.Event().wait()") as (player, table):
        player.wait(1000)
        assert "my bot" in player.screen
        assert [each.done() for each in table.thinking] == [False]


def test_when_it_fails_the_normal_bot_moves_and_the_player_is_told(tmp_path):
    with until_it_is_asked(tmp_path, "1 / 0") as (player, table):
        events = len(player.session.history)
        wait(table.thinking)
        player.wait_for("my bot failed, so the normal bot moved")
        assert len(player.session.history) > events
        assert ["ZeroDivisionError" in causes[0] for causes in table.faults.values()] == [True]
