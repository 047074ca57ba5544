"""Runs users' bots in a worker process, so that a slow or broken one holds up no table."""

import logging
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Final

from msgspec.structs import replace

from flashdown.bots.players import Bot
from flashdown.bots.seated import assisted
from flashdown.programs import load_bot_class, own_traceback
from flashdown.rules.events import Event
from flashdown.rules.formats.notation import spell_move
from flashdown.rules.moves import SeatMove
from flashdown.rules.view import View
from flashdown.server.worker_process import NoAnswerError, WorkerProcess

_log: Final = logging.getLogger(__name__)

TO_CHOOSE: Final = 2.0  # Seconds.
_BOTS_KEPT: Final = 1000

_Place = tuple[str, int | None]  # A table's code, and a seat there.


class _Seat:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._history: list[Event] = []

    def answer(self, view: View) -> int | str:
        """As in a `Match`, a round's views share one growing history, and a move may be in the notation."""
        if list(view.history[: len(self._history)]) != self._history:
            self._history = []
        self._history += view.history[len(self._history) :]
        move: object = assisted(self._bot, replace(view, history=self._history))
        chosen = " ".join(move.lower().split()) if isinstance(move, str) else move
        for place, legal in enumerate(view.legal):
            if chosen in (legal, spell_move(legal)):
                return place
        return f"chose {move!r}, which is not legal"


def _prepare(spec: str) -> Callable[[tuple[_Place, View]], int | str]:
    make = load_bot_class(spec)

    @lru_cache(_BOTS_KEPT)
    def bot_in(place: _Place) -> _Seat:
        return _Seat(make())

    def answer(question: tuple[_Place, View]) -> int | str:
        """The place of its move among the legal ones, or what went wrong."""
        place, view = question
        try:
            return bot_in(place).answer(view)
        except Exception as error:
            return f"raised an error:\n{own_traceback(error)}"

    return answer


class Programs:
    def __init__(self, specs: Mapping[str, str]) -> None:
        """`specs` has where each bot is found, by its name."""
        self._specs = specs
        self._workers = {spec: WorkerProcess(partial(_prepare, spec)) for spec in specs.values()}
        self._stopped = False

    async def choose(self, name: str, code: str, view: View) -> SeatMove | None:
        """None if it cannot answer, or this server was not given that bot."""
        try:
            worker = self._workers[self._specs[name]]
        except KeyError:
            return None
        try:
            answer = await worker.ask(((code, view.seat), view), TO_CHOOSE)
        except NoAnswerError as error:
            answer = str(error)
        if isinstance(answer, int):
            return view.legal[answer]
        if not self._stopped:  # Or it was cut short through no fault of its own.
            _log.error("At table %s a normal bot moves for %s, which %s", code, name, answer)
        return None

    def stop(self) -> None:
        self._stopped = True
        for worker in self._workers.values():
            worker.stop()
