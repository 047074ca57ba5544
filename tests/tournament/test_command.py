"""`flashdown tournament`, from the folder to the ranking and the saved rounds."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashdown import Match
from flashdown.cli import main
from flashdown.table.views.review import review
from flashdown.user_bots.process import BotProcess
from tests.tournament.contests import by_name, results, run
from tests.user_bots.running import bot, write

pytestmark = pytest.mark.slow


def test_a_lone_working_bot_gets_no_rating_and_nobody_wins_unplayed_rounds(tmp_path):
    write(tmp_path, {"a.py": bot(), "b.py": bot("return None"), "c.py": bot("return None"), "d.py": "def ("})
    found = results(tmp_path, status=1)
    assert (found["ranking"], found["rounds_played"], found["finished"]) == ([], 0, True)
    assert [each["broken"] for each in found["unranked"]] == [False, True, True, True]
    assert found["unranked"][0]["reason"] == "works, but a table needs 2 entrants that do"
    assert Match.load(json.dumps(by_name(found)["b"]["faults"][0]["record"])).legal_moves


def test_our_own_bots_alone_are_no_contest(tmp_path):
    assert run(write(tmp_path, {"a.py": "def ("}), "--with", "easy,normal").exit_code == 1


def test_copies_of_a_bot_share_a_place(tmp_path):
    write(tmp_path, dict.fromkeys(["a.py", "b.py"], bot("return random.choice(view.legal[:2])")))
    found = by_name(results(tmp_path, "--with", "normal", "--rounds", 5))
    assert (found["a"]["place"], found["a"]["wins"]) == (found["b"]["place"], found["b"]["wins"])


# It fails in its second, third, fourth and sixth round, so it passes its trial.
SOMETIMES = """
    if view.history is not self.history:
        self.history, self.rounds = view.history, self.rounds + 1
    assert self.rounds not in (2, 3, 4, 6)
"""


def test_one_that_fails_sometimes_is_ranked_and_loses_just_those_rounds(tmp_path):
    write(tmp_path, {"in/a.py": bot(SOMETIMES, members="history, rounds = None, 0")})
    found = by_name(results(tmp_path / "in", "--with", "easy", "--rounds", 7, "--save", tmp_path / "out"))
    assert (found["a"]["place"], found["a"]["rounds"], found["a"]["forfeits"]) == (2, 14, 8)
    assert found["a"]["wins"] + found["easy"]["wins"] == 14
    [fault] = found["a"]["faults"]
    assert (fault["count"], json.loads((tmp_path / "out" / fault["file"]).read_text())) == (
        8,
        fault["record"],
    )
    assert "a, 8 times" in (tmp_path / "out/forfeits.txt").read_text()
    checked = run(tmp_path / "in", "--check")
    assert (checked.exit_code, checked.stdout.startswith("a forfeited ")) == (1, True)


def test_three_crashes_in_a_row_forfeit_the_rest_of_a_seating_and_nobody_wins_it(tmp_path):
    write(tmp_path, {"a.py": bot("if view.seat == 1: os._exit(1)")})
    found = results(tmp_path, "--with", "easy", "--rounds", 8)
    a, easy = by_name(found)["a"], by_name(found)["easy"]
    assert (found["finished"], found["rounds_played"], found["no_winner"]) == (True, 8 + 3, 0)
    assert (a["rounds"], easy["rounds"], a["wins"] + easy["wins"]) == (16, 8 + 3, 8 + 3)
    assert (a["forfeits"], [each["count"] for each in a["faults"]]) == (8, [3, 5])


@pytest.mark.parametrize("ours", ["hard", "hard,normal"])
def test_crashing_when_behind_never_pays(tmp_path, ours):
    """Raising costs just that round, and playing on costs only the rounds that are then lost."""
    flags, found = ["--edition", "classic", "--with", ours, "--seats", 2 + ours.count(","), "--rounds", 8], []
    for number, then in enumerate(["os._exit(1)", "1 / 0", "pass"]):
        folder = write(
            tmp_path / str(number), {"a.py": bot(f"if min(view.counts) < 3 < len(view.hand): {then}")}
        )
        found.append(results(folder, *flags))
    assert found[0]["rounds_played"] < found[0]["rounds_planned"]
    crashes, raises, plays_on = (by_name(each)["a"] for each in found)
    assert crashes["rounds"] == raises["rounds"] == plays_on["rounds"]
    assert crashes["wins"] <= raises["wins"] <= plays_on["wins"]
    behind = [by_name(each)["hard"]["rating"] - by_name(each)["a"]["rating"] for each in found]
    assert behind == sorted(behind, reverse=True)


def test_a_bot_that_loads_only_for_its_trial_is_broken_and_its_rival_wins_nothing(tmp_path):
    write(tmp_path, {"a.py": bot(top="open('.once', 'x')")})
    found = results(tmp_path, "--with", "easy", "--rounds", 5, status=1)
    assert (found["ranking"], found["rounds_played"]) == ([], 0)
    assert [(each["name"], each["broken"]) for each in found["unranked"]] == [("easy", False), ("a", True)]
    assert found["unranked"][1]["reason"].startswith("passed its trial, but then failed to load")


def test_a_slow_load_does_not_use_up_a_checks_time(tmp_path, monkeypatch):
    loads, wait = [], BotProcess.wait_until_loaded
    monkeypatch.setattr(BotProcess, "wait_until_loaded", lambda process: loads.append(wait(process)))
    monkeypatch.setattr("flashdown.lab.tournament.referee.monotonic", lambda: 1000 if loads else 0)
    assert "20 trial rounds" in run(write(tmp_path, {"a.py": bot()}), "--check").stdout


def test_at_a_larger_table_the_others_play_on_and_beat_the_one_that_forfeits(tmp_path):
    write(tmp_path, {"in/bad.py": bot("assert view.seat == 0")})
    flags = ["--with", "hard,easy", "--seats", 3, "--rounds", 4, "--save", tmp_path / "out"]
    found = results(tmp_path / "in", "--edition", "classic", *flags)
    beat, bad = found["head_to_head"], by_name(found)["bad"]
    assert (bad["rounds"], bad["forfeits"]) == (24, 16)
    assert min(beat["hard"]["bad"], beat["easy"]["bad"]) >= 16
    assert 0 < found["no_winner"] == 24 - sum(each["wins"] for each in found["ranking"])  # The stand-in's.
    whole = [file for file in tmp_path.glob("out/0*.json") if "forfeit" not in file.name]
    assert ["match" in json.loads(file.read_text()) for file in whole] == [False] * 24


def test_a_check_passes_a_single_sound_entrant_and_leaves_the_save_folder_alone(tmp_path):
    done = run(write(tmp_path / "in", {"a.py": bot()}), "--check", "--save", tmp_path / "out")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "1 of 1 played with no fault.")
    assert not (tmp_path / "out").exists()


def test_a_helper_is_named_in_every_report_and_is_neither_an_entrant_nor_a_fault(tmp_path):
    write(tmp_path, {"a.py": bot(top="import _sam"), "_sam.py": bot(), ".DS_Store": ""})
    played, checked = run(tmp_path, "--with", "easy", "--save", tmp_path / "_out"), run(tmp_path, "--check")
    assert (played.exit_code, checked.exit_code) == (0, 0)
    page, rows, figures = (
        (tmp_path / f"_out/ranking.{kind}").read_text("utf-8") for kind in ("html", "csv", "json")
    )
    for text in (played.stdout, checked.stdout, page, rows):
        assert (text.count("_sam.py"), text.count("is skipped: its name starts with _")) == (1, 1)
    assert (json.loads(figures)["skipped"], json.loads(figures)["unranked"]) == (["_sam.py"], [])


def test_an_option_that_changes_nothing_is_no_house_rule(tmp_path):
    write(tmp_path, {"a.py": bot(), "ours.toml": "turn_seconds = 5\nhand_size = 3"})
    shown = run(tmp_path, "--with", "easy", "--rules", tmp_path / "ours.toml").stdout
    assert "House rules: hand_size = 3." in shown
    assert "turn_seconds" in shown.partition("Ignored, since")[2]
    assert "ours.toml" not in shown


def test_the_memory_limit_has_a_flag(tmp_path):
    write(tmp_path, {"a.py": bot(top="table = b'x' * (150 << 20)\nwhile True: pass")})
    assert "100 MB" in by_name(results(tmp_path, "--check", "--megabytes", 100, status=1))["a"]["reason"]


def test_a_manual_bot_is_asked_about_its_presses(tmp_path):
    choose = "assert view.phase != 'pressing', 'asked'"
    write(tmp_path, {"auto.py": bot(choose), "manual.py": bot(choose, members="manual = True")})
    ranking = by_name(results(tmp_path, "--edition", "flash", "--with", "easy"))
    assert ranking["auto"]["cause"] is None
    assert "asked" in ranking["manual"]["faults"][0]["cause"]


def test_nothing_that_a_process_starts_with_depends_on_the_seed(tmp_path):
    # The pipes' small numbers depend on which table starts first.
    words = "[each for each in sys.orig_argv if not (each.isdigit() and len(each) < 6)]"
    choose = f"raise ValueError(hash(str(({words}, sorted(os.environ.items()), random.getstate()))))"
    write(tmp_path, {"a.py": bot(f"if view.seat == 1: {choose}")})
    seeds = (1_000_001, 1_000_002)
    first, second = (by_name(results(tmp_path, "--with", "easy", "--seed", seed))["a"] for seed in seeds)
    assert "ValueError" in first["cause"]
    assert first["cause"] == second["cause"]
    assert first["record"]["hands"] != second["record"]["hands"]


def test_one_crash_costs_one_round(tmp_path):
    once = (
        "if view.seat == 1 and not os.path.exists('_flag'):\n    open('_flag', 'x').close()\n    os._exit(1)"
    )
    found = by_name(results(write(tmp_path, {"a.py": bot(once)}), "--with", "easy", "--rounds", 6))
    assert (found["a"]["forfeits"], found["a"]["rounds"]) == (1, 12)


def test_one_that_always_hangs_is_broken_after_a_few_rounds(tmp_path):
    write(tmp_path, {"a.py": bot("while True: pass")})
    [fault] = by_name(results(tmp_path, "--with", "easy", "--seconds", 0.1, status=1))["a"]["faults"]
    assert (fault["summary"], fault["count"]) == ("took more than 0.1 s", 6)


def test_a_seed_repeats_for_any_jobs_whatever_luck_the_bots_draw_on(tmp_path):
    lazy = "import numpy; return view.legal[numpy.random.randint(len(view.legal)) // 2]"
    hashing = "return min(view.legal[:2], key=lambda move: hash(str(move)) + SALT * random.getrandbits(64))"
    folder = write(tmp_path / "in", {"a.py": bot(lazy), "b.py": bot(hashing, "SALT = random.random()")})
    runs = []
    for jobs, seed in ((1, 5), (3, 5), (3, 6)):
        saved = tmp_path / f"{jobs}-{seed}"
        found = results(folder, "--jobs", jobs, "--seed", seed, "--save", saved)
        runs.append((found["ranking"], {file.name: file.read_text() for file in saved.glob("0*.json")}))
    assert runs[0] == runs[1] != runs[2]
    assert [each["forfeits"] for each in runs[0][0]] == [0, 0]


def test_everyone_holds_every_hand_and_the_rounds_can_be_watched(tmp_path):
    folder, saved = write(tmp_path / "in", {"Zoë.py": bot()}), tmp_path / "new" / "rounds"
    results(folder, "--with", "Hard, easy", "--seats", 3, "--edition", "showdown", "--save", saved)
    hands = {"Zoë": set(), "hard": set(), "easy": set()}
    for file in saved.glob("0*.json"):
        round_, replay = json.loads(file.read_bytes()), json.loads(review(file.read_bytes()))
        assert replay["names"] == round_["names"]
        assert replay["result"]
        for name, hand in zip(round_["names"], round_["hands"], strict=True):
            hands[name].add(hand)
    assert len(hands["Zoë"]) == 2 * 3
    assert hands["Zoë"] == hands["hard"] == hands["easy"]
    told = CliRunner().invoke(main, ["replay", str(file)])
    assert (told.exit_code, "Zoë" in told.stdout) == (0, True)


def test_with_partners_an_entrant_plays_both_seats_of_a_pair(tmp_path):
    one_seat = "assert view.partner_hand and vars(self).setdefault('seat', view.seat) == view.seat"
    write(tmp_path, {"in/a.py": bot(one_seat), "in/bad.py": bot("1 / 0"), "rules.toml": "partners = true"})
    flags = ["--rules", tmp_path / "rules.toml", "--with", "easy", "--save", tmp_path / "out"]
    ranking = by_name(results(tmp_path / "in", *flags))
    assert [ranking["a"]["forfeits"], ranking["easy"]["forfeits"], ranking["bad"]["broken"]] == [0, 0, True]
    assert json.loads(next(tmp_path.glob("out/*-a-easy.json")).read_text())["names"] == ["a", "easy"] * 2
    assert "partners takes 4, 6, 8 or 10" in run(tmp_path / "in", *flags, "--seats", 3).stderr


def test_a_bot_that_hoards_the_cards_loses_the_rounds_that_it_stalls(tmp_path):
    folder = write(tmp_path / "in", {"fair.py": bot(), "hoarder.py": bot("return view.legal[-1]")})
    found = results(folder, "--rounds", 4)
    fair, hoarder = found["ranking"]
    assert (found["no_winner"], fair["wins"], fair["forfeits"]) == (0, 8, 0)
    (fault,) = hoarder["faults"]
    assert fault["summary"] == "stalled the round by hoarding cards"
    match = Match.load(fault["record"])
    assert match.asking == fault["record"]["names"].index("hoarder")
    assert len(match.view(match.asking).hand) > len(match.rules.deck) / 4


def test_a_long_round_is_no_fault_of_a_bot_that_plays_its_cards(tmp_path, monkeypatch):
    monkeypatch.setattr("flashdown.lab.tournament.referee.LONGEST_ROUND", 6)
    found = results(write(tmp_path, dict.fromkeys(["a.py", "b.py"], bot())), status=1)
    assert (found["no_winner"], [each["faults"] for each in found["unranked"]]) == (4, [[], []])


def test_rounds_that_nobody_tries_to_win_are_stopped_and_can_be_watched(tmp_path):
    folder = write(tmp_path / "in", dict.fromkeys(["a.py", "b.py"], bot("return view.legal[-1]")))
    found = results(folder, "--rounds", 1, "--edition", "classic", "--save", tmp_path / "out", status=1)
    assert (found["ranking"], found["no_winner"]) == ([], 2)
    assert [each["broken"] for each in found["unranked"]] == [False, False]
    assert "frames" in json.loads(review(next(tmp_path.glob("out/0*.json")).read_bytes()))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
@pytest.mark.parametrize("saving", [False, True])
def test_names_and_causes_reach_neither_the_terminal_nor_other_folders(tmp_path, saving):
    name, shout = "[red]\x1b[2J..\\..\u202e", r"raise ValueError('[/bold]\x1b]0;hi\x07\x9b\ud800')"
    folder = write(tmp_path / "in", {f"{name}.py": bot(shout)})
    done = run(folder, "--with", "easy", *(["--save", tmp_path / "out"] if saving else []))
    causes = Path(done.stdout.rpartition(": ")[2].strip())
    checked, kept = run(folder, "--check").output, causes.read_text("utf-8")
    assert ["[/bold]?]0;hi???" in text for text in (checked, kept)] == [True, True]
    for text in (done.output, checked, kept):
        assert "[red]?[2J" in text
        assert text.replace("\n", "").isprintable()
    assert {each.name for each in tmp_path.iterdir()} == ({"in", "out"} if saving else {"in"})
    records = [json.loads(review(file.read_bytes())) for file in causes.parent.glob("*forfeit-*.json")]
    assert ["normal" in each["names"] for each in records] == [True]


@pytest.mark.parametrize(
    ("files", "flags", "complaint"),
    [
        (["_a.py", ".b.py", "__pycache__/bot.py", "notes.txt"], ["--with", "hard,easy"], "has no entrants"),
        (["a.py", "_b.py"], [], "_b.py is skipped: its name starts with _"),
        (["a.py", "A/bot.py"], [], "A and a.py would have the same name"),
        (["hard.py"], ["--with", "hard"], "an entrant is called hard too"),
        (["a.py"], ["--with", "hrad"], "did you mean 'hard'?"),
        (["a.py", "b/main.py", "b/more.py"], [], "b cannot play: it has main.py and more.py, but no bot.py"),
        (["a.py", "b.py"], ["--seats", "3"], "3 seats need 3 entrants, not 2 (a, b)"),
        (["a.py", "b.py"], ["--save", "."], "is not empty"),
        (["a.py", "b.py"], ["--save", "a.py/rounds"], "cannot be written"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(tmp_path, monkeypatch, files, flags, complaint):
    monkeypatch.chdir(write(tmp_path, dict.fromkeys(files, bot())))
    done = run(".", *flags)
    assert done.exit_code == 2
    assert complaint in done.stderr
