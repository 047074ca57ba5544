"""The races' scripted players: two to a table, who know only what their sockets bring."""

import asyncio
import time

import msgspec

from flashdown.table.protocol.messages import WIRE_VERSION

LEAST_MARGIN = 10  # Milliseconds. Closer races are not counted.
_THINKING = 0.15  # Seconds.


class Player:
    def __init__(self, table, seat, socket):
        self.table, self.seat, self.socket = table, seat, socket
        self.seated = asyncio.Event()
        self._answered = None
        self._tasks = set()
        self._start(self._read())

    def _start(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def stop(self):
        for task in self._tasks:
            task.cancel()

    async def send(self, kind, after=0, **fields):
        if after:
            await asyncio.sleep(after)
        await self.socket.send_json({"type": kind, **fields})

    async def _read(self):
        async for frame in self.socket:
            update = msgspec.json.decode(frame.data)
            if update["type"] == "ping":
                await self.send("pong", number=update["number"])
            elif update["type"] == "cue":
                self._start(self._react(update, time.perf_counter()))
            elif update["type"] == "state":
                self.seated.set()
                if play := update.get("scene", {}).get("play"):
                    self.table.saw(self.seat, play, update["events"])
                    self._answer(play, update["now"])
        self.table.tally["dropped"] += 1

    async def _react(self, cue, shown):
        await asyncio.sleep(self.table.intended_time(self.seat, cue["turn"]) / 1000)
        self.table.true_times[self.seat] = took = (time.perf_counter() - shown) * 1000
        await self.send("hit", turn=cue["turn"], token=cue["token"], claimed=round(took))

    def _answer(self, play, now):
        turn, race = play["turn"], play["timers"].get("race")
        legal = [action for action in play["legal"] if not action.startswith("catch")]
        question = (turn, play["phase"], legal, race and race["stage"])
        if question == self._answered:
            return
        self._answered = question
        if play["phase"] == "over" and self.seat == 0:
            self._start(self.send("start"))
        elif race and race["stage"] == "staked" and self.seat == 0:
            self._start(self.send("timer", turn=turn))
        elif legal:
            # A call first, and then a card that starts a duel.
            action = max(legal, key=lambda each: (each == "uno", "x" in each or "showdown" in each))
            delay = self.table.delay(self.seat, action, play["timers"].get("clock"), now)
            self._start(self.send("act", delay, action=action, turn=turn))


class DuelTable:
    """Showdown. Seat 0 has the near link, and seat 1 the far one."""

    def __init__(self, tally, random):
        self.tally, self.random = tally, random
        self.rules = {"edition": "showdown"}
        self.players, self.true_times = [], {}
        self._intended, self._first_to_arrive = {}, None

    @property
    def request(self):
        return {"settings": {"rules": self.rules | {"target": 10**9}}}

    async def sit_down(self, http, urls):
        answer = await http.post(f"{urls[0]}/api/tables", json=self.request, raise_for_status=True)
        made = await answer.json()
        for url in urls:
            await self.seat(await http.ws_connect(f"{url}/api/tables/{made['code']}/socket"))
        await self.start()

    async def seat(self, socket):
        self.players.append(player := Player(self, len(self.players), socket))
        await player.send("hello", version=WIRE_VERSION)
        await player.send("join", name=f"Player {player.seat}")
        await player.seated.wait()

    async def start(self):
        await self.players[0].send("start")

    def stop(self):
        for player in self.players:
            player.stop()

    def intended_time(self, seat, turn):
        """Every race is close, and either player is as likely to be the faster."""
        if turn not in self._intended:
            faster = self.random.uniform(200, 400)
            times = [faster, faster + self.random.uniform(LEAST_MARGIN, 100)]
            self._intended[turn] = self.random.sample(times, 2)
        return self._intended[turn][seat]

    def delay(self, seat, action, clock, now):
        return _THINKING

    def saw(self, seat, play, events):
        if seat != 0:
            return
        race = play["timers"].get("race")
        if race and len(race["pressed"]) == 1:
            self._first_to_arrive = race["pressed"][0]
        for event in events:
            if event["type"] == "raced":
                self._count(winner=1 - event["seat"])
                self.true_times, self._first_to_arrive = {}, None

    def _count(self, winner):
        times = self.true_times
        if len(times) < 2:
            self.tally["unpressed"] += 1
        elif abs(times[0] - times[1]) >= LEAST_MARGIN:
            faster = min(times, key=times.get)
            self.tally.update(
                races=1, fair=int(winner == faster), by_arrival=int(self._first_to_arrive == faster)
            )


class ClockTable(DuelTable):
    """Flash. The far player ends each turn when their own screen shows `spare` milliseconds."""

    def __init__(self, tally, random, spare):
        super().__init__(tally, random)
        self.rules = {"edition": "flash", "turn_seconds": 3}
        self._spare = spare
        self._pressing = False

    def delay(self, seat, action, clock, now):
        if seat == 0 or action != "press" or not clock or "ends" not in clock:
            return _THINKING
        self._pressing = True
        return (clock["ends"] - now - self._spare) / 1000

    def saw(self, seat, play, events):
        if seat != 1:
            return
        timed_out = any(event.get("cause") == "timeout" and event["seat"] == 1 for event in events)
        if timed_out or (self._pressing and any(event["type"] == "picked" for event in events)):
            self.tally.update(turns=1, timeouts=int(timed_out))
            self._pressing = False
