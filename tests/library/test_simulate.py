import json
import re
import runpy
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashdown import IllegalMoveError, Match
from flashdown.cli import main
from flashdown.lab import batch
from flashdown.lab.report import wilson
from flashdown.rules.editions import EDITIONS
from flashdown.table.views.review import review

pytestmark = pytest.mark.slow

STARTER = f"{Path(__file__).parents[2] / 'examples/starter_bot.py'}:Starter"
BOTS = """
import os, random, re, threading
from collections import Counter
from flashdown import spell

class Moody:
    def __init__(self):
        self.asked = 0

    def choose(self, view):
        self.asked += 1
        print("thinking")
        return view.legal[0] if self.asked % 3 else random.choice(view.legal)

class Raises:
    def choose(self, view):
        return view.legal[0] if len(view.hand) > 5 else 1 / 0

class Cheats:
    def choose(self, view):
        return view.legal[0] if len(view.hand) > 5 else "0 play r9x9"

class Needy(Moody):
    def __init__(self, level):
        pass

class Hoards:
    def choose(self, view):
        return view.legal[-1]

class Exits:
    manual, asked, dies = True, 0, staticmethod(os._exit)

    def choose(self, view):
        self.asked += 1
        return spell(view.legal[0]) if self.asked < 333 else self.dies(0)

class Fails(Exits):
    dies = staticmethod(lambda status: 1 / status)

class ExitsWhenMade(Moody):
    def __init__(self):
        os._exit(0)

class WaitsWhenMade(Moody):
    def __init__(self):
        threading.Event().wait()

class Waits:
    def choose(self, view):
        while True:
            try:
                threading.Event().wait()
            except BaseException:
                pass

class Backtracks:
    def choose(self, view):
        re.match("(a+)+b", "a" * 99)

class Silent:
    manual = True

    def choose(self, view):
        return [move for move in view.legal if type(move).__name__ != "CallUno"][0]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "pairs.toml").write_text(
        "Partners = yes\nMultiples = yes\nForce play = yes\nEven picks = yes"
    )
    (tmp_path / "exits.py").write_text("import os; os._exit(0)")
    (tmp_path / "broken.py").write_text("import nothing_of_the_kind")

    def run(players, *flags, rounds=20):
        command = [
            "simulate",
            "--seed",
            "1",
            "--players",
            players.replace("mine.py", str(tmp_path / "mine.py")),
        ]
        return CliRunner().invoke(main, [*command, "--rounds", str(rounds), *flags])

    return run


def figures(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) | {"seconds": None}


def test_a_seed_gives_the_same_result_for_any_number_of_jobs(run):
    one, three = (
        figures(run("mine.py:Moody, Easy ,RANDOM", "--json", "--jobs", jobs, rounds=450)) for jobs in "13"
    )
    assert one == three
    assert (one["rounds"], sum(one["wins"]), one["edition"]) == (450, 450, "flash")
    assert one["moves"] == pytest.approx(450 * one["lengths"]["mean"], abs=3)
    assert one != figures(run("mine.py:Moody,easy,random", "--json", "--seed", "2", rounds=450))


def test_every_player_has_every_seat_and_deal_equally_often(run, monkeypatch):
    seen = Counter()

    def watched(rules, players, seed, reflexes, dealer, manual):
        seen.update((each.median, seat, dealer) for seat, each in enumerate(reflexes))
        return Match(rules, players, seed)

    monkeypatch.setattr(batch, "Match", watched)
    run("random,random,random", "--reflexes", "300,400 ms,500", rounds=18)
    assert (len(seen), set(seen.values())) == (27, {2})


def test_wins_are_in_the_order_of_the_players_and_the_starter_beats_random(run):
    found = figures(run(f"random,{STARTER}", "--edition", "CLASSIC", "--json", rounds=1000))
    assert found["intervals"][1][0] > 0.52
    assert (found["penalties"]["bluff"], found["penalties"]["caught"]) == ([0, 0], [0, 0])


def test_reflexes_rules_and_a_manual_bot_show_in_the_penalties(run, tmp_path):
    (tmp_path / "rules.toml").write_text("Edition = showdown\nhand_size = 3\nidle_seconds = 5")
    found = figures(run("mine.py:Silent,random", "--json", "--reflexes", "170,2000", "--rules", "rules.toml"))
    assert (found["edition"], found["rules"]["hand_size"]) == ("showdown", 3)
    assert found["penalties"]["caught"][0] > 0 == found["penalties"]["caught"][1]
    assert found["penalties"]["duel"][1] > 0 == found["penalties"]["duel"][0]


def test_the_report_and_the_picture(run, tmp_path):
    output = run("easy,easy", "--plot", "Wins.PNG").stdout
    assert re.search(r"easy 2 +\d+ +[\d.]+% +[\d.]+% to [\d.]+%", output)
    assert all(words in output for words in ("20 rounds of Flash, seed 1.", "Moves in a round", "Slap"))
    assert (tmp_path / "Wins.PNG").read_bytes().startswith(b"\x89PNG")


def test_partners_stay_opposite_while_seats_and_deal_go_round(run, monkeypatch):
    seen, pairs = Counter(), set()

    def watched(rules, players, seed, reflexes, dealer, manual):
        medians = [each.median for each in reflexes]
        seen.update((median, seat, dealer) for seat, median in enumerate(medians))
        pairs.update(map(frozenset, zip(medians[:3], medians[3:], strict=True)))
        return Match(rules, players, seed)

    monkeypatch.setattr(batch, "Match", watched)
    run("random," * 6, "--rules", "pairs.toml", "--reflexes", "301,302,303,304,305,306", rounds=36)
    assert sorted(map(sorted, pairs)) == [[301, 302], [303, 304], [305, 306]]
    assert (len(seen), set(seen.values())) == (216, {1})


@pytest.mark.parametrize("edition", EDITIONS)
def test_both_partners_get_the_win_and_the_rivals_points(run, monkeypatch, edition):
    matches = []

    def watched(*arguments, **keys):
        matches.append(Match(*arguments, **keys))
        return matches[-1]

    monkeypatch.setattr(batch, "Match", watched)
    found = figures(run("normal,easy,random,hard", "--rules", "pairs.toml", "--edition", edition, "--json"))
    assert (found["wins"][::2], found["points"][::2]) == (found["wins"][1::2], found["points"][1::2])
    assert (sum(found["wins"]), found["unfinished"]) == (40, 0)
    assert sum(found["points"]) == sum(sum(match.scores) for match in matches)


def test_the_report_and_the_picture_show_pairs(run, monkeypatch):
    figures_drawn = []
    monkeypatch.setattr(
        "matplotlib.figure.Figure.savefig", lambda figure, *_, **__: figures_drawn.append(figure)
    )
    output = run("easy,normal,random,easy", "--rules", "pairs.toml", "--plot", "wins.png").stdout
    pairs, bars = ["easy 1 & normal", "random & easy 4"], figures_drawn[0].axes[0]
    assert re.findall(r"^ +(.+ & .+?) +\d+ +[\d.]+%", output, re.MULTILINE) == pairs
    assert [label.get_text() for label in bars.get_yticklabels()] == pairs
    assert list(bars.lines[-1].get_xdata()) == [0.5, 0.5]


def test_a_bot_that_changes_folder_harms_neither_its_rival_nor_its_next_batch(run, tmp_path):
    source = """
import os
{start}
class B:
    def choose(self, view):
        assert os.path.exists("{file}")
        return view.legal[0]
"""
    for folder, start, file in (
        ("a", "os.chdir('..')", "a/bot.py"),
        ("b", "", "bot.py"),
    ):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(source.format(start=start, file=file))
    assert figures(run("a/bot.py:B,b/bot.py:B", "--json", rounds=201))["rounds"] == 201


def test_two_versions_of_a_bot_each_get_the_helper_beside_them(run, tmp_path):
    for folder, place in (("old", 0), ("new", -1)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bots_helper.py").write_text(f"PLACE = {place}")
        source = "from bots_helper import PLACE\nclass B:\n  def choose(self, view): return view.legal[PLACE]"
        (tmp_path / folder / "bot.py").write_text(source)
    assert figures(run("old/bot.py:B,new/bot.py:B", "--edition", "classic", "--json"))["wins"][1] == 0


@pytest.mark.parametrize("jobs", "12")
def test_bots_keep_their_own_modules_however_and_whenever_they_import_them(run, tmp_path, jobs):
    source = """
import importlib, os, pickle, sys
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "lib"))

class B:
    def __init__(self):
        import helper
        self.first = helper

    def choose(self, view):
        import helper, kit.part, loose.part, vendored
        from . import helper as relative
        named = importlib.import_module("late")
        assert helper is self.first
        assert pickle.loads(pickle.dumps(helper.Model)) is helper.Model
        modules = helper, kit, kit.part, loose.part, vendored, relative, named
        assert {each.WHOSE for each in modules} == {os.path.basename(os.path.dirname(__file__))}
        return view.legal[0]
"""
    for whose in ("old", "new"):
        files = dict.fromkeys(
            ("helper", "late", "kit/part", "loose/part", "lib/vendored"),
            f"WHOSE = {whose!r}\nclass Model: ...",
        )
        for name, text in (files | {"kit/__init__": "from .part import WHOSE", "bot": source}).items():
            (path := tmp_path / whose / f"{name}.py").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    found = figures(run("old/bot.py:B,new/bot.py:B", "classic", "--json", "--jobs", jobs, rounds=201))
    assert found["rounds"] == 201


def record_of(result):
    assert (result.exit_code, result.stdout) == (1, "")
    return Path(re.search(r"is in (.+)", result.stderr)[1]).read_text()


@pytest.mark.parametrize(("name", "jobs"), [("Waits", "1"), ("Waits", "2"), ("Backtracks", "1")])
def test_a_move_that_takes_too_long_is_a_fault(run, name, jobs):
    result = run(f"mine.py:{name},mine.py:{name}", "--seconds", "0.1", "--jobs", jobs, rounds=400)
    assert Match.load(record_of(result)).legal_moves
    assert re.search(rf"In round 1 with --seed 1, \S+:{name} took more than 0.1 s", result.stderr)


def test_so_is_a_slow_move_that_is_made_in_the_end(run):
    assert "hard took more than 1e-09 s" in run("hard,hard", "--seconds", "1e-9").stderr


def test_a_limit_that_is_kept_changes_no_result(run):
    assert figures(run("easy,random", "--json", "--seconds", "500")) == figures(run("easy,random", "--json"))


def test_under_a_limit_a_bot_cannot_take_for_ever_to_start(run, monkeypatch):
    monkeypatch.setattr(batch, "TO_LOAD", 0)
    result = run("mine.py:WaitsWhenMade,mine.py:WaitsWhenMade", "--seconds", "0.1")
    assert result.exit_code == 1
    assert "WaitsWhenMade failed to load: took more than 0.1 s" in result.stderr


@pytest.mark.parametrize("jobs", "12")
def test_a_bot_that_exits_leaves_the_same_record_as_one_that_raises(run, jobs):
    exits, fails = (run(f"easy,mine.py:{name}", "--jobs", jobs, rounds=400) for name in ("Exits", "Fails"))
    assert "Exits exited with status 0" in exits.stderr
    assert record_of(exits) == record_of(fails)
    assert exits.stderr.partition("with")[0] == fails.stderr.partition("with")[0]


@pytest.mark.parametrize("bot", ["exits.py:B", "mine.py:ExitsWhenMade"])
def test_a_bot_that_exits_before_it_plays_is_named(run, bot):
    result = run(f"easy,{bot}")
    assert result.exit_code == 1
    assert f"{bot} failed to load: exited with status 0" in result.stderr


@pytest.mark.parametrize("edition", EDITIONS)
def test_saved_rounds_can_be_watched_and_agree_with_the_report(run, tmp_path, edition):
    found = figures(run("easy,random,easy", edition, "--json", "--save", "kept/rounds", rounds=12))
    files = sorted((tmp_path / "kept/rounds").iterdir())
    assert [file.name for file in files] == [f"round-{number:02}.json" for number in range(1, 13)]
    wins, by_seat = Counter(), Counter()
    for file in files:
        replay = json.loads(review(file.read_bytes()))
        out = replay["result"]["out"]
        starter = next(
            frame["actor"] for frame in replay["frames"] if frame["phase"] not in ("pressing", "racing")
        )
        wins[replay["names"][out]] += 1
        by_seat[(out - starter) % 3] += 1
        told = CliRunner().invoke(main, ["replay", str(file)])
        assert (told.exit_code, "easy 3" in told.stdout, "stored" in told.stdout) == (0, True, False)
    assert found["wins"] == [wins[name] for name in ("easy 1", "random", "easy 3")]
    assert found["wins_by_seat"] == [by_seat[seat] for seat in range(3)]


def test_the_same_rounds_are_saved_for_any_number_of_jobs(run, tmp_path):
    for jobs in "12":
        run("random,random", "classic", "--jobs", jobs, "--save", jobs, rounds=201)
    one, two = ({file.name: file.read_bytes() for file in (tmp_path / jobs).iterdir()} for jobs in "12")
    assert (len(one), one) == (201, two)


def test_rounds_that_were_saved_earlier_are_left_alone(run, tmp_path):
    (tmp_path / "round-7.json").write_text("mine")
    result = run("easy,easy", "--save", ".", rounds=9)
    assert (result.exit_code, "is not empty" in result.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.glob("round-*")] == ["mine"]


def test_the_report_has_the_rules_and_the_wins_by_seat(run):
    arguments = ("easy," * 4, "--rules", "pairs.toml")
    output, wins = run(*arguments).stdout, figures(run(*arguments, "--json"))["wins_by_seat"]
    rules = "Rules: standard, but for partners=true, multiples=true, force_play=true, even_picks=true."
    assert rules in " ".join(output.split())
    rows = re.findall(r"(\d\w\w and \d\w\w) +(\d+)", output)
    assert rows == [("1st and 3rd", str(wins[2])), ("2nd and 4th", str(wins[3]))]


def test_a_seed_gives_the_results_that_it_always_gave(run):
    found = figures(run("mine.py:Moody,normal,easy", "--json", rounds=210))
    assert (found["wins"], found["moves"]) == ([32, 100, 78], 17476)


def test_a_bot_is_named_by_its_file_or_its_folder(run, tmp_path):
    (tmp_path / "bob").mkdir()
    for name in ("bob/bot.py", "random.py"):
        (tmp_path / name).write_text("class Mine:\n  def choose(self, view): return view.legal[0]")
    found = figures(run("bob/, random.py ,Easy,bob/", "--json", rounds=2))
    assert found["players"] == ["bob/", "random.py", "easy", "bob/"]
    assert found["names"] == ["bob 1", "random", "easy", "bob 4"]


def test_faults_do_not_pile_up(run, tmp_path):
    records = [record_of(run("random,mine.py:Raises", "--seed", seed)) for seed in "12"]
    assert [file.read_text() for file in tmp_path.rglob("*.json")] == records[1:] != records[:1]
    record = record_of(run("random,mine.py:Raises", "--save", "kept"))
    assert (tmp_path / "kept/last-fault.json").read_text() == record == records[0]


def test_a_fault_that_cannot_be_saved_is_printed(run, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert Match.load(run("random,mine.py:Raises").stderr.partition("Match.load:")[2]).legal_moves


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_round_that_never_ends_is_stopped(run):
    found = figures(run("mine.py:Hoards,mine.py:Hoards", "--edition", "classic", "--json", rounds=1))
    assert (found["unfinished"], found["wins"]) == (1, [0, 0])


@pytest.mark.parametrize("jobs", "12")
@pytest.mark.parametrize(
    ("name", "told", "error"), [("Raises", "1 / 0", ZeroDivisionError), ("Cheats", "r9x9", IllegalMoveError)]
)
def test_a_bots_fault_comes_with_a_record_that_reproduces_it(run, name, told, error, jobs):
    result = run(f"random,mine.py:{name}", "--jobs", jobs, rounds=400)
    assert (result.exit_code, result.stdout) == (1, "")
    assert told in result.stderr
    assert "batch.py" not in result.stderr
    match = Match.load(Path(re.search(r"is in (.+)", result.stderr)[1]).read_text())
    with pytest.raises(error):
        match.apply(runpy.run_path("mine.py")[name]().choose(match.view(match.asking)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hard"], "a game takes 2 to 10"),
        (["easy,easy", "--rules", "pairs.toml"], "partners takes 4, 6, 8 or 10 players, not 2"),
        (["easy,easy,easy,easy,easy", "--rules", "pairs.toml"], "not 5. List each pair together"),
        (["hrad,random"], "did you mean 'hard'?"),
        (["easy,easy", "--matches", "3"], "--rounds or --matches, not both"),
        (["mine.py,random"], "it has several bots"),
        (["gone.py:Bot,random"], "gone.py: there is no such file"),
        (["mine.py:Mody,random"], "did you mean 'Moody'?"),
        (["mine.py:Counter,random"], "no class Counter with a method choose"),
        (["broken.py:Bot,random"], "No module named 'nothing_of_the_kind'"),
        (["no_such_module:Bot,random"], "no_such_module: there is no such file, folder or module"),
        (["mine.py:Needy,random"], "cannot be made"),
        (["easy,easy", "--reflexes", "300"], "each of the 2 players"),
        (["easy,easy", "--reflexes", "300,5"], "170 ms or more"),
        (["easy,easy", "--seconds", "0"], "x>0"),
        (["easy,easy", "--seconds", "nan"], "nan is not a number of seconds"),
        (["easy,easy", "--save", "pairs.toml/rounds"], "cannot be written"),
        (["easy,easy", "--plot", "wins.txt"], "must end in .png"),
        (["easy,easy", "--plot", "gone/wins.png"], "there is no folder gone"),
    ],
)
def test_a_mistake_is_named(run, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert cause in result.stderr
