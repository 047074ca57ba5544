"""A table on a simulated clock, and pages that know only what they were sent."""

from collections import deque
from itertools import count
from random import Random

from msgspec.structs import replace

from flashdown.bots.levels import LEVELS
from flashdown.rules.formats.position import BIGGEST_SHOT, Position
from flashdown.rules.options import Rules
from flashdown.table.commands import Disconnected, HostLinkHello, Received, Wake
from flashdown.table.opening import load_table, open_table
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.messages import (
    WIRE_VERSION,
    Act,
    Hello,
    Hit,
    Join,
    LetIn,
    NewTable,
    Resume,
    Timer,
)
from flashdown.table.protocol.patches import room_after
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import (
    Cue,
    Goodbye,
    Greeting,
    JoinPending,
    Refused,
    State,
    UnitScene,
    UnitState,
    Welcome,
)
from flashdown.table.record.entries import (
    RECORD_VERSION,
    Configured,
    Dealt,
    Opened,
    Seated,
    StoredSeat,
    encode_entry,
)
from flashdown.table.record.host_link import host_secret
from flashdown.table.record.outline import outline_of
from flashdown.table.simulated import SimulatedTable

CODE = "CDFHJ"
OWNER_KEY = "the owner's key"
ALLOWANCE = 150  # Of a page with no lag.
_PILE = " ".join(["y8"] * 60)  # Fits on none of the red cards that the tests play.
_MOST_WAKES_IN_A_SECOND = 30


class Dice(Random):
    """Seeded chance, but the unit's next picks and the launcher's next shots can be set."""

    def __init__(self, seed):
        super().__init__(seed)
        self.picks, self.shots = deque(), deque()

    def choice(self, options):
        return self.picks.popleft() if self.picks else super().choice(options)

    def choices(self, options, weights=None, **how):
        rolls = self.shots and weights and len(options) == BIGGEST_SHOT + 1
        return [self.shots.popleft()] if rolls else super().choices(options, weights, **how)


class Page:
    def __init__(self, table, connection, token):
        self.table, self.connection, self.token = table, connection, token
        self.lag = 0  # Its round trip. A page with None answers no ping.
        self.open = True
        self.updates, self.events = [], []
        self.room = self.scene = self.cue = self.farewell = None

    def take(self, update):
        self.updates.append(update)
        match update:
            case State():
                assert update.first_event in (0, len(self.events))
                self.events[update.first_event :] = update.events
                self.room, self.scene = room_after(self.room, update), update.scene or self.scene
            case UnitState():
                self.scene = update.scene
            case Greeting() | JoinPending():
                self.room = self.scene = None
            case Welcome():
                self.token = update.token
            case Cue():
                self.cue = update
            case Goodbye():
                self.farewell, self.open = update.reason, False

    @property
    def play(self):
        return self.scene if isinstance(self.scene, UnitScene) else self.scene.play

    @property
    def timers(self):
        return self.play.timers

    @property
    def id(self):
        return self.scene.you

    @property
    def names(self):
        return [seat.name for seat in self.room.seats]

    @property
    def presence(self):
        return [seat.presence for seat in self.room.seats]

    @property
    def clock_left(self):
        clock = self.timers.clock
        return clock.left if clock.ends is None else clock.ends - self.table.now

    def seen(self, kind):
        return [each for each in self.events + self.updates if isinstance(each, kind)]

    def send(self, message):
        """Returns the code of the refusal, if there is one."""
        before = len(self.updates)
        self.table.handle(Received(self.connection, message))
        return next((each.refusal.code for each in self.updates[before:] if isinstance(each, Refused)), None)

    def does(self, *steps):
        """Sends messages, or moves in the notation, none of which may be refused."""
        for step in steps:
            refusal = self.act(step) if isinstance(step, str) else self.send(step)
            assert refusal is None, f"{step} was refused: {refusal}"

    def act(self, action):
        return self.send(Act(action, self.play.turn))

    def start_timer(self):
        return self.send(Timer(self.play.turn))

    def hit(self, claimed):
        return self.send(Hit(self.cue.turn, self.cue.token, claimed))

    def jump(self):
        """Presses without having seen a cue."""
        return self.send(Hit(self.play.turn))

    def measure(self, *round_trips):
        self.lag = None
        for time in round_trips:
            self.table.measure(self.connection, time)

    def drop(self):
        self.open = False
        self.table.handle(Disconnected(self.connection))

    def reconnect(self, **how):
        return self.table.connect(self.token, **how)


class _OnDisk:
    """Lets time pass whenever the table stores something."""

    def __init__(self, table, harness):
        self._table, self._harness = table, harness
        self.measure = table.measure

    def handle(self, command, now):
        effects = self._table.handle(command, now)
        if effects.store:
            self._harness.now += self._harness.storage_time
        return effects


class Harness(SimulatedTable):
    def __init__(self, table, dice, now=0, record=(), archive=()):
        super().__init__(_OnDisk(table, self), dice, now)
        self.record += record
        self.archive.update(archive)
        self.dice = dice
        self.storage_time = 0
        self.pages = {}
        self._connections = count(1)
        self._wakes = deque(maxlen=_MOST_WAKES_IN_A_SECOND)
        self.handle(Wake())

    def handle(self, command):
        super().handle(command)
        for connection, updates in self.inbox.items():
            for update in updates:
                self.pages[connection].take(update)
        self.inbox.clear()

    def _handle(self, command, read_at):
        return super()._handle(command, self.now)  # Storage may have taken time since it was read.

    def _ping(self, connection):
        if self._answer_ping(connection):
            self._submit(Wake())

    def _answer_ping(self, connection):
        lag = self.pages[connection].lag
        return lag is not None and self._table.measure(connection, lag, self.now)

    def skip_to_wake(self):
        if self.wake is None:
            return False
        self._wakes.append(self.wake)
        if len(self._wakes) == self._wakes.maxlen:
            assert self.wake - self._wakes[0] >= 1000, "the table is in a busy loop"
        self.now = max(self.now, self.wake)
        self._beat()
        return super().skip_to_wake()

    def wait(self, time):
        super().wait(time)
        if self._beat():
            self.handle(Wake())

    def _beat(self):
        """The pings that a server would have sent meanwhile. Returns whether the table has a use for one."""
        return [page for page in self.pages.values() if page.open and self._answer_ping(page.connection)]

    def until(self, condition, within=60_000):
        """Lets time pass until the condition holds, and returns how much it took."""
        start = self.now
        while not condition():
            assert self.skip_to_wake(), "nothing more will happen"
            assert self.now - start <= within, "it did not happen in time"
        return self.now - start

    def until_cue(self, page):
        earlier = page.cue
        return self.until(lambda: page.cue is not earlier)

    def will_pick(self, *seats):
        self.dice.picks.extend(seats)

    def connect(
        self, token=None, screen=False, version=WIRE_VERSION, lag=0, returning=False, today=None, deleted=None
    ):
        page = Page(self, next(self._connections), token)
        self.pages[page.connection], page.lag = page, lag
        page.send(Hello(version, token, screen, returning, today, deleted=deleted))
        if lag is not None:
            self.measure(page.connection, lag)
        return page

    def join(self, name, let_in_by=None):
        page = self.connect()
        page.does(Join(name))
        if let_in_by:
            let_in_by.does(LetIn(let_in_by.room.join_requests[-1].id, True))
        return page

    @property
    def hosts_link(self):
        return host_secret(OWNER_KEY, CODE, outline_of(self.record).link_seed)

    def open_link(self, link, token=None, owner_key=OWNER_KEY, **hello):
        page = Page(self, next(self._connections), token)
        self.pages[page.connection] = page
        self.handle(HostLinkHello(page.connection, Hello(WIRE_VERSION, token, link=link, **hello), owner_key))
        return page

    def restarted(self):
        """The table that a new server makes of the record."""
        return load(self.record, self.dice, self.now, self.archive)


def settings(edition="flash", **options):
    rules = {name: options.pop(name) for name in Rules.__struct_fields__ if name in options}
    return Settings(Rules(edition, **rules), **options)


def load(record, dice=None, now=0, archive=()):
    dice = dice or Dice(1)
    return Harness(load_table(CODE, record, dice, now), dice, now, record, archive)


def opened(request, seed=1):
    """A new table, and its maker's token."""
    dice = Dice(seed)
    table, token = open_table(CODE, request, dice, 0)
    return Harness(table, dice), token


def lobby(*names, bots=(), seed=1, **options):
    """A new table and a page for each name. The first is the host."""
    table, token = opened(NewTable(settings(**options), names[0], tuple(bots)), seed)
    return table, table.connect(token), *map(table.join, names[1:])


def record_of(hands, draw=_PILE, top="r5", turn=0, scores=(), head_starts=(), mode="phones", **options):
    """A record that ends with a deal. `hands` has the cards of each name, and a level's name is a bot."""
    chosen, seats = settings(**options), []
    for number, name in enumerate(hands, 1):
        seat = StoredSeat(number, name, number)
        seats.append(
            replace(seat, level=name) if name in LEVELS else replace(seat, token_hash=hash_token(name))
        )
    position = Position(
        chosen.rules, tuple(hands.values()), draw, top, turn=turn, scores=scores, head_starts=head_starts
    )
    entries = [
        Opened(RECORD_VERSION, mode=mode),
        Configured(chosen),
        Seated(seats, 1, mode != "phones"),
        Dealt(0, position),
    ]
    return [encode_entry(entry) for entry in entries]


def playing(hands=None, seed=1, **options):
    """A round at a set position whose first turn has just begun, and a page for each person."""
    hands = hands or {"Ann": "r1 r2 r3 r4", "Bob": "r6 r7 r8 r9"}
    table = load(record_of(hands, **options), Dice(seed))
    pages = [table.connect(name) for name in hands if name not in LEVELS]
    pages[0].does(Resume())
    table.wait(3000)
    return table, *pages


def on_the_sheet(**options):
    """Ann has just gone out, for 13 points from Bob and 20 from Cy."""
    table, ann, *others = playing({"Ann": "r1", "Bob": "g6 g7", "Cy": "b-skip"}, **options)
    ann.does("play r1")
    return table, ann, *others


def in_a_duel(rival="Bob", **options):
    """Ann has just staked 2 cards against the next player."""
    table, ann, *others = playing({"Ann": "r5x2 r2 r3", rival: "r6 r7 r8"}, edition="showdown", **options)
    ann.does("play r5x2")
    return table, ann, *others


def race(table, times):
    """Runs the open race to its end. Each page presses after its own time."""
    table.until_cue(next(iter(times)))
    cued = table.now
    for page, time in sorted(times.items(), key=lambda pair: pair[1]):
        table.wait(cued + time - table.now)
        assert page.hit(time) is None
    table.until(lambda: page.timers.race is None)


def in_a_slap(**options):
    """Ann has just hit SLAP, against Bob and Cy."""
    table, ann, bob, cy = playing({"Ann": "r-slap r2 r3", "Bob": "r6 r7 r8", "Cy": "r1 r4 r9"}, **options)
    ann.does("play r-slap", "slap")
    return table, ann, bob, cy
