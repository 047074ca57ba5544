"""A table that is open in a browser. It trusts its own page, and treats guests as a server does."""

from collections import deque
from random import Random

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.commands import (
    ArchiveRead,
    Command,
    Disconnected,
    Effects,
    Froze,
    HostingPage,
    OwnHello,
    ReadArchive,
    Received,
    Wake,
)
from flashdown.table.loop import TableLoop
from flashdown.table.opening import load_table
from flashdown.table.protocol.messages import Hello
from flashdown.table.protocol.reading import Ping, Pong, decode
from flashdown.table.protocol.updates import Goodbye, Refused, Update, encode
from flashdown.table.record.outline import outline_of
from flashdown.table.traffic.message_rate import MessageRateLimiter
from flashdown.worker.browser import Browser, decode_archive, split_entries
from flashdown.worker.guests import Guest, Guests


class BrowserTable(TableLoop):
    """The browser numbers the connections, and uses no number twice."""

    def __init__(self, code: str, record: str, browser: Browser, random: Random) -> None:
        stored = split_entries(record)
        self.shared = outline_of(stored).phones > 1  # Whether others play here, or have come to look.
        super().__init__(load_table(code, stored, random, browser.now(), held_up=self.shared), random)
        self._browser = browser
        self._own: int | None = None
        self._hosts = False
        self._shown = True
        self._guests = Guests(self._table.has_let_in)
        self._rate_limiter = MessageRateLimiter(self._table)
        self._reading: deque[ReadArchive] = deque()
        self._storing: Effects | None = None
        self._wake: int | None = None

    # What the browser calls

    def connect_own(self, connection: int, shown: bool, hosts: bool = False) -> None:
        """`hosts` is whether the browser has a link by which guests can come."""
        self._hosts = hosts
        self.show(shown)
        if self._own is not None:
            self.disconnect(self._own)
        self._own = connection

    def connect_guest(self, connection: int, peer: str) -> None:
        if not self.shared:
            self.shared = True
            self.show(self._shown)
        if (too_many := self._guests.add(connection, peer, self._now())) is not None:
            self.disconnect(too_many)

    def disconnect(self, connection: int) -> None:
        self._browser.close(connection)
        if connection == self._own:
            self._own = None
        elif not self._guests.by_id.pop(connection, None):
            return
        self._submit(Disconnected(connection))

    def show(self, shown: bool) -> None:
        """Whether the browser's own page is in view."""
        self._shown = shown
        if self.shared:
            self._submit(HostingPage(shown))

    def receive(self, connection: int, text: str) -> None:
        try:
            if guest := self._guests.by_id.get(connection):
                self._receive_from_guest(guest, text)
            elif connection == self._own:
                self._receive_own(connection, text)
        except IllegalMoveError as error:
            self._send(connection, Refused(error.refusal))

    def archive_read(self, archive: str) -> None:
        self._submit(ArchiveRead(self._reading.popleft(), decode_archive(archive)))

    def stored(self) -> None:
        effects, self._storing = self._storing, None
        self._work(effects)

    def tick(self, gap: int) -> None:
        """At each wake-up and message, and in between. `gap` is the wall clock's time since the last."""
        if gap > timing.FROZEN_AFTER:
            self._thaw(gap)
        if self._own is not None:
            self._ping(self._own)  # Or the page would be taken for silent.
        now = self._now()
        for guest in list(self._guests.by_id.values()):
            if now >= guest.monitor.silent_at:
                self.disconnect(guest.id)
            elif now >= guest.beat_at:
                guest.beat_at = now + timing.PING_EVERY - (now - guest.beat_at) % timing.PING_EVERY
                self._send(guest.id, guest.monitor.beat(now))
        if self._wake is not None and self._wake <= now:
            self._wake = None  # Or each tick would queue another while a write is slow.
            self._submit(Wake())

    def _receive_own(self, connection: int, text: str) -> None:
        if isinstance(message := decode(text), Hello):
            self._submit(OwnHello(connection, message, self._hosts))
        elif not isinstance(message, Pong):
            self._submit(Received(connection, message))

    # Guests

    def _receive_from_guest(self, guest: Guest, text: str) -> None:
        now = self._now()
        guest.monitor.hear(now)
        if guest.monitor.flooding or self._fills_queue(guest.id):
            self._send(guest.id, Refused(Refusal("too_many_messages")))
            self.disconnect(guest.id)
        elif isinstance(message := decode(text), Pong):
            if (round_trip := guest.monitor.round_trip(message)) is not None:
                self._measure(guest.id, round_trip)
        elif self._rate_limiter.allow(guest, message, now):
            self._submit(Received(guest.id, message))  # With no owner's key, so no host's link works here.
        else:
            raise IllegalMoveError(Refusal("too_often"))

    def _thaw(self, gap: int) -> None:
        self._submit(Froze(gap, held_up=self.shared))
        for guest in list(self._guests.by_id.values()):
            if gap >= timing.SILENCE:  # Its page has given this connection up, so it must be waited for.
                self.disconnect(guest.id)
            else:  # The silence was ours, and so is the delay of any answer.
                guest.monitor.last_heard = min(guest.monitor.last_heard + gap, self._now())
                guest.monitor.unanswered.clear()

    def _measure(self, connection: int, round_trip: int) -> None:
        if self._table.measure(connection, round_trip, self._now()):
            self._submit(Wake())

    # The loop's I/O

    def _now(self) -> int:
        return self._browser.now()

    def _handle(self, command: Command, read_at: int) -> Effects:
        effects = super()._handle(command, read_at)
        if type(command) is Received and (guest := self._guests.by_id.get(command.connection)):
            self._rate_limiter.refund_if_refused(guest, command, effects)
        return effects

    def _store(self, effects: Effects, read_at: int) -> bool:
        self._storing = effects
        self._browser.store(b"\n".join(effects.store).decode(), effects.rewrite)
        return False

    def _read_archive(self, wanted: ReadArchive) -> None:
        self._reading.append(wanted)
        self._browser.read_archive(wanted.first, wanted.last)

    def _send(self, connection: int, update: Update | Ping) -> None:
        is_guest = connection in self._guests.by_id
        if connection == self._own and update == Goodbye("replaced"):
            # A guest has its seat. "Replaced" would say that the table has gone too, and end the hosting.
            update = Goodbye("moved")
        if is_guest or connection == self._own:
            self._browser.send(connection, encode(update).decode())
        if is_guest and type(update) is Goodbye:
            self.disconnect(connection)

    def _ping(self, connection: int) -> None:
        if guest := self._guests.by_id.get(connection):
            self._send(connection, guest.monitor.ping(self._now()))
        elif connection == self._own:
            self._measure(connection, 0)

    def _set_alarm(self, wake: int | None) -> None:
        self._wake = wake
        self._browser.wake(wake)
