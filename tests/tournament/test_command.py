"""`flashdown tournament`, from the folder to the ranking and the saved rounds."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashdown import Match
from flashdown.cli import main
from flashdown.table.views.review import review
from tests.tournament.contests import bot, by_name, results, run, write

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def temporary_files_in_the_tests_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("temporary")))


@pytest.mark.everywhere
def test_eight_entrants_of_which_five_are_broken_give_a_ranking(tmp_path):
    broken = {
        "syntax": ("def (", "failed to load: raised an error:"),
        "raises": (bot("1 / 0"), "ZeroDivisionError"),
        "exits": (bot("os._exit(0)"), "exited with status 0"),
        "illegal": (bot("return '0 play r7 at 9'"), "made an illegal move"),
        "classless": ("x = 1", "no class with a method choose"),
    }
    healthy = {"ann.py": bot(), "bob/bot.py": bot(), "cat.py": bot("print('{'); sys.stdin.read()")}
    write(tmp_path, healthy | {f"{name}.py": code for name, (code, _) in broken.items()})
    found = results(tmp_path, "--rounds", 1)
    ranking, ratings = by_name(found), [each["rating"] for each in found["ranking"]]
    assert set(list(ranking)[:3]) == {"ann", "bob", "cat"}
    assert ratings == sorted(ratings, reverse=True)
    assert [each["forfeits"] > 0 for each in found["ranking"]] == [False] * 3 + [True] * 5
    assert [name for name, (_, cause) in broken.items() if cause not in ranking[name]["cause"]] == []
    assert {each["rounds"] for each in found["ranking"]} == {14}
    assert (found["head_to_head"]["ann"]["raises"], found["head_to_head"]["raises"]["ann"]) == (2, 0)
    assert Match.load(json.dumps(ranking["raises"]["record"])).legal_moves


def test_a_seed_repeats_for_any_jobs_whatever_luck_the_bots_draw_on(tmp_path):
    lazy = "import numpy; return view.legal[numpy.random.randint(len(view.legal)) // 2]"
    hashing = "return min(view.legal[:2], key=lambda move: hash(str(move)) + SALT * random.getrandbits(64))"
    folder = write(tmp_path / "in", {"a.py": bot(lazy), "b.py": bot(hashing, "SALT = random.random()")})
    runs = []
    for jobs, seed in ((1, 5), (3, 5), (3, 6)):
        saved = tmp_path / f"{jobs}-{seed}"
        found = results(folder, "--jobs", jobs, "--seed", seed, "--save", saved)
        runs.append((found["ranking"], {file.name: file.read_text() for file in saved.iterdir()}))
    assert runs[0] == runs[1] != runs[2]
    assert [each["forfeits"] for each in runs[0][0]] == [0, 0]


def test_everyone_holds_every_hand_and_the_rounds_can_be_watched(tmp_path):
    folder, saved = write(tmp_path / "in", {"Zoë.py": bot()}), tmp_path / "new" / "rounds"
    results(folder, "--with", "Hard, easy", "--seats", 3, "--edition", "showdown", "--save", saved)
    hands = {"Zoë": set(), "hard": set(), "easy": set()}
    for file in saved.iterdir():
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
    assert {name: each["forfeits"] for name, each in ranking.items()} == {"a": 0, "easy": 0, "bad": 8}
    assert json.loads(next(tmp_path.glob("out/*-a-easy.json")).read_text())["names"] == ["a", "easy"] * 2
    assert "partners takes 4, 6, 8 or 10" in run(tmp_path / "in", *flags, "--seats", 3).stderr


def test_rounds_that_nobody_tries_to_win_are_stopped_and_can_be_watched(tmp_path):
    folder = write(tmp_path / "in", dict.fromkeys(["a.py", "b.py"], bot("return view.legal[-1]")))
    found = results(folder, "--rounds", 1, "--edition", "classic", "--save", tmp_path / "out")
    assert [(each["rating"], each["wins"], each["forfeits"]) for each in found["ranking"]] == [
        (1500, 0, 0)
    ] * 2
    assert "frames" in json.loads(review(next(tmp_path.glob("out/*.json")).read_bytes()))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
@pytest.mark.parametrize("saving", [False, True])
def test_names_and_causes_reach_neither_the_terminal_nor_other_folders(tmp_path, saving):
    name, shout = "[red]\x1b[2J..\\..\u202e", r"raise ValueError('[/bold]\x1b]0;hi\x07\x9b\ud800')"
    folder = write(tmp_path / "in", {f"{name}.py": bot(shout)})
    done = run(folder, "--with", "easy", *(["--save", tmp_path / "out"] if saving else []))
    causes = Path(done.stdout.rpartition(": ")[2].strip())
    for text in (done.output, causes.read_text("utf-8")):
        assert "[red]?[2J" in text
        assert "[/bold]?]0;hi???" in text
        assert text.replace("\n", "").isprintable()
    assert {each.name for each in tmp_path.iterdir()} == ({"in", "out"} if saving else {"in"})
    records = [json.loads(review(file.read_bytes())) for file in causes.parent.glob("*.json")]
    assert ["easy" in each["names"] for each in records] == [True] * (4 if saving else 1)


@pytest.mark.parametrize(
    ("files", "flags", "complaint"),
    [
        (["_a.py", ".b.py", "__pycache__/bot.py", "notes.txt"], ["--with", "hard,easy"], "has no entrants"),
        (["a.py", "A/bot.py"], [], "A/bot.py and a.py would both be called a"),
        (["hard.py"], ["--with", "hard"], "hard.py and --with hard would both be called hard"),
        (["a.py"], ["--with", "hrad"], "did you mean 'hard'?"),
        (["a.py", "b/main.py"], [], "The sub-folder b has no bot.py"),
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
