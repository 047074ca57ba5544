"""What a bot can count on in its process, and what its failures cost."""

import json
import sys
from pathlib import Path

import pytest

from tests.tournament.contests import bot, by_name, contest, results, write

pytestmark = pytest.mark.slow

HELPER = "def pick(view):\n    return view.legal[0]\n"
SEVERAL = bot() + "class Other:\n    choose = Mine.choose\n"
# It stops by itself at 400 MB.
EAT = "self.kept = [b'x' * 2**24 for _ in range(25)]"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": bot("return _help.pick(view)", "import _help"), "_help.py": HELPER},
        {"a/bot.py": bot("import helper; open('w.txt').close()"), "a/helper.py": HELPER, "a/w.txt": ""},
        {"a/bot.py": "from flashdown import Bot\nfrom .agent import Mine", "a/agent.py": bot()},
        {"a.py": bot("1 / 0") + "class Child(Mine):\n    choose = lambda self, view: view.legal[0]"},
        {"a.py": bot() + "class _Rollout:\n    choose = lambda self, view: None\nAlias = Mine"},
        {"a.PY": b"\xef\xbb\xbf" + bot(top="# é").replace("\n", "\r\n").encode()},
        {"a.py": bot("return f' {spell(view.legal[0]).upper()}\\n'", "from flashdown import spell")},
        {"a.py": bot("os.write(1, b'x' * 10**5); os.write(2, b'x' * 10**5); assert not os.read(0, 9)")},
    ],
    ids=["helper", "folder", "imported", "subclass", "private", "notepad", "spelled", "noisy"],
)
def test_these_are_healthy_entrants(tmp_path, files):
    assert contest(write(tmp_path, files), "easy")["a"].cause is None


def test_a_rounds_views_share_one_history_that_grows_and_hides_the_others_cards(tmp_path):
    checks = """
        from flashdown.events import Took, Turned
        if view.history is not self.history:
            self.history, self.copy = view.history, []
            self.rounds += 1
        assert view.history[: len(self.copy)] == self.copy
        assert sum(type(event) is Turned for event in view.history) == 1
        assert all(bool(e.cards) == (e.seat == view.seat) for e in view.history if type(e) is Took)
        self.copy = list(view.history)
        assert self.rounds < 3, "a third round"
    """
    found = contest(
        write(tmp_path, {"a.py": bot(checks, members="history, rounds = None, 0")}), "easy", rounds=3
    )
    assert (found["a"].forfeits, found["a"].cause.splitlines()[-1]) == (2, "AssertionError: a third round")


def test_the_referees_own_memory_is_not_charged_to_a_bot(tmp_path):
    held = b"x" * (260 << 20)
    assert contest(write(tmp_path, {"a.py": bot()}), "easy", megabytes=250)["a"].cause is None
    del held


def test_a_manual_bot_is_asked_about_its_presses(tmp_path):
    choose = "assert view.phase != 'pressing', 'asked'"
    write(tmp_path, {"auto.py": bot(choose), "manual.py": bot(choose, members="manual = True")})
    ranking = by_name(results(tmp_path, "--edition", "flash"))
    assert ranking["auto"]["cause"] is None
    assert "asked" in ranking["manual"]["cause"]


def test_nothing_that_a_process_starts_with_depends_on_the_seed(tmp_path):
    choose = "raise ValueError(hash(str((sys.orig_argv, sorted(os.environ.items()), random.getstate()))))"
    write(tmp_path, {"a.py": bot(choose)})
    first, second = (by_name(results(tmp_path, "--with", "easy", "--seed", seed))["a"] for seed in (1, 2))
    assert "ValueError" in first["cause"]
    assert first["cause"] == second["cause"]
    assert first["record"]["hands"] != second["record"]["hands"]


@pytest.mark.parametrize(
    ("code", "limits", "cause"),
    [
        (bot("while True: pass"), {"to_move": 0.2}, "took more than 0.2 s"),
        (bot(top="while True: pass"), {"to_load": 0.5}, "failed to load: took more than 0.5 s"),
        (bot(members="def __init__(self):\n    while True: pass"), {"to_load": 0.5}, "failed to load: took"),
        (bot(EAT), {"megabytes": 250}, "used more than 250 MB of memory"),
        (bot(f"{EAT}\nwhile True: pass"), {"megabytes": 250}, "used more than 250 MB of memory"),
        (bot("raise MemoryError"), {}, "used more than 1,024 MB of memory"),
        (bot("sys.exit(3)"), {}, "tried to exit"),
        (bot("raise KeyboardInterrupt"), {}, "raised an error"),
        (bot("input()"), {}, "raised an error"),
        (bot("return None"), {}, "made an illegal move: None. The legal moves are"),
        (bot("return 'timeout'"), {}, "made an illegal move: 'timeout'"),
        (bot("os.write(4, b'\\x80\\x04N.\\n')"), {}, "wrote to the referee's pipe"),
        (SEVERAL, {}, "failed to load: it has several bots (Mine, Other)"),
        (bot(members="def __init__(self, depth): pass"), {}, "failed to load: raised an error"),
    ],
    ids=[
        *("loop", "loop on import", "loop in init", "memory", "memory and loop", "MemoryError", "exit"),
        *("interrupt", "input", "None", "text", "pipe", "several", "arguments"),
    ],
)
def test_a_broken_bot_forfeits_with_its_cause(tmp_path, code, limits, cause):
    """Both are alike, so no healthy bot has to meet a tight limit."""
    found = contest(write(tmp_path, {"a.py": code, "b.py": code}), **limits)
    assert [each.cause[: len(cause)] for each in found.values()] == [cause, cause]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_a_crash_is_named(tmp_path):
    assert contest(write(tmp_path, {"a.py": bot("os.abort()")}), "easy")["a"].cause == "crashed with SIGABRT"


def test_one_forfeit_costs_one_round(tmp_path):
    once = "if not os.path.exists(flag := f'_{view.seat}'):\n    open(flag, 'x').close()\n    os._exit(1)"
    found = contest(write(tmp_path, {"a.py": bot(once)}), "easy", rounds=6)
    assert (found["a"].forfeits, found["a"].rounds) == (2, 12)
    assert found["a"].wins > 0


def test_the_third_forfeit_costs_the_rest_of_the_seating(tmp_path):
    write(tmp_path, {"in/a.py": bot("1 / 0")})
    found = by_name(results(tmp_path / "in", "--with", "easy", "--rounds", 50, "--save", tmp_path / "out"))
    assert (found["a"]["forfeits"], found["easy"]["wins"]) == (100, 100)
    assert (tmp_path / "out/forfeits.txt").read_text().count("ZeroDivisionError") == 2 * 3


def test_at_a_larger_table_the_others_play_on_and_beat_the_one_that_forfeits(tmp_path):
    write(tmp_path, {"in/bad.py": bot("1 / 0", members="manual = True")})
    flags = ["--with", "hard,easy", "--seats", 3, "--rounds", 4, "--save", tmp_path / "out"]
    found = results(tmp_path / "in", *flags)
    beat, bad = found["head_to_head"], found["ranking"][-1]
    assert (bad["name"], bad["wins"], bad["forfeits"]) == ("bad", 0, 24)
    assert beat["hard"]["bad"] == beat["easy"]["bad"] == 24
    assert 0 < beat["hard"]["easy"] + beat["easy"]["hard"] < 24  # The stand-in's wins are nobody's.
    whole = [file for file in Path(tmp_path, "out").glob("*.json") if "forfeit" not in file.name]
    assert ["match" in json.loads(file.read_text()) for file in whole] == [False] * 24
