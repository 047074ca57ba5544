"""The program that runs in a bot's process. Its arguments are the pipes to and from its command."""

import os
import pickle
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread, main_thread
from typing import BinaryIO, Final

import msgspec

from flashdown.bots.players import Bot
from flashdown.rules.events import Event
from flashdown.rules.play.choices import read_choice
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.view import View
from flashdown.user_bots.faults import BotFault, fault_of, own_stack, plain_cause
from flashdown.user_bots.loading import load_bot, seed_generators
from flashdown.user_bots.messages import (
    FILE_VARIABLE,
    HISTORY,
    BusyWait,
    Choose,
    ClearMemo,
    Load,
    Make,
    Renew,
    Reply,
    Request,
)

_PR_SET_CHILD_SUBREAPER: Final = 36
_FOR_THE_SWEEPER: Final = 5  # Seconds.

if sys.platform == "win32":
    import msvcrt

    import psutil

    def _take_pipe(handle: int) -> int:
        os.set_handle_inheritable(handle, False)
        return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)

    def _has_exceeded(limit: int) -> bool:
        return int(psutil.Process().memory_info().peak_wset) > limit

else:
    import resource

    def _take_pipe(handle: int) -> int:
        """A fork must not hold it open, or the command would not hear that this process has died."""
        os.set_inheritable(handle, False)
        os.register_at_fork(after_in_child=lambda: os.dup2(os.open(os.devnull, os.O_RDWR), handle))
        return handle

    def _has_exceeded(limit: int) -> bool:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        if peak > limit and sys.platform == "linux":  # There that figure starts from the command's own peak.
            peak = int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024
        return peak > limit


class _Instances:
    """The objects of the bot's class, each with the history of the round that it is playing."""

    def __init__(self) -> None:
        self._bots: dict[int, Bot] = {}
        self._histories: dict[int, list[Event]] = {}
        self._unused: list[Bot] = []

    def answer(self, request: Load | Make | Renew | Choose) -> int | Reply:
        if isinstance(request, list):
            return self._choose(request)
        if isinstance(request, Load):
            first = load_bot(request)
            self._class, self._unused = type(first), [first]
            return Reply(class_name=self._class.__name__, manual=bool(getattr(first, "manual", False)))
        if isinstance(request, Make):
            self._bots[request.slot] = self._unused.pop() if self._unused else self._class()
        else:
            self._bots, self._histories, self._unused = {}, {}, []
            seed_generators(request.luck)
        return Reply()

    def _choose(self, fields: Choose) -> int | Reply:
        starts_round, slot = fields.pop(), fields.pop()
        if starts_round:
            self._histories[slot] = []
        history = self._histories[slot]
        history += fields[HISTORY]
        fields[HISTORY] = history
        view = View(*fields)
        legal = view.legal
        move: object = self._bots[slot].choose(view)
        for place, each in enumerate(legal):
            if each is move:  # Nearly always, and much quicker than comparing.
                return place
        try:
            return legal.index(read_choice(move, legal, view))
        except IllegalMoveError as error:
            return Reply(cause=f"made an illegal move: {error}", summary=f"returned {error.summary}")


def main() -> None:
    requests, replies, probes = (_take_pipe(int(handle)) for handle in sys.argv[1:])
    sys.stdout = sys.stderr  # Both lead to the same place, and this one is not held back in a buffer.
    _keep_tidy()
    # They are never closed, since a thread may be using them as Python exits.
    reader, writer = os.fdopen(requests, "rb", closefd=False), os.fdopen(replies, "wb", closefd=False)
    Thread(target=_say_where, args=(probes, writer), daemon=True).start()
    try:
        _serve(reader, writer)
    except (EOFError, OSError, pickle.UnpicklingError):
        # The command has been killed. The sweeper can trace this process's children only while it lives.
        time.sleep(_FOR_THE_SWEEPER)
        os._exit(1)


def _serve(reader: BinaryIO, writer: BinaryIO) -> None:
    folder = Path(file).parent if (file := os.environ[FILE_VARIABLE]) else Path.cwd()
    unpickler, instances, busy_wait = pickle.Unpickler(reader), _Instances(), BusyWait(reader.fileno())
    request: Request | Load = unpickler.load()
    assert isinstance(request, Load)
    limit = (request.megabytes or 0) << 20
    while request is not None:
        if isinstance(request, ClearMemo):
            unpickler = pickle.Unpickler(reader)
        else:
            try:
                answer = instances.answer(request)
            except MemoryError:
                answer = Reply(out_of_memory=True)
            except BaseException as error:
                fault = error if isinstance(error, BotFault) else fault_of(error, folder)
                answer = Reply(cause=fault.cause, summary=fault.summary)
            # The command watches memory too, but only this check finds the same move at every run.
            _send(writer, Reply(out_of_memory=True) if limit and _has_exceeded(limit) else answer)
            busy_wait.before_reading()
        request = unpickler.load()


def _send(writer: BinaryIO, answer: int | Reply) -> None:
    writer.write(b"%d\n" % answer if isinstance(answer, int) else msgspec.json.encode(answer) + b"\n")
    writer.flush()


def _say_where(probes: int, writer: BinaryIO) -> None:
    """A byte on that pipe asks where the bot is. The process is ended soon after."""
    with suppress(OSError):
        while os.read(probes, 1):
            stack = own_stack(sys._current_frames()[main_thread().ident or 0])
            _send(writer, Reply(stack=plain_cause(stack)))


def _keep_tidy() -> None:
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash would leave a large file each time.
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            # Orphans come back to this process, where they can be found.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


if __name__ == "__main__":
    main()
