"""The bots of one table, each kept in its seat so that it can remember."""

from random import Random

from msgspec.structs import replace

from flashdown.bots.levels import make_bot
from flashdown.bots.players import Bot
from flashdown.rules.moves import CallUno, Catch, Decline, Press, SeatMove, Slap
from flashdown.rules.view import View


class SeatedBots:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._bots: dict[tuple[int | None, str], Bot] = {}

    def choose(self, level: str, view: View) -> SeatMove:
        if (key := (view.seat, level)) not in self._bots:
            self._bots[key] = make_bot(level, self._random)
        return assisted(self._bots[key], view)


def assisted(bot: Bot, view: View) -> SeatMove:
    """Asks the bot as a `Match` would: about presses, calls and catches only if it is `manual`."""
    if getattr(bot, "manual", False):
        return bot.choose(view)
    own = tuple(move for move in view.legal if not isinstance(move, (CallUno, Catch)))
    if isinstance(own[0], Decline):
        return view.legal[0]
    if isinstance(own[0], (Press, Slap)) or view.phase == "owing":
        return own[0]
    return bot.choose(replace(view, legal=own))
