"""A view that is put together again in a bot's process has the same discards and unseen cards."""

from flashdown import Match
from flashdown.user_bots.finding import find_bot
from flashdown.user_bots.process import BotLimits, BotProcess
from tests.rules.helpers import position

COUNTER = """
import pathlib

class Counter:
    def choose(self, view):
        pathlib.Path(__file__).with_suffix(".txt").write_text(str((view.discards, view.unseen)))
        return view.legal[-1]
"""


def test_a_bots_process_counts_as_the_match_does_through_a_reshuffle(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    match = Match.load(position("classic", draw="y1 y2", discard="b0 y0 r7", moves=["0 play r1"]), seed=1)
    sizes = set()
    with BotProcess(find_bot(str(tmp_path / "counter.py")), BotLimits()) as bot:
        bot.wait_until_loaded()
        for _ in range(5):
            view = match.view(match.asking)
            match.apply(bot.choose(view, view.seat))
            assert (tmp_path / "counter.txt").read_text() == str((view.discards, view.unseen))
            sizes.add(len(view.discards))
    assert sizes >= {4, 1}
