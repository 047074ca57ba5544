"""A bot's part in a turn: how long it thinks, what it is asked, and whether it remembers to call."""

from random import Random

from flashdown.rules.moves import CallUno, Play, SeatMove
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.commands import AskBot
from flashdown.table.game import Game, due_press, only_press_left, turn_moves
from flashdown.table.outbox import Outbox
from flashdown.table.player import Player
from flashdown.table.turn import Turn


class BotTurns:
    def __init__(self, game: Game, seats: list[Player], random: Random, outbox: Outbox) -> None:
        self._game = game
        self._seats = seats
        self._random = random
        self._outbox = outbox

    def due(self, turn: Turn, seat: int, now: Now) -> SeatMove | None:
        """Once the bot has thought, returns a move that needs no choosing, or else asks for one."""
        if not turn_moves(self._game, seat):
            return None  # A guided round is waiting for the learner to catch.
        player, presses = self._seats[seat], only_press_left(self._game, seat)
        if turn.bot_acts_at is None:
            delay = (
                self._random.randint(*timing.BOT_PRESS)
                if presses
                else player.manner.thinking_time(self._random)
            )
            if turn.clock:
                delay = min(delay, max(turn.clock.left(now.ms), 0) * 2 // 5)
            turn.bot_acts_at = now.ms + delay
        if turn.ticket is None and now.reached(turn.bot_acts_at):
            if presses:
                return due_press(self._game, seat)
            if len(legal := self._game.legal_moves(seat)) == 1:
                return legal[0]
            if view := self._game.view(seat):
                turn.ticket = self._outbox.serial()
                self._outbox.ask(AskBot(turn.ticket, player.bot_level, view))
        return None

    def calls_before(self, turn: Turn, move: SeatMove) -> bool:
        remembers = turn.helped or self._random.random() < self._seats[move.seat].manner.memory
        return (
            remembers and isinstance(move, Play) and CallUno(move.seat) in self._game.legal_moves(move.seat)
        )
