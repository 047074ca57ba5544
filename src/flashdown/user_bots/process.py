"""A command's end of a bot's process. Whatever the bot does, a question comes back in time."""

import os
import pickle
import signal
import subprocess
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import count
from math import inf
from threading import Event, Thread
from time import perf_counter
from typing import Final, Self

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from flashdown.rules.formats.text_input import printable
from flashdown.rules.moves import SeatMove
from flashdown.rules.view import View
from flashdown.user_bots import spawning
from flashdown.user_bots.faults import BotFault, BotInterrupted
from flashdown.user_bots.finding import BotSource
from flashdown.user_bots.messages import HISTORY, BusyWait, ClearMemo, Load, Make, Renew, Reply, Request
from flashdown.user_bots.process_tree import ProcessTree

MOST_INSTANCES: Final = 1000
_LONGEST_REPLY: Final = 200_000  # Bytes.
_MOVES_PER_MEMO: Final = 250
_POLLS_PER_CHILD_SCAN: Final = 5  # A scan reads the list of all processes.
# In seconds.
_POLL_EVERY: Final = 0.05
_TO_READ: Final = 0.25  # A reply that has long been waiting.
_TO_LOCATE: Final = 1
_TO_EXIT: Final = 2

_REPLIES: Final = msgspec.json.Decoder(int | Reply)


class BotLimits(Struct, frozen=True):
    """None is no limit."""

    to_move: float | None = None  # Seconds.
    to_load: float | None = None  # To be imported and made, and again for each further instance.
    megabytes: int | None = None  # With all that it has started.


class _Instance(Struct):
    slot: int
    history: Sequence[object] | None = None  # That of its last view.
    events_sent: int = 0


class BotProcess:
    """One bot's code, in a process of its own. All that goes wrong there raises BotFault.

    One thread at a time may ask it, and any may close or interrupt it. After an error in `choose` or an
    illegal move it can be asked again. After any other fault it has `ended`.
    """

    def __init__(
        self,
        source: BotSource,
        limits: BotLimits,
        luck: int = 0,
        *,
        prints: bool = False,
        keyboard: bool = False,
    ) -> None:
        """It returns at once, so that several bots load side by side.

        `luck` seeds the global generators. With `prints`, what the bot prints goes to standard error.
        With `keyboard` it has standard input, as `breakpoint()` needs.
        """
        self.manual, self.class_name, self.loaded = False, "", False
        self._limits = limits
        self._instances: OrderedDict[Hashable, _Instance] = OrderedDict()
        self._moves = count(1)
        self._deadline: float | None = None  # Only while a reply is awaited.
        self._ending, self._may_finish, self._interrupted = Event(), False, False
        self._fault: BotFault | None = None  # What ended it.
        (requests, to_bot), (from_bot, replies), (probes, to_probe) = os.pipe(), os.pipe(), os.pipe()
        self._requests, self._replies = os.fdopen(to_bot, "wb"), os.fdopen(from_bot, "rb")
        self._probes = os.fdopen(to_probe, "wb", buffering=0)
        self._busy_wait = BusyWait(from_bot)
        # Its memo lasts, so a card, a move or the rules cost two bytes once they have been sent.
        self._pickler = pickle.Pickler(self._requests, pickle.HIGHEST_PROTOCOL)
        self._pickler.dump(Load(source.module, source.class_name, luck, limits.megabytes))
        self._requests.flush()
        try:
            self._process = spawning.start_bot(source, (requests, replies, probes), prints, keyboard)
        finally:
            for pipe in (requests, replies, probes):
                os.close(pipe)
        self._started = perf_counter()
        spawning.pass_on_ctrl_c(self.interrupt)
        self._watchdog = Thread(target=self._watch, args=(ProcessTree(self._process.pid),), daemon=True)
        self._watchdog.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def ended(self) -> bool:
        return self._ending.is_set()

    def wait_until_loaded(self) -> None:
        """Sets `manual` and `class_name`. The other methods call it if need be."""
        if not self.loaded:
            reply = self._prepare(None, self._started)
            self.manual, self.class_name, self.loaded = reply.manual, printable(reply.class_name), True

    def choose(self, view: View, instance: Hashable = 0) -> SeatMove:
        """One of `view.legal`. Each `instance` has its own object of the bot's class.

        A round's views must share one growing history, as the engine's do, for the bot's to share one.
        """
        own = self._instances.get(instance) or self._make(instance)
        self._instances.move_to_end(instance)
        starts_round = view.history is not own.history
        if starts_round:
            own.history, own.events_sent = view.history, 0
        news = view.history[own.events_sent :]
        own.events_sent += len(news)
        request = [*astuple(view), own.slot, starts_round]
        request[HISTORY] = news
        answer = self._ask(request, perf_counter(), self._limits.to_move)
        if isinstance(answer, int) and 0 <= answer < len(view.legal):
            return view.legal[answer]
        if isinstance(answer, Reply) and answer.cause:
            raise BotFault(answer.cause, answer.summary)
        raise self._end_with(BotFault("wrote to the command's pipe"))

    def renew(self, luck: int) -> None:
        """Drops the instances, and seeds the global generators again."""
        self.wait_until_loaded()
        self._instances.clear()
        self._prepare(Renew(luck), perf_counter())

    def interrupt(self) -> None:
        """As Ctrl-C does in the main thread: the question in hand, or the next, raises BotInterrupted."""
        self._interrupted = True

    def close(self) -> None:
        """A bot that is not being asked has a moment to close its files."""
        self._may_finish = self.loaded and self._deadline is None
        self._end_with(BotFault("was stopped"))

    def _make(self, key: Hashable) -> _Instance:
        self.wait_until_loaded()
        slot = len(self._instances)
        if slot == MOST_INSTANCES:
            slot = self._instances.popitem(last=False)[1].slot
        self._prepare(Make(slot), perf_counter())
        self._instances[key] = _Instance(slot)
        return self._instances[key]

    def _prepare(self, request: Make | Renew | None, began: float) -> Reply:
        try:
            reply = self._ask(request, began, self._limits.to_load)
            if not isinstance(reply, Reply):
                raise BotFault("wrote to the command's pipe")
            if reply.cause:
                raise BotFault(reply.cause, reply.summary)
        except BotFault as fault:
            self._end_with(fault)
            raise BotFault(f"failed to load: {fault.cause}", f"failed to load: {fault.summary}") from None
        return reply

    def _ask(self, request: Request, began: float, limit: float | None) -> int | Reply:
        """It blocks in the caller's thread, which is quickest. The watchdog sees that the wait ends.

        With no request, it awaits the reply to `Load`.
        """
        if self._fault:
            raise self._fault.with_traceback(None)
        deadline = inf if limit is None else began + limit
        try:
            self._deadline = deadline = deadline if request else max(deadline, perf_counter() + _TO_READ)
            line = self._exchange(request)
        except KeyboardInterrupt:
            self.interrupt()
            line = self._exchange(None)
        finally:
            self._deadline = None
        try:
            answer: int | Reply | None = _REPLIES.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            answer = None
        if type(answer) is int and not self._interrupted and perf_counter() <= deadline:
            return answer
        where = f", here:\n{answer.stack}" if isinstance(answer, Reply) and answer.stack else ""
        if self._interrupted:
            doing = "choosing a move" if isinstance(request, list) else "being loaded"
            stop = BotInterrupted(f"was interrupted after {perf_counter() - began:.1f} s of {doing}{where}")
            self._end_with(BotFault("was stopped"))
            raise stop
        if perf_counter() > deadline:
            too_slow = f"took more than {limit:g} s"
            raise self._end_with(BotFault(too_slow + where, too_slow))
        if answer is None:
            raise self._end_with(BotFault("wrote to the command's pipe") if line else self._exit_fault())
        if isinstance(answer, Reply) and answer.out_of_memory:
            raise self._end_with(self._memory_fault())
        return answer

    def _exchange(self, request: Request) -> bytes:
        """Empty if the process has ended."""
        try:
            if request is not None:
                if next(self._moves) % _MOVES_PER_MEMO == 0:  # The memo keeps every view alive.
                    self._pickler.dump(ClearMemo())
                    self._pickler.clear_memo()
                self._pickler.dump(request)
                self._requests.flush()
            self._busy_wait.before_reading()
            return self._replies.readline(_LONGEST_REPLY)
        except (OSError, ValueError):  # The second is for a pipe that the watchdog has closed.
            return b""

    def _end_with(self, fault: BotFault) -> BotFault:
        """Returns the first of the faults that have ended it."""
        self._fault = self._fault or fault
        self._ending.set()
        self._watchdog.join()
        return self._fault

    def _exit_fault(self) -> BotFault:
        try:
            status = self._process.wait(_TO_EXIT)
        except subprocess.TimeoutExpired:
            return BotFault("closed the command's pipe")
        with suppress(ValueError):
            if status < 0:
                return BotFault(f"crashed with {signal.Signals(-status).name}")
        return BotFault(f"exited with status {status}")

    def _memory_fault(self) -> BotFault:
        megabytes = self._limits.megabytes
        return BotFault(f"used more than {megabytes:,} MB of memory" if megabytes else "ran out of memory")

    # The watchdog's thread. It watches between moves too, and only it ends the process.

    def _watch(self, tree: ProcessTree) -> None:
        try:
            self._wait_for_the_end(tree)
            if self._may_finish:
                tree.look_for_children()  # They could not be traced once it has gone.
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._requests.write(pickle.dumps(None))
                    self._requests.flush()
                    self._process.wait(_TO_EXIT)
        finally:
            tree.kill()
            self._process.wait()
            spawning.forget(self._process)
            for pipe in (self._requests, self._replies, self._probes):
                with suppress(OSError):
                    pipe.close()

    def _wait_for_the_end(self, tree: ProcessTree) -> None:
        memory, polls = (self._limits.megabytes or 0) << 20, count(1)
        while not self._ending.wait(_POLL_EVERY) and self._process.poll() is None:
            now, deadline = perf_counter(), self._deadline
            if deadline is not None and (self._interrupted or now > deadline):
                self._ask_where()
                return
            scan = next(polls) % _POLLS_PER_CHILD_SCAN == 0 and bool(memory or deadline)
            if scan:
                tree.look_for_children()
            if memory and tree.exceeds(memory, thorough=scan):
                self._fault = self._fault or self._memory_fault()
                return

    def _ask_where(self) -> None:
        """The answer ends the caller's wait. It is asked again, since Ctrl-C can make the caller drop one."""
        until = perf_counter() + _TO_LOCATE
        with suppress(OSError):
            while self._probes.write(b"?") and not self._ending.wait(_POLL_EVERY) and perf_counter() < until:
                pass
