"""The Textual app, driven by its Pilot on a simulated clock."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import Rules
from flashdown.table.protocol.settings import Settings
from flashdown.terminal.play.app import Board, PlayApp
from flashdown.terminal.play.session import LocalTable
from tests.terminal.player import key_for, table_with

pytestmark = pytest.mark.slow


class Terminal:
    def __init__(self, table):
        self.now = 0
        self.app = PlayApp(table, lambda: self.now)
        self.pilot = None

    @property
    def screen(self):
        board = self.app.query_one(Board)
        return "\n".join(board.render_line(y).text for y in range(self.app.size.height))

    @property
    def colors(self):
        """Those that would reach the terminal."""
        board = self.app.query_one(Board)
        styles = [run.style for row in board.render_lines(board.region) for run in row if run.style]
        return {
            each for style in styles for each in (style.color, style.bgcolor) if each and not each.is_default
        }

    def wait(self, time):
        self.now += time
        self.app.tick()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        self.wait(200)


@asynccontextmanager
async def terminal_at(table):
    terminal = Terminal(table)
    async with terminal.app.run_test(size=(80, 24)) as terminal.pilot:
        yield terminal


def new_table(edition="classic"):
    return LocalTable.open(Settings(Rules(edition, target=0, hand_size=3)), ("easy",), Random(3), 0)


@pytest.mark.parametrize(
    "edition",  # Showdown's round is ten times as long as the others.
    [pytest.param(each, marks=[pytest.mark.everywhere] * (each == "showdown")) for each in EDITIONS],
)
async def test_a_match_is_played_by_keys(edition):
    async with terminal_at(new_table(edition)) as terminal:
        played = False
        while "Rematch" not in (screen := terminal.screen):
            assert terminal.now < 600_000, screen
            played |= "You played" in screen
            if key := key_for(screen):
                await terminal.pilot.press(key)
            terminal.wait(200)
        assert played
        assert "Out of cards!" in screen
        await terminal.pilot.press("N")
        assert "Get ready" in terminal.screen


async def test_a_terminal_that_is_too_small_pauses_the_game_and_takes_no_moves():
    async with terminal_at(new_table("flash")) as terminal:
        terminal.wait(3000)
        await terminal.resize(60, 20)
        assert "Enlarge this window to 80x24." in terminal.screen
        await terminal.pilot.press("p")
        terminal.wait(60_000)
        await terminal.resize(150, 50)
        assert "The game waited for you." in terminal.screen
        assert terminal.app.controls.session.play.counts == (3, 3)


@pytest.mark.parametrize("keys", [["ctrl+c"], ["q", "q"]])
async def test_quitting(keys):
    async with terminal_at(new_table()) as terminal:
        for key in keys:
            assert terminal.app.return_code is None
            await terminal.pilot.press(key)
            terminal.wait(1000)
        assert terminal.app.return_code == 0


async def test_the_question_mark_opens_the_help():
    async with terminal_at(new_table()) as terminal:
        await terminal.pilot.press("?")
        assert "How to play" in terminal.screen


@pytest.mark.parametrize("no_color", [True, False])
async def test_no_color_is_honoured_and_every_colour_is_spelled(no_color, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    if no_color:
        monkeypatch.setenv("NO_COLOR", "1")
    async with terminal_at(table_with("y1 g2 b3", edition="classic")) as terminal:
        await terminal.pilot.press("p")
        terminal.wait(3000)
        await terminal.pilot.pause()
        assert bool(terminal.colors) != no_color
        for words in ("♥ RED", "1★", "yellow", "2▲", "green", "3●", "blue"):
            assert words in terminal.screen
