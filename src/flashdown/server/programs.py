"""Runs users' bots in a worker process, so that a slow or broken one holds up no table."""

import asyncio
import logging
import sys
from collections.abc import Mapping
from functools import lru_cache
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Final

from msgspec.structs import replace

from flashdown.bots.players import Bot
from flashdown.bots.seated import assisted
from flashdown.programs import load_bot_class, own_traceback, serve_parent
from flashdown.rules.events import Event
from flashdown.rules.moves import SeatMove
from flashdown.rules.notation import spell_move
from flashdown.rules.view import View

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_log: Final = logging.getLogger(__name__)

TO_LOAD: Final = 30  # Seconds.
TO_CHOOSE: Final = 2.0
_BOTS_KEPT: Final = 1000


class _Worker:
    """One for each class, and one question at a time."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._running: tuple[BaseProcess, Connection] | None = None
        self.turn = asyncio.Lock()

    def ask(self, seat: tuple[str, int | None], view: View) -> int | str:
        """The place of its move among the legal ones, or what went wrong. It blocks."""
        try:
            pipe = self._running[1] if self._running else self._start()
            pipe.send((seat, view))
            if pipe.poll(TO_CHOOSE):
                answer: int | str = pipe.recv()
                return answer
            cause = f"took more than {TO_CHOOSE:g} s"
        except (EOFError, OSError):
            cause = "ended its process"
        self.stop()
        return cause

    def _start(self) -> Connection:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self._spec, theirs), daemon=True)
        process.start()
        theirs.close()
        self._running = process, ours
        if not ours.poll(TO_LOAD):
            raise EOFError
        ours.recv()
        return ours

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()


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


def _work(spec: str, pipe: Connection) -> None:
    serve_parent()
    make = load_bot_class(spec)

    @lru_cache(_BOTS_KEPT)
    def bot_in(seat: tuple[str, int | None]) -> _Seat:
        return _Seat(make())

    pipe.send("loaded")
    while True:
        try:
            seat, view = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send(bot_in(seat).answer(view))
        except Exception as error:
            pipe.send(f"raised an error:\n{own_traceback(error)}")


class Programs:
    def __init__(self, specs: Mapping[str, str]) -> None:
        """`specs` has where each bot is found, by its name."""
        self._workers = {name: _Worker(spec) for name, spec in specs.items()}

    async def choose(self, name: str, code: str, view: View) -> SeatMove | None:
        """None if it cannot answer, or this server was not given that bot."""
        if not (worker := self._workers.get(name)):
            return None
        async with worker.turn:
            answer = await asyncio.to_thread(worker.ask, (code, view.seat), view)
        if isinstance(answer, int):
            return view.legal[answer]
        _log.error("At table %s a normal bot moves for %s, which %s", code, name, answer)
        return None

    def stop(self) -> None:
        for worker in self._workers.values():
            worker.stop()
