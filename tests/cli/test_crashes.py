"""A real server process is killed, or runs out of disk, while tables play as fast as they can."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from copy import copy
from itertools import count
from random import Random

import pytest
from aiohttp import ClientError, ClientSession

from tests.cli.serving import serving
from tests.scripted_player import ScriptedPlayer

pytestmark = pytest.mark.slow

TABLES = 4
# The real command, with the table's own waits taken out so that it is always busy.
HURRIED = (
    sys.executable,
    "-c",
    "from flashdown import cli;"
    "from flashdown.table.traffic import connection_monitor, message_rate;"
    "from flashdown.table import timing;"
    "timing.COUNT_IN = timing.LOT_DRAWN_IN = timing.RESULT_SHOWN = 0; timing.SILENCE = 600_000;"
    "connection_monitor.MOST_IN_A_SECOND = message_rate.MESSAGES_IN_TEN_MINUTES = 10**6; cli.main()",
)


class Hold:
    """Stops one table's players at a chosen moment, by keeping back what they would send."""

    def __init__(self, moment):
        self.reached = asyncio.Event()
        self._moment, self._kept = moment, {}

    def keeps(self, player, socket, answer):
        if self._moment and (self.reached.is_set() or self._moment(player)):
            self._kept[socket] = answer
            self.reached.set()
            return True
        return False

    async def release(self):
        self._moment = None
        for socket, answer in self._kept.items():
            await socket.send_json(answer)


class Player(ScriptedPlayer):
    def __init__(self, code, name):
        super().__init__(code, name)
        self.stalled = asyncio.Event()
        self.hold = None

    async def play_at(self, http, told):
        async with http.ws_connect(f"/api/tables/{self.code}/socket") as socket:
            await socket.send_json(self.hello)
            async for frame in socket:
                update = json.loads(frame.data)
                answer = self.take(update)
                if update["type"] == "stalled":
                    self.stalled.set()
                elif update["type"] == "state":
                    told(update)
                    answer = self._answer()
                    if answer and self.hold and self.hold.keeps(self, socket, answer):
                        continue
                if answer:
                    await socket.send_json(answer)

    def _answer(self):
        seats = self.room["seats"]
        if any(seat["presence"] != "here" for seat in seats) or len(seats) < 2:
            return None
        if self.room["stage"] != "round":
            return {"type": "start"} if seats[self.seat]["id"] == self.room["host"] else None
        return {"type": "resume"} if "pause" in self.play["timers"] else self.move


async def make_players(server, hand_size=7):
    players = []
    for edition in ("flash", "showdown") * (TABLES // 2):
        rules = {"edition": edition, "target": 10**6, "turn_seconds": 0, "hand_size": hand_size}
        settings = {"rules": rules, "races": "luck"}
        code = json.loads(server.fetch("api/tables", json.dumps({"settings": settings}).encode()))["code"]
        players += [Player(code, "Ann"), Player(code, "Bob")]
    return players


@asynccontextmanager
async def playing(server, players, told):
    """Ends once the server has closed every socket, so each player has read all that it was sent."""
    async with ClientSession(server.url) as http:
        games = asyncio.gather(*(player.play_at(http, told) for player in players), return_exceptions=True)
        yield games
        for result in await games:
            if isinstance(result, Exception) and not isinstance(result, ClientError | ConnectionError):
                raise result


def kill_after(server, players, random):
    """Once everyone has a seat: some updates later, and then somewhere in the span of a commit."""
    told, states, delay = count(), random.randint(1, 300), random.uniform(0, 0.015)

    def note(_):
        if all(each.token for each in players) and next(told) == states:
            asyncio.get_running_loop().call_later(delay, server.process.kill)

    return note


@pytest.mark.parametrize("kills", [5, pytest.param(100, marks=pytest.mark.everywhere)])
async def test_no_move_that_was_told_is_lost_to_a_kill(tmp_path, kills):
    """A round's length is luck, so the kills go on until every table has had a result to lose."""
    random, players = Random(1), None
    for killed in range(1, kills + 100):
        scored_before = players and all(player.rounds_scored for player in players)
        with serving(tmp_path, program=HURRIED) as server:
            players = players or await make_players(server, hand_size=3)
            async with playing(server, players, kill_after(server, players, random)):
                pass
        if killed >= kills and scored_before and all(player.checked > kills / 2 for player in players):
            return
    pytest.fail("A table never finished a round, or was seldom told its round again.")


def has_a_move_in_mid_round(player):
    return bool(player.move) and player.heard > 4  # Nobody is near going out.


def is_between_rounds(player):
    return player.room["stage"] == "sheet"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
@pytest.mark.parametrize("moment", [has_a_move_in_mid_round, is_between_rounds])
async def test_a_full_disk_pauses_play_until_there_is_room(tmp_path, moment):
    import resource

    with serving(tmp_path, program=HURRIED, FLASHDOWN_LOG_LEVEL="warning") as server:
        players = await make_players(server, hand_size=3 if moment is is_between_rounds else 7)
        tables = {player.code: Hold(moment) for player in players}
        for player in players:
            player.hold = tables[player.code]
        _, no_limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        async with playing(server, players, lambda _: None):
            await asyncio.gather(*(hold.reached.wait() for hold in tables.values()))
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, no_limit))
            await asyncio.gather(*(hold.release() for hold in tables.values()))
            await asyncio.gather(*(player.stalled.wait() for player in players))
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
        assert all(moment is not is_between_rounds or is_between_rounds(player) for player in players)
        before = [player.heard for player in players]

        def stop_once_all_have_moved(_):
            if all(each.heard > was for each, was in zip(players, before, strict=True)):
                before[0] = 10**9  # Once is enough: a second signal would cut the stop short.
                server.process.terminate()

        async with playing(server, players, stop_once_all_have_moved):
            pass
        assert server.process.wait() == 0
    if (
        moment is is_between_rounds
    ):  # The deal that could not be stored never happened, and the result stands.
        assert all(list(player.told)[:2] == [1, 2] and player.rounds_scored for player in players)
    else:
        assert all(player.checked for player in players)


def flashdown(*arguments):
    subprocess.run([sys.executable, "-m", "flashdown", *arguments], check=True)


async def test_a_backup_of_a_busy_server_opens_with_what_was_told_before_it(tmp_path):
    with serving(tmp_path, program=HURRIED) as server:
        players, told, earlier = await make_players(server), count(), []

        def back_up_in_play(_):
            if all(each.token for each in players) and next(told) == 300:
                earlier.extend(map(copy, players))
                flashdown("backup", tmp_path / "copy", "--data", tmp_path / "data")
                server.process.kill()

        async with playing(server, players, back_up_in_play):
            pass
    flashdown("restore", tmp_path / "copy", "--data", tmp_path / "restored/data")
    with serving(tmp_path / "restored", program=HURRIED) as server:
        async with playing(server, earlier, kill_after(server, earlier, Random(0))):
            pass
    assert sum(player.checked for player in earlier) >= len(earlier) - 2  # One table may have dealt again.


def test_a_second_server_on_one_folder_is_refused(tmp_path):
    with (
        serving(tmp_path),
        pytest.raises(AssertionError, match="another Flashdown server is using"),
        serving(tmp_path),
    ):
        pass
