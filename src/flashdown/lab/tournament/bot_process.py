"""The referee's end of a bot's process. Whatever the bot does, a question comes back in time."""

import pickle
import signal
import subprocess
import time
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from flashdown.lab.tournament.entrants import Entrant
from flashdown.lab.tournament.launcher import Launcher
from flashdown.lab.tournament.messages import LONGEST_REPLY, Load, Question, Reply
from flashdown.lab.tournament.process_tree import ProcessTree
from flashdown.lab.tournament.untrusted import plain_cause
from flashdown.rules.view import View

_POLL_EVERY: Final = 0.05  # Seconds between checks of its memory.
_POLLS_PER_CHILD_SCAN: Final = 5  # A scan reads the list of all processes.
_LONGEST_WAIT: Final = 1_000_000  # Seconds. A lock refuses much more.
_TO_EXIT: Final = 1  # Seconds, from closing its pipe.
_REPLIES: Final = msgspec.json.Decoder(Reply)


class BotLimits(Struct, frozen=True):
    to_move: float  # Seconds.
    to_load: float
    megabytes: int = 1024


class ForfeitError(Exception):
    """Its text says what the bot did, and is safe to print."""


class StoppedError(Exception):
    """The whole contest is being stopped."""


class BotProcess:
    def __init__(self, launcher: Launcher, entrant: Entrant, luck: int, limits: BotLimits) -> None:
        """It returns at once, so that a table's bots load side by side."""
        self.manual, self.loaded = False, False
        self._launcher, self._limits = launcher, limits
        self._events_sent: int | None = None
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes | Exception] = SimpleQueue()
        self._ending = Event()
        self._process = launcher.start_bot()
        self._load_by = time.monotonic() + limits.to_load
        self._questions.put(pickle.dumps(Load(entrant, luck, limits.megabytes)))
        self._watcher = Thread(target=self._watch, args=(ProcessTree(self._process.pid),), daemon=True)
        self._watcher.start()
        Thread(target=self._carry, daemon=True).start()

    @property
    def ended(self) -> bool:
        return self._ending.is_set()

    def wait_until_loaded(self) -> None:
        try:
            self.manual = self._reply(self._load_by - time.monotonic(), self._limits.to_load).manual
        except ForfeitError as error:
            self.end()
            raise ForfeitError(f"failed to load: {error}") from None
        self.loaded = True

    def start_round(self) -> None:
        self._events_sent = None

    def choose(self, view: View) -> str:
        """Its move in the notation, which may be illegal."""
        sent, self._events_sent = self._events_sent, len(view.history)
        question = Question(replace(view, history=view.history[sent or 0 :]), starts_round=sent is None)
        self._questions.put(pickle.dumps(question))
        return self._reply(self._limits.to_move, self._limits.to_move).move

    def end(self) -> None:
        self._ending.set()
        self._watcher.join()

    def _reply(self, wait: float, limit: float) -> Reply:
        """Only an error or an illegal move leaves the process fit for another round."""
        try:
            line = self._replies.get(timeout=min(max(wait, 0), _LONGEST_WAIT))
            if isinstance(line, Exception):
                raise line
            if not line:
                raise self._exit_error()
            reply = _REPLIES.decode(line)
            if reply.out_of_memory:
                raise self._memory_error()
        except Empty:
            self.end()
            raise ForfeitError(f"took more than {limit:g} s") from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self.end()
            raise ForfeitError("wrote to the referee's pipe") from None
        except ForfeitError:
            self.end()
            raise
        if reply.failure:
            raise ForfeitError(plain_cause(reply.failure))
        return reply

    def _exit_error(self) -> ForfeitError:
        try:
            status = self._process.wait(_TO_EXIT)
        except subprocess.TimeoutExpired:
            return ForfeitError("closed the referee's pipe")
        with suppress(ValueError):
            if status < 0:
                return ForfeitError(f"crashed with {signal.Signals(-status).name}")
        return ForfeitError(f"exited with status {status}")

    def _memory_error(self) -> ForfeitError:
        return ForfeitError(f"used more than {self._limits.megabytes:,} MB of memory")

    def _carry(self) -> None:
        """A pipe can block either way, and on Windows it has no timeout, so this thread does the waiting."""
        to_bot, from_bot = self._process.stdin, self._process.stdout
        assert to_bot is not None
        assert from_bot is not None
        with suppress(OSError), to_bot, from_bot:
            while question := self._questions.get():
                to_bot.write(question)
                to_bot.flush()
                self._replies.put(from_bot.readline(LONGEST_REPLY))
        self._replies.put(b"")

    def _watch(self, tree: ProcessTree) -> None:
        """It watches between the bot's moves too. Only this thread ends the process."""
        try:
            if trouble := self._wait_for_trouble(tree):
                self._replies.put(trouble)
        finally:
            tree.kill()
            self._process.wait()
            self._launcher.forget(self._process)
            self._questions.put(None)

    def _wait_for_trouble(self, tree: ProcessTree) -> Exception | None:
        polls = count(1)
        while not self._ending.wait(_POLL_EVERY):
            if self._launcher.stopping.is_set():
                return StoppedError()
            if self._process.poll() is not None:  # A child of its own may be holding the pipe open.
                return self._exit_error()
            if next(polls) % _POLLS_PER_CHILD_SCAN == 0:
                tree.look_for_children()
            if tree.resident_bytes() > self._limits.megabytes << 20:
                return self._memory_error()
        return None
