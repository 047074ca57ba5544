"""How long a simulated round would take at a table, at the pace that the lobby's minutes assume.

The lobby knows only the rules. This times the moves that were made, so a change of bot shows too.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from flashdown.rules.editions import edition_named
from flashdown.rules.events import Event, Jumped, Picked, Raced, Took
from flashdown.rules.moves import CallUno, Catch, Decline, Press, SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.view import View
from flashdown.table import timing
from flashdown.table.play.minutes import PERSON_THINKS, thinking_time

# In seconds.
_PRESS: Final = fmean(timing.BOT_PRESS) / 1000
_JUMP_IN: Final = fmean(timing.BOT_JUMP_IN) / 1000
_AROUND_A_RACE: Final = (fmean(timing.SECRET_WAIT_AMONG_BOTS) + timing.RESULT_SHOWN) / 1000


def seconds_to_think(rules: Rules) -> float:
    return thinking_time(rules, PERSON_THINKS)


def move_seconds(view: View, move: SeatMove) -> float:
    """What only a `manual` bot is asked for, and what is done out of turn, is timed by `event_seconds`."""
    out_of_turn = isinstance(view.legal[-1], Decline) or isinstance(move, (CallUno, Catch))
    if out_of_turn or view.phase in ("pressing", "owing"):
        return 0
    seconds = _PRESS if view.phase == "run" else seconds_to_think(view.rules)
    return seconds - _PRESS if isinstance(move, Press) else seconds  # The pick that follows counts it.


def event_seconds(rules: Rules, history: Sequence[Event]) -> float:
    """The time that a round's count-in, presses, launches, jump-ins and races take."""
    seconds, launch = timing.COUNT_IN / 1000, edition_named(rules.edition).draw_delay / 1000
    for event in history:
        if type(event) is Picked:
            seconds += _PRESS
        elif type(event) is Took and event.cause in ("launch", "hit"):
            seconds += launch + (_PRESS if event.cause == "hit" else 0)
        elif type(event) is Jumped:
            seconds += _JUMP_IN
        elif type(event) is Raced:
            seconds += _AROUND_A_RACE + max(time or 0 for _, time in event.times) / 1000
    return seconds
