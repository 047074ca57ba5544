"""The program that runs in a bot's process: it loads the bot, and answers the referee."""

import os
import pickle
import reprlib
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Final

import msgspec
from msgspec.structs import replace

from flashdown.bots.players import Bot
from flashdown.lab.seeding import seed_generators
from flashdown.lab.tournament.loading import make_entrant
from flashdown.lab.tournament.messages import Load, Question, Reply
from flashdown.lab.tournament.untrusted import plain_cause
from flashdown.programs import ProgramError, own_traceback
from flashdown.rules.events import Event
from flashdown.rules.formats.notation import spell_move
from flashdown.rules.formats.text_input import printable
from flashdown.rules.moves import SeatMove

if sys.platform == "win32":
    import psutil

    def _peak_bytes() -> int:
        return int(psutil.Process().memory_info().peak_wset)

else:
    import resource

    def _peak_bytes() -> int:
        if sys.platform == "linux":  # Where `getrusage` would start from the referee's own peak.
            return int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


_LONGEST_MOVE: Final = 200
_PR_SET_CHILD_SUBREAPER: Final = 36
_FOR_THE_SWEEPER: Final = 5  # Seconds.


class _Player:
    def __init__(self, load: Load) -> None:
        seed_generators(load.luck)
        self.bot: Bot = make_entrant(load.entrant, load.luck)
        self._history: list[Event] = []

    def answer(self, question: Question) -> Reply:
        if question.starts_round:
            self._history = []
        self._history += question.view.history
        legal = question.view.legal
        move: object = self.bot.choose(replace(question.view, history=self._history))
        if isinstance(move, str):
            return Reply(move=printable(" ".join(move.split())[:_LONGEST_MOVE]))
        if isinstance(move, SeatMove) and move in legal:
            return Reply(move=spell_move(legal[legal.index(move)]))
        shown = repr(move) if isinstance(move, SeatMove) else reprlib.repr(move)
        choices = ", ".join(map(spell_move, legal))
        return _failure(f"made an illegal move: {shown}. The legal moves are: {choices}")


def main() -> None:
    questions, replies = _take_pipes()
    _keep_tidy()
    load: Load = pickle.load(questions)

    def send(reply: Reply) -> None:
        # The referee watches memory too, but only this check finds the same move at every run.
        if _peak_bytes() > load.megabytes << 20:
            reply = Reply(out_of_memory=True)
        replies.write(msgspec.json.encode(reply) + b"\n")
        replies.flush()

    try:
        player = _Player(load)
        send(Reply(manual=bool(getattr(player.bot, "manual", False))))
    except BaseException as error:
        send(_reply_to(error))
    while True:  # The referee ends the process. After a failure to load, it asks nothing first.
        question = pickle.load(questions)
        try:
            reply = player.answer(question)
        except BaseException as error:
            reply = _reply_to(error)
        send(reply)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """From here on, the bot and whatever it starts read nothing and print to nowhere."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)
    return pipes


def _keep_tidy() -> None:
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash would leave a large file at each forfeit.
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            # Orphans come back to this process, where the referee can find them.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _reply_to(error: BaseException) -> Reply:
    if isinstance(error, MemoryError):
        return Reply(out_of_memory=True)
    if isinstance(error, ProgramError):
        return _failure(str(error))
    if isinstance(error, SystemExit):
        return _failure(f"tried to exit:\n{own_traceback(error)}")
    return _failure(f"raised an error:\n{own_traceback(error)}")


def _failure(cause: str) -> Reply:
    return Reply(failure=plain_cause(cause))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main()
    # The referee has been killed. The sweeper can trace this process's children only while it lives.
    time.sleep(_FOR_THE_SWEEPER)
    os._exit(1)
