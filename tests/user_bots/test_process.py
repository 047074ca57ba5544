"""What a bot can count on in its process, and what its command hears when it fails."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from flashdown import Match, Rules, make_bot
from flashdown.rules.editions import EDITIONS
from flashdown.user_bots import process as process_module
from flashdown.user_bots.faults import BotFault, BotInterrupted
from tests.user_bots.running import PATIENT, bot, fault_of, first_view, start

pytestmark = pytest.mark.slow

EAT = "self.kept = [b'x' * 2**24 for _ in range(25)]"  # It stops by itself at 400 MB.
TO_THE_PIPE = "os.write(int(sys.orig_argv[-2]), {})"
COUNTS = bot("self.asked += 1\nraise KeyError(self.asked)", members="asked = 0")
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals, forks or pipes' numbers")


def last_line(fault):
    return fault.cause.splitlines()[-1]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_bot_sees_just_the_views_of_a_match_and_each_round_has_one_growing_history(
    tmp_path, monkeypatch, edition
):
    monkeypatch.setattr(process_module, "_MOVES_PER_MEMO", 7)
    choose = "print(view.history is self.history, ascii(view), file=LOG)\nself.history = view.history"
    code = bot(choose, "LOG = open('log', 'w')", "history = None")
    expected, chooser = [], make_bot("easy", 1)
    with start(tmp_path, {"a.py": code}) as process:
        for seed in (1, 1, 2):
            rules = Rules(edition, target=0, partners=True, seven_zero=True, jump_in=True)
            match, asked = Match(rules, 4, seed), set()
            while not match.over:
                view = match.view(match.asking)
                expected.append(f"{view.seat in asked} {view!a}")
                asked.add(view.seat)
                assert process.choose(view, instance=view.seat) is view.legal[0]
                match.apply(chooser.choose(view))
    assert (tmp_path / "log").read_text().splitlines() == expected  # So the bot's file was closed, too.


def test_each_key_has_its_own_instance_until_it_is_the_longest_unused(tmp_path, monkeypatch):
    monkeypatch.setattr(process_module, "MOST_INSTANCES", 2)
    with start(tmp_path, {"a.py": COUNTS}) as process:
        assert [last_line(fault_of(process, instance=key))[-1] for key in "abacaba"] == [*"1121314"]
        process.renew(0)
        assert last_line(fault_of(process, instance="a")) == "KeyError: 1"


def test_luck_seeds_the_global_generators_and_strings_hash_alike(tmp_path):
    files = {"a.py": bot("raise KeyError(random.random(), hash('a'))")}
    with start(tmp_path, files, luck=1) as one, start(tmp_path, files, luck=2) as two:
        first = fault_of(one).cause
        assert fault_of(two).cause != first
        two.renew(1)
        assert fault_of(two).cause == first


@pytest.mark.parametrize(("prints", "heard"), [(True, "one two\n"), (False, "")])
def test_prints_never_reach_standard_output(tmp_path, capfd, prints, heard):
    with start(tmp_path, {"a.py": bot("os.write(1, b'one '); print('two')")}, prints=prints) as process:
        process.choose(first_view())
    assert capfd.readouterr() == ("", heard)


@pytest.mark.parametrize(
    ("choose", "cause", "summary"),
    [
        ("{}[view.hand]", "raised an error:\nTraceback", "raised KeyError at line 6 of a.py"),
        ("random.choice([])", "raised an error", "raised IndexError at line 6 of a.py"),
        ("sys.exit(3)", "tried to exit", "tried to exit at line 6 of a.py"),
        ("raise KeyboardInterrupt", "raised an error", "raised KeyboardInterrupt at line 6 of a.py"),
        ("input()", "raised an error", "raised EOFError at line 6 of a.py"),
        ("raise ValueError('\\x1b[2J\\ud800' * 10**5)", "raised", "raised ValueError at line 6 of a.py"),
        ("return view.hand[0]", "made an illegal move", "returned a card in place of a move"),
        ("return 'timeout'", "made an illegal move", "returned text that spells no move"),
    ],
)
def test_a_mistake_has_one_summary_in_any_position_and_leaves_the_process_fit(
    tmp_path, choose, cause, summary
):
    with start(tmp_path, {"a.py": bot(choose)}) as process:
        for fault in (fault_of(process, first_view(seed)) for seed in (1, 2)):
            assert (fault.cause[: len(cause)], fault.summary, process.ended) == (cause, summary, False)
            assert fault.cause.replace("\n", "").isprintable()
            assert "child.py" not in fault.cause


@pytest.mark.parametrize(
    ("code", "limits", "summary"),
    [
        (bot("while True: pass"), {"to_move": 0.2}, "took more than 0.2 s"),
        (bot("import re; re.match('(a+)+b', 'a' * 99)"), {"to_move": 0.2}, "took more than 0.2 s"),
        (bot(), {"to_move": 1e-9}, "took more than 1e-09 s"),
        (bot(top="while True: pass"), {"to_load": 0.5}, "failed to load: took more than 0.5 s"),
        (bot(members="def __init__(self):\n    while True: pass"), {"to_load": 0.5}, "failed to load: took"),
        (bot(EAT), {"megabytes": 250}, "used more than 250 MB of memory"),
        (bot(f"{EAT}\nwhile True: pass"), {"megabytes": 250}, "used more than 250 MB of memory"),
        (bot("raise MemoryError"), {"megabytes": 1024}, "used more than 1,024 MB of memory"),
        (bot("raise MemoryError"), {}, "ran out of memory"),
        (bot("os._exit(3)"), {}, "exited with status 3"),
        pytest.param(bot("os.abort()"), {}, "crashed with SIGABRT", marks=unix_only),
        pytest.param(bot(TO_THE_PIPE.format(b"\x80\x04N.\n")), {}, "wrote to the", marks=unix_only),
        pytest.param(bot(TO_THE_PIPE.format(b"-1\n")), {}, "wrote to the", marks=unix_only),
    ],
    ids=[
        *("loop", "loop in C", "late", "loop on import", "loop in init", "memory", "memory and loop"),
        *("MemoryError", "MemoryError with no limit", "exit", "crash", "pickle", "no such move"),
    ],
)
def test_a_worse_fault_ends_the_process(tmp_path, code, limits, summary):
    process = start(tmp_path, {"a.py": code}, **limits)
    assert fault_of(process).summary.startswith(summary)
    assert process.ended
    assert fault_of(process).summary.startswith(summary)


@pytest.mark.parametrize(
    ("stop", "raised", "told"),
    [("interrupt", BotInterrupted, ", in choose"), ("close", BotFault, "was stopped")],
)
@unix_only
def test_another_thread_can_stop_a_bot_that_is_thinking(tmp_path, monkeypatch, stop, raised, told):
    monkeypatch.setattr(process_module, "_TO_LOCATE", PATIENT)
    os.mkfifo(tmp_path / "thinking")
    code = bot("open('thinking', 'w').close()\nwhile True: pass")
    with start(tmp_path, {"a.py": code}) as process, ThreadPoolExecutor() as threads:
        asking = threads.submit(process.choose, first_view())
        (tmp_path / "thinking").read_text()
        getattr(process, stop)()
        assert isinstance(asking.exception(), raised)
        assert told in asking.exception().cause


def test_the_commands_own_memory_is_not_charged_to_a_bot(tmp_path):
    held = b"x" * (260 << 20)
    with start(tmp_path, {"a.py": bot()}, megabytes=250) as process:
        assert process.choose(view := first_view()) is view.legal[0]
    del held


@pytest.mark.skipif(sys.platform != "linux", reason="It forks, and asks which pages are shared")
@pytest.mark.parametrize(("in_each_worker", "exceeds"), [(0, False), (50, True)])
def test_memory_that_workers_share_counts_once(tmp_path, in_each_worker, exceeds):
    top = f"""
        import multiprocessing
        TABLE, context = b"x" * (100 << 20), multiprocessing.get_context("fork")
        ready = context.Barrier(5)
        def work():
            own = b"x" * ({in_each_worker} << 20)
            ready.wait()
            context.Event().wait()
        for _ in range(4):
            context.Process(target=work, daemon=True).start()
        ready.wait()
        open("pid", "w").write(str(os.getpid()))
    """
    with start(tmp_path, {"a.py": bot(top=top)}) as process:
        process.wait_until_loaded()
        tree = process_module.ProcessTree(int((tmp_path / "pid").read_text()))
        tree.look_for_children()
        assert tree.exceeds(250 << 20, thorough=True) == exceeds


@unix_only
def test_a_fork_that_has_left_the_group_does_not_hide_the_bots_exit(tmp_path):
    choose = """
        import time
        if pid := os.fork():
            os.setpgid(pid, pid)
            open("pid", "w").write(str(pid))
            os._exit(3)
        time.sleep(600)
    """
    process = start(tmp_path, {"a.py": bot(choose)})
    try:
        assert fault_of(process).cause == "exited with status 3"
    finally:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(int((tmp_path / "pid").read_text())).kill()
