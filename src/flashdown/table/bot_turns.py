"""A bot's part in a turn: how long it thinks, what it is asked, and whether it remembers to call."""

from random import Random

from flashdown.bots.players import jump_in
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

    def jump_in(self, turn: Turn, actor: int, now: Now) -> Play | None:
        """Each bot has one chance in a turn to notice the twin of the top card in its hand."""
        if turn.jumps is None:
            turn.jumps = sorted(
                (now.ms + self._random.randint(*timing.BOT_JUMP_IN), seat)
                for seat, player in enumerate(self._seats)
                if seat != actor
                and player.automatic
                and turn_moves(self._game, seat)
                and self._random.random() < player.manner.alertness
            )
        while turn.jumps and now.reached(turn.jumps[0][0]):
            _, seat = turn.jumps.pop(0)
            view = self._game.view(seat)
            if view and seat != actor and self._seats[seat].automatic and (play := jump_in(view)):
                return play
        return None

    def calls_before(self, turn: Turn, move: SeatMove) -> bool:
        remembers = turn.helped or self._random.random() < self._seats[move.seat].manner.memory
        return (
            remembers and isinstance(move, Play) and CallUno(move.seat) in self._game.legal_moves(move.seat)
        )
