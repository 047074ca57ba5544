"""A contest goes on from its folder, however it was stopped, and never mixes two contests' results."""

import json
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.lab.tournament.referee import play_seating
from flashdown.lab.tournament.save_folder import CACHED_CONTESTS, JOURNAL, SaveFolder
from tests.tournament.contests import BROKEN, by_name, results, run, write_class
from tests.user_bots.running import PATIENT, bot, write

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "stored"
DIARY = bot(top="open('log.txt', 'a').write('loaded')")
# A bot waits here once enough have started, so that a signal comes in the middle of a contest.
PAUSE = """
if port := os.environ.get("PAUSE_PORT"):
    with open(os.environ["PAUSE_COUNT"], "ab") as starts:
        starts.write(b".")
        starts.flush()
        if starts.tell() >= int(os.environ["PAUSE_AT"]):
            import socket
            socket.create_connection(("127.0.0.1", int(port))).recv(1)
"""


@pytest.fixture
def entries(tmp_path):
    files = {"a/bot.py": DIARY, "a/weights.txt": "1", "b.py": bot(), "_shared.py": ""}
    return write(tmp_path / "in", files)


@pytest.fixture
def interrupted(monkeypatch):
    """Runs a contest that is stopped at the start of its second seating."""

    def stop_in_second(plan, number, seating, stop, *rest):
        stop.requested = number > 0
        return play_seating(plan, number, seating, stop, *rest)

    def interrupt(folder, *flags):
        with monkeypatch.context() as patch:
            patch.setattr("flashdown.lab.tournament.contest.play_seating", stop_in_second)
            done = run(folder, "--jobs", 1, *flags)
        assert (done.exit_code, "Run the same command again" in done.stderr) == (1, True), done.output
        return done

    return interrupt


def signalled(number, at_start, folder, *flags):
    """Runs the command until the bots with PAUSE have started so often, and returns what it printed."""
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.MonkeyPatch.context() as patch:
        listener.settimeout(5 * PATIENT)
        patch.setenv("PAUSE_PORT", str(listener.getsockname()[1]))
        patch.setenv("PAUSE_COUNT", str(folder.parent / f"starts-{number}"))
        patch.setenv("PAUSE_AT", str(at_start))
        words = [sys.executable, "-m", "flashdown", "tournament", *map(str, [folder, *flags])]
        with subprocess.Popen(words, stdout=subprocess.PIPE) as command:
            try:
                with listener.accept()[0]:
                    command.send_signal(number)
                    return command.communicate(timeout=PATIENT)[0]
            finally:
                command.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
@pytest.mark.parametrize("working", [4, pytest.param(20, marks=pytest.mark.everywhere)])
def test_a_class_is_checked_interrupted_and_resumed_to_the_same_ranking(tmp_path, working):
    folder, saved = tmp_path / "in", tmp_path / "in" / "results"
    names = write_class(folder, working, top=PAUSE)
    checked = by_name(results(folder, "--check", status=1))
    assert {name for name, each in checked.items() if not each["broken"]} == names
    for file, (_, reason) in BROKEN.items():
        assert reason in checked[file.removesuffix(".py")]["reason"]

    flags = ["--edition", "classic", "--rounds", 2, "--seconds", PATIENT, "--save", saved, "--json"]
    so_far = json.loads(signalled(signal.SIGINT, 4 * working, folder, *flags))
    assert (so_far["finished"], bool(so_far["ranking"])) == (False, True)
    assert 0 < so_far["rounds_played"] < so_far["rounds_planned"]
    later = json.loads(signalled(signal.SIGTERM, 5, folder, *flags))
    assert so_far["rounds_played"] < later["rounds_played"] < later["rounds_planned"]
    assert signalled(signal.SIGKILL, 5, folder, *flags, "--jobs", 2) == b""
    resumed = CliRunner().invoke(main, ["tournament", *map(str, [folder, *flags, "--jobs", 0])])
    assert resumed.exit_code == 0, resumed.output

    unbroken = results(folder, *flags, "--seed", so_far["seed"], "--save", tmp_path / "unbroken")
    assert json.loads(resumed.stdout) == unbroken == json.loads((saved / "ranking.json").read_bytes())
    assert {each["name"] for each in unbroken["ranking"]} == names
    assert [each["broken"] for each in unbroken["unranked"]] == [True] * 10
    assert {each.name for each in saved.iterdir()} == {each.name for each in tmp_path.glob("unbroken/*")}


@pytest.mark.parametrize("kept_lines", [0, 2, 5])
def test_a_half_written_line_is_played_again(tmp_path, entries, kept_lines):
    whole, journal = results(entries, "--save", tmp_path / "out"), tmp_path / "out" / JOURNAL
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join(lines[:kept_lines]) + lines[kept_lines][:20])
    assert results(entries, "--save", tmp_path / "out") == whole


def test_a_seating_that_was_stored_without_its_last_rounds_is_played_again(tmp_path, entries):
    whole, journal = results(entries, "--save", tmp_path / "out"), tmp_path / "out" / JOURNAL
    lines = [json.loads(line) for line in journal.read_bytes().splitlines()]
    next(line for line in lines if "outcomes" in line)["outcomes"].pop()
    journal.write_text("\n".join(map(json.dumps, lines)))
    assert results(entries, "--save", tmp_path / "out") == whole


def test_a_finished_contest_is_only_reported_again(tmp_path, entries):
    first, log = results(entries, "--save", tmp_path / "out"), (entries / "a/log.txt").read_text()
    (tmp_path / "out/ranking.html").unlink()
    assert results(entries, "--save", tmp_path / "out") == first
    assert (entries / "a/log.txt").read_text() == log
    assert (tmp_path / "out/ranking.html").exists()


def test_other_flags_or_entrants_are_refused_and_nothing_is_lost(tmp_path, entries, interrupted):
    save = ["--save", tmp_path / "out"]
    assert "nfinished" in interrupted(entries, *save).stdout
    journal = (tmp_path / "out" / JOURNAL).read_bytes()
    write(tmp_path, {"rules.toml": "hand_size = 3"})
    for flags, complaint in [
        (["--rounds", 3], "--rounds was 2, not 3"),
        (["--seed", 2], "--seed was 1, not 2"),
        (["--with", "easy"], '--with was "", not "easy"'),
        (["--megabytes", 500], "--megabytes was 1024, not 500"),
        (["--rules", tmp_path / "rules.toml"], "the rule hand_size was 7, not 3"),
    ]:
        done = run(entries, *save, *flags)
        assert (done.exit_code, complaint in done.stderr) == (2, True), done.output
    for number, (file, how) in enumerate(
        [
            *((file, "changed") for file in ("b.py", "_shared.py", "a/weights.txt")),
            *((file, "added") for file in ("c.py", "a/helper.py")),
            ("b.py", "removed"),
        ]
    ):
        copy = write(shutil.copytree(entries, tmp_path / str(number)), {file: "# new"})
        if how == "removed":
            (copy / file).rename(copy / "z.py")
        done = run(copy, *save)
        assert (done.exit_code, f"{file} was {how}" in done.stderr) == (2, True), done.output
    assert (tmp_path / "out" / JOURNAL).read_bytes() == journal
    assert run(entries, "--check").exit_code == 0  # The bot writes its log again.
    assert results(entries, *save)["finished"]


def test_code_that_changes_during_a_contest_stops_it(tmp_path, entries, monkeypatch):
    def edit_and_play(*arguments):
        write(entries, {"b.py": bot("return view.legal[-1]")})
        return play_seating(*arguments)

    monkeypatch.setattr("flashdown.lab.tournament.contest.play_seating", edit_and_play)
    done = run(entries, "--json", "--save", tmp_path / "out")
    assert (done.exit_code, json.loads(done.stdout)["rounds_played"]) == (1, 0)
    assert "b.py has changed during the contest" in done.stderr


def test_two_runs_on_one_folder_are_refused(tmp_path, entries):
    with closing(SaveFolder(tmp_path / "out", entries)):
        done = run(entries, "--save", tmp_path / "out")
    assert (done.exit_code, "still running" in done.stderr) == (2, True)


def test_without_save_an_unfinished_contest_goes_on_and_few_are_kept(entries, interrupted, cache):
    for number in range(CACHED_CONTESTS + 2):
        write(cache, {f"{number}/{JOURNAL}": ""})
    interrupted(entries)
    assert "Going on with the unfinished contest: 1 of 2 seatings done" in run(entries).stderr
    log = (entries / "a/log.txt").read_text()
    assert (run(entries).stderr, (entries / "a/log.txt").read_text() != log) == ("", True)
    assert len(list(cache.iterdir())) == CACHED_CONTESTS


def test_a_folder_of_version_1_goes_on(tmp_path):
    first = "class First:\n    def choose(self, view):\n        return view.legal[0]\n"
    files = {"a.py": first, "b.py": first, "c.py": first.replace("return ", ""), "eve.zip": "PK"}
    write(tmp_path / "in", files)
    write(tmp_path / "out", {JOURNAL: (STORED / "contest-1.jsonl").read_bytes()})
    found = results(tmp_path / "in", "--save", tmp_path / "out")
    assert (found["finished"], found["rounds_played"]) == (True, 4)
    assert [each["name"] for each in found["unranked"]] == ["c", "eve.zip"]
    lines = (tmp_path / "out" / JOURNAL).read_text().splitlines()
    assert [json.loads(line)["number"] for line in lines if '"type":"seating"' in line] == [0, 1]


def test_a_newer_version_is_refused(tmp_path, entries):
    write(tmp_path / "out", {JOURNAL: '{"version": 2}\n{}'})
    assert "a newer Flashdown wrote it" in run(entries, "--save", tmp_path / "out").stderr
