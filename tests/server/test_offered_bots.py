"""Users' bots at a live table."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from flashdown import Decline, Match, Rules, make_bot
from flashdown.rules.events import Called, Caught, Jumped, Played
from flashdown.server import offered_bots
from flashdown.server.offered_bots import OfferedBots
from flashdown.table.protocol.messages import SetBot
from flashdown.user_bots import live
from flashdown.user_bots.finding import find_bot
from tests.table.harness import playing

pytestmark = pytest.mark.slow

BOTS = """
import os, threading
from flashdown import spell

class Counts:
    asked = 0

    def choose(self, view):
        self.asked += 1
        return view.legal[self.asked - 1]

class Spells:
    history = None

    def choose(self, view):
        same, self.history = view.history is self.history, view.history
        return spell(view.legal[same]).upper()

class Raises:
    def choose(self, view):
        raise KeyError("oops")

class Cheats:
    def choose(self, view):
        return None

class Hangs:
    def choose(self, view):
        threading.Event().wait()

class Exits:
    def choose(self, view):
        os._exit(1)
"""


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    names = ("Counts", "Spells", "Raises", "Cheats", "Hangs", "Exits")
    running = OfferedBots({find_bot(f"{tmp_path / 'mine.py'}:{name}"): name for name in names})
    yield running
    running.stop()


@pytest.fixture
def view():
    match = Match(Rules("classic", hand_size=10), seed=2)
    assert len(match.legal_moves) > 1
    return match.view(match.asking)


def ask(bots, name, view, code="CCCCC"):
    return bots.choose(bots.find(name), code, view)


async def test_a_bot_has_a_process_only_while_it_is_in_use(bots, view, monkeypatch):
    await ask(bots, "Counts", view)
    started = {bot.name: bot._process for bot in bots._bots.values() if bot._process}
    assert list(started) == ["Counts"]
    monkeypatch.setattr(offered_bots, "IDLE_SECONDS", 0)
    await ask(bots, "Counts", view)
    monkeypatch.undo()
    assert await ask(bots, "Counts", view) == view.legal[0]  # It counts afresh.
    assert started["Counts"].ended


async def test_a_bot_that_hangs_at_many_tables_holds_up_no_other(bots, view, monkeypatch):
    monkeypatch.setattr(live, "LIMITS", replace(live.LIMITS, to_move=None))
    hanging = [asyncio.create_task(ask(bots, "Hangs", view, str(code))) for code in range(40)]
    await asyncio.sleep(0)
    assert await ask(bots, "Counts", view) == view.legal[0]
    assert not any(each.done() for each in hanging)
    bots.stop()
    assert set(await asyncio.gather(*hanging)) <= set(view.legal)


async def test_each_seat_keeps_a_bot_of_its_own(bots, view):
    chosen = [await ask(bots, "Counts", view, code) for code in ("CCCCC", "CCCCC", "DDDDD")]
    assert chosen == [view.legal[0], view.legal[1], view.legal[0]]
    assert bots.find("Gone") is None


async def test_a_bot_is_not_blamed_when_the_server_stops_while_it_thinks(bots, view, caplog):
    thinking = asyncio.create_task(ask(bots, "Hangs", view))
    await asyncio.sleep(0)
    bots.stop()
    assert (await thinking in view.legal, caplog.text) == (True, "")


async def test_it_may_answer_in_the_notation_and_a_rounds_views_share_their_history(bots, view):
    chosen = [await ask(bots, "Spells", view)]
    view.history.append(Called(0))
    later = replace(view, event_count=len(view.history))
    round_that_starts_alike = replace(later, history=list(view.history))
    chosen += [await ask(bots, "Spells", each) for each in (later, round_that_starts_alike)]
    assert chosen == [view.legal[0], view.legal[1], view.legal[0]]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Raises", "KeyError: 'oops'"),
        ("Cheats", "None is not a legal move"),
        ("Hangs", "took more than"),
        ("Exits", "exited with status 1"),
    ],
)
async def test_a_bot_that_fails_is_logged_and_asked_again_next_time(
    bots, view, caplog, monkeypatch, name, cause
):
    if name == "Hangs":
        monkeypatch.setattr(live, "LIMITS", replace(live.LIMITS, to_move=0))
    normal_moves = {make_bot("normal", seed).choose(view) for seed in range(20)}
    assert {await ask(bots, name, view) for _ in range(2)} <= normal_moves
    assert caplog.text.count(cause) == 2


class Declines:
    manual = True

    def choose(self, view):
        return (
            make_bot("random", Random(1)).choose(view)
            if Decline(view.seat) not in view.legal
            else view.legal[-1]
        )


def seated(hands, bot=None, **options):
    table, ann = playing(hands, edition="classic", **options)
    ann.does(SetBot(2, "normal", "Mine"))
    if bot:
        table._bots._bots[1, "normal"] = bot
    return table, ann


@pytest.mark.parametrize(("bot", "calls"), [(None, True), (Declines(), False)])
def test_its_call_is_made_for_it_unless_it_is_manual(bot, calls):
    table, ann = seated({"Ann": "r1 g2 g3", "easy": "r2 b3"}, bot)
    ann.does("play r1")
    table.until(lambda: len(ann.seen(Played)) == 2)
    assert bool(ann.seen(Called)) == calls


@pytest.mark.parametrize(("bot", "catches"), [(None, True), (Declines(), False)])
def test_so_is_its_catch(bot, catches):
    table, ann = seated({"Ann": "r1 g2", "easy": "b2 b3 b4"}, bot)
    ann.does("play r1")
    table.until(lambda: ann.play.actor == 0)
    assert bool(ann.seen(Caught)) == catches


@pytest.mark.parametrize(("bot", "jumps"), [(None, True), (Declines(), False)])
def test_it_is_offered_a_jump_in(bot, jumps):
    hands = {"Ann": "g2 g3", "hard": "r1 b3 b4"}
    table, ann = seated(hands, bot, jump_in=True, top="r1")
    table.wait(2000)
    assert bool(ann.seen(Jumped)) == jumps


def test_it_is_still_itself_after_a_restart():
    table, _ = seated({"Ann": "r1 g2 g3", "easy": "r1 b3 b4"})
    assert table.restarted().connect("Ann").room.seats[1].program == "Mine"
