"""What the bot that stands in for a person may do with their cards."""

from collections.abc import Sequence

from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.moves import Challenge, Play, SeatMove
from flashdown.rules.view import View


def without_gambles(view: View) -> Sequence[SeatMove]:
    """It never challenges or bluffs. It stakes as few cards on a duel as any of its plays allows."""
    moves = [move for move in view.legal if not isinstance(move, Challenge) and not _bluffs(view, move)]
    lowest = min((_stake(move) for move in moves if isinstance(move, Play)), default=0)
    return [move for move in moves if not isinstance(move, Play) or _stake(move) == lowest]


def _bluffs(view: View, move: SeatMove) -> bool:
    return isinstance(move, Play) and move.card.symbol == WILD_DRAW_FOUR and view.would_bluff


def _stake(play: Play) -> int:
    return play.stake or play.card.stake or 0
