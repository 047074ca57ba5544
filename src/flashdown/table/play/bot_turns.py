"""A bot's part in a turn: how long it thinks, what it is asked, and whether it remembers to call."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from flashdown.bots.players import jump_in
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.moves import CallUno, Challenge, Decline, Play, SeatMove
from flashdown.rules.view import View
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.commands import AskBot
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.play.game import Game, due_press, only_press_left, turn_moves
from flashdown.table.play.turn_clocks import TurnClocks


class BotTurns:
    def __init__(self, game: Game, seats: list[Player], random: Random, outbox: Outbox) -> None:
        self.offers: set[int] = set()  # The tickets of moves out of turn that users' bots have been offered.
        self._game = game
        self._seats = seats
        self._random = random
        self._outbox = outbox

    def due(self, turn: TurnClocks, seat: int, now: Now) -> SeatMove | None:
        """Once the bot has thought, returns a move that needs no choosing, or else asks for one."""
        if not turn_moves(self._game, seat):
            return None  # A guided round is waiting for the learner to catch.
        player, presses = self._seats[seat], only_press_left(self._game, seat)
        if turn.bot_acts_at is None:
            delay = (
                self._random.randint(*timing.BOT_PRESS)
                if presses or turn.owed or self._game.waiting.in_run
                else player.profile.thinking_time(self._random)
            )
            if turn.clock:
                delay = min(delay, max(turn.clock.left(now.ms), 0) * 2 // 5)
            turn.bot_acts_at = now.ms + delay
        if turn.ticket is None and now.reached_or_wake_at(turn.bot_acts_at):
            legal = self.choices(seat)
            if player.program is None and (presses or len(legal) == 1):
                return due_press(self._game, seat) if presses else legal[0]
            turn.ticket = self._ask(seat, legal)
        return None

    def choices(self, seat: int) -> Sequence[SeatMove]:
        """The seat's legal moves, without the risky ones if the bot plays for a person."""
        view = None if self._seats[seat].level else self._game.view(seat)
        return without_gambles(view) if view else self._game.legal_moves(seat)

    def jump_in(self, turn: TurnClocks, actor: int, now: Now) -> SeatMove | None:
        """Each bot has one chance in a turn to notice the twin of the top card in its hand."""
        if turn.jumps is None:
            turn.jumps = sorted(
                (now.ms + self._random.randint(*timing.BOT_JUMP_IN), seat)
                for seat, player in enumerate(self._seats)
                if seat != actor
                and player.automatic
                and turn_moves(self._game, seat)
                and self._random.random() < player.profile.alertness
            )
        while turn.jumps and now.reached_or_wake_at(turn.jumps[0][0]):
            _, seat = turn.jumps.pop(0)
            view, jumps = self._game.view(seat), turn_moves(self._game, seat)
            if view and jumps and seat != actor and self._seats[seat].automatic:
                if self._seats[seat].program:
                    return self.out_of_turn(jumps)
                jump = jump_in(view)
                # A stand-in never jumps in with a card that starts a duel.
                return jump if self._seats[seat].level or (jump and not jump.card.stake) else None
        return None

    def out_of_turn(self, moves: Sequence[SeatMove]) -> SeatMove | None:
        """Our own bots make the move that they planned. A user's bot is offered it."""
        seat = moves[0].seat
        if self._seats[seat].program is None:
            return moves[0]
        self.offers.add(self._ask(seat, (*moves, Decline(seat))))
        return None

    def _ask(self, seat: int, legal: Sequence[SeatMove]) -> int:
        player, ticket = self._seats[seat], self._outbox.serial()
        if view := self._game.view(seat):
            self._outbox.ask(
                AskBot(ticket, player.bot_level, replace(view, legal=tuple(legal)), player.program)
            )
        return ticket

    def calls_before(self, move: SeatMove) -> bool:
        player = self._seats[move.seat]
        stands_in = player.level is None
        remembers = stands_in or (player.program is None and self._random.random() < player.profile.memory)
        return (
            remembers and isinstance(move, Play) and CallUno(move.seat) in self._game.legal_moves(move.seat)
        )


def without_gambles(view: View) -> Sequence[SeatMove]:
    """A stand-in never challenges or bluffs, and stakes as few cards on a duel as any of its plays allows."""
    moves = [move for move in view.legal if not isinstance(move, Challenge) and not _bluffs(view, move)]
    lowest = min((_stake(move) for move in moves if isinstance(move, Play)), default=0)
    return [move for move in moves if not isinstance(move, Play) or _stake(move) == lowest]


def _bluffs(view: View, move: SeatMove) -> bool:
    return isinstance(move, Play) and move.card.symbol == WILD_DRAW_FOUR and view.would_bluff


def _stake(play: Play) -> int:
    return play.stake or play.card.stake or 0
