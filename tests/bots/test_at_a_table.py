"""What bots are seen to do over whole rounds at a real table."""

from collections import Counter, defaultdict
from statistics import median

import pytest

from flashdown.bots.levels import LEVELS
from flashdown.rules import events
from flashdown.rules.cards import cards
from flashdown.rules.chance import ScriptedChance
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.play.dealing import start_round
from flashdown.table.protocol.messages import NewTable
from flashdown.table.record.entries import Dealt, Moved, decode_record
from tests.table.harness import opened, playing, settings

pytestmark = pytest.mark.slow

ROUNDS = 60  # Of each edition.
EVERY_MOVE = {"play", "draw", "press", "slap", "uno", "catch", "accept", "challenge", "bluff"}


class Tally:
    def __init__(self):
        self.did = Counter()
        self.times = defaultdict(list)


def replay(entries):
    """Each seat's moves by name. Only the true hands show a bluff that nobody challenged."""
    (dealt,) = (entry for entry in entries if isinstance(entry, Dealt))
    moved = [entry for entry in entries if isinstance(entry, Moved)]
    picks = [pick for entry in moved for pick in entry.picks]
    shuffles = [cards(shuffle) for entry in moved for shuffle in entry.shuffles]
    round_ = start_round(dealt.position, ScriptedChance(picks, shuffles, then=None))
    for entry in moved:
        if entry.move[0].isdigit():
            seat, verb, *rest = entry.move.split()
            bluffs = "wild-draw4" in rest and round_.view(int(seat)).would_bluff
            yield int(seat), "bluff" if bluffs else verb
        round_.apply(parse_move(entry.move))


def watch_round(edition, seed, tallies):
    table, _ = opened(NewTable(settings(edition, target=0), bots=LEVELS, start=True), seed)
    screen = table.connect(screen=True, lag=None)
    table.until(lambda: screen.room.stage == "sheet", within=3_600_000)
    for seat, verb in replay(decode_record(table.record)):
        tallies[seat].did[verb] += 1
    for event in screen.events:
        match event:
            case events.Caught(seat):
                tallies[seat].did["caught"] += 1
            case events.Took(seat, cause="timeout"):
                tallies[seat].did["timeout"] += 1
            case events.Raced():
                for seat, time in event.times:
                    tallies[seat].times[event.kind] += [] if time is None else [time]


@pytest.fixture(scope="module")
def tallies():
    tallies = [Tally() for _ in LEVELS]
    for seed in range(ROUNDS):
        watch_round("flash", seed, tallies)
        watch_round("showdown", seed, tallies)
    return dict(zip(LEVELS, tallies, strict=True))


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_uses_every_move_and_beats_the_clock(tallies, level):
    did = tallies[level].did
    assert set(did) >= EVERY_MOVE
    assert "timeout" not in did


@pytest.mark.parametrize(("level", "centre"), [("easy", 600), ("normal", 420), ("hard", 300)])
def test_each_level_races_at_its_speed_with_the_odd_false_start(tallies, level, centre):
    duels, slaps = tallies[level].times["duel"], tallies[level].times["slap"]
    assert median(duels + slaps) == pytest.approx(centre, rel=0.05)
    assert 0 < sum(time < 0 for time in duels) < len(duels) / 10
    assert min(slaps) > 0


def test_harder_bots_are_less_forgetful_and_more_alert(tallies):
    easy, normal, hard = (tallies[level].did for level in LEVELS)
    assert easy["caught"] / easy["uno"] > normal["caught"] / normal["uno"] > hard["caught"] / hard["uno"]
    assert easy["catch"] < normal["catch"] < hard["catch"]


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_names_the_colour_of_a_first_wild(level):
    table, ann = playing({"Ann": "r1 r2 r3", level: "g1 g2 g3"}, draw="wild y8 y8", top="", turn=1)
    table.until(lambda: ann.seen(events.Played))
    assert ann.seen(events.Named) == [events.Named(1, "green")]
