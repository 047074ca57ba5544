"""A bot works whatever its file is called, and whatever it starts or imports."""

import pickle
import subprocess
import sys

import pytest

from flashdown.user_bots.finding import find_bot
from flashdown.user_bots.process import BotLimits, BotProcess
from tests.user_bots.running import bot, fault_of, first_view, start, write

pytestmark = pytest.mark.slow

HELPER = "def pick(view):\n    return view.legal[0]\n"
WRONG = "raise AssertionError('the wrong module')"
OTHER = "class Other:\n    choose = lambda self, view: view.legal[-1]\n"
DATACLASS = """
    import pickle
    from dataclasses import dataclass
    @dataclass
    class Plan:
        depth: "int" = 1
    def deeper(plan):
        return Plan(plan.depth + 1)
"""
POOLS = """
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor
    context = multiprocessing.get_context({method!r})
    with context.Pool(1) as pool, ProcessPoolExecutor(1, context) as executor:
        assert pool.map(deeper, [Plan()]) == [*executor.map(deeper, [Plan()])] == [Plan(2)]
"""
HEALTHY = {
    "named random": {"random.py": bot("random.choice([1])")},
    "named as what it imports": {"statistics/statistics.py": bot("import statistics; statistics.mean([1])")},
    "named flashdown": {"flashdown.py": bot(top="from flashdown import Play")},
    "named __init__": {"__init__.py": bot()},
    "odd name": {"Zoë's my-bot.v2.py": bot("assert pickle.loads(pickle.dumps(Plan())) == Plan()", DATACLASS)},
    "notepad": {"sam.PY.txt": b"\xef\xbb\xbf" + bot(top="# é").replace("\n", "\r\n").encode()},
    "helper": {"a.py": bot("return _help.pick(view)", "import _help"), "_help.py": HELPER},
    "relative": {"a/bot.py": bot("from . import helper; return helper.pick(view)"), "a/helper.py": HELPER},
    "helper imports it": {
        "a/bot.py": bot("import helper; assert helper.bot.Mine is Mine"),
        "a/helper.py": "import bot",
    },
    "helpers named like others": {
        "a/bot.py": bot("import queue, click.sub; queue.pick(view); click.sub.pick(view)"),
        "a/queue.py": HELPER,
        "a/click/__init__.py": "",
        "a/click/sub.py": "from queue import pick",
    },
    "such a helper, through importlib": {
        "a/bot.py": bot("import importlib; importlib.import_module('statistics').pick(view)"),
        "a/statistics.py": HELPER,
    },
    "such a helper, through pickle": {
        "a/bot.py": bot("import pickle; pickle.load(open('model', 'rb'))(view)"),
        "a/statistics.py": HELPER,
        "a/model": b"cstatistics\npick\n.",
    },
    "a helper named like a module in use": {
        "a/bot.py": bot("from . import random as own; own.pick(view); random.choice([1])"),
        "a/random.py": HELPER,
    },
    "rivals named like modules": {"a.py": bot("import queue, click"), "queue.py": WRONG, "click.py": WRONG},
    "data": {"a/bot.py": bot("open('w.txt').close()"), "a/w.txt": ""},
    "imported": {"a/bot.py": "from flashdown import Bot\nfrom .agent import Mine", "a/agent.py": bot()},
    "subclass": {"a.py": bot("1 / 0") + "class Child(Mine):\n    choose = lambda self, view: view.legal[0]"},
    "private": {"a.py": bot() + "class _Rollout:\n    choose = lambda self, view: None\nAlias = Mine"},
    "a part with arguments": {"a.py": bot() + OTHER + "    def __init__(self, depth): pass"},
    "spelled": {"a.py": bot("return f' {spell(view.legal[0]).upper()}\\n'", "from flashdown import spell")},
    "noisy": {"a.py": bot("os.write(1, b'x' * 10**5); print('x' * 10**5); assert not os.read(0, 9)")},
    "script": {
        "a.py": bot(top="import argparse\nargparse.ArgumentParser().parse_args()")
        + "if __name__ == '__main__':\n    input()"
    },
    "threads, asyncio and programs": {
        "a.py": bot(
            """
            import asyncio, subprocess
            assert asyncio.run(asyncio.to_thread(subprocess.call, [sys.executable, "-c", "print(1)"])) == 0
            """
        )
    },
}


def plays(process):
    with process:
        return process.choose(view := first_view()) == view.legal[0]


@pytest.mark.parametrize("files", HEALTHY.values(), ids=HEALTHY)
def test_these_bots_play(tmp_path, files):
    assert plays(start(tmp_path, files))


@pytest.mark.parametrize("method", ["spawn"] if sys.platform == "win32" else ["spawn", "fork", "forkserver"])
def test_a_pool_can_use_the_bots_own_functions_and_classes(tmp_path, method):
    files = {"my-bot.v2.py": bot(POOLS.format(method=method), DATACLASS), "random.py": WRONG}
    assert plays(start(tmp_path, files))


def test_it_reads_what_it_pickled_when_it_ran_as_a_script(tmp_path):
    trains = "if __name__ == '__main__':\n    open('plan', 'wb').write(pickle.dumps(Plan(7)))"
    files = {"a.py": bot("assert pickle.load(open('plan', 'rb')) == Plan(7)", DATACLASS) + trains}
    subprocess.run([sys.executable, "a.py"], cwd=write(tmp_path, files), check=True)
    assert plays(start(tmp_path, files))


def test_its_data_is_beside_it_or_else_in_the_commands_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "in/a.py": bot(
            "raise KeyError(self.read)", members="def __init__(self): self.read = open('w').read()"
        )
    }
    for data, told in ({}, "No such file"), ({"w": "far"}, "'far'"), ({"in/w": "near"}, "'near'"):
        with start(tmp_path, files | data) as process:
            assert told in fault_of(process).cause


@pytest.mark.parametrize("typed", ["kit.mine", "kit.mine:Mine"])
def test_a_module_is_found_in_the_commands_folder(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(
        write(tmp_path, {"kit/__init__.py": "", "kit/mine.py": bot("open('w').close()"), "w": ""})
    )
    assert plays(BotProcess(find_bot(typed), BotLimits()))


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there")
def test_a_link_gets_the_modules_beside_it_and_beside_its_target(tmp_path):
    code = bot("import _shared, helper; from . import helper")
    write(tmp_path, {"v2/a.py": code, "v2/helper.py": HELPER, "_shared.py": ""})
    (tmp_path / "latest.py").symlink_to("v2/a.py")
    assert plays(start(tmp_path, {}, "latest.py"))


def test_a_class_can_be_named(tmp_path):
    with start(tmp_path, {"a.py": bot() + OTHER + "    manual = True"}, "a.py:Other") as process:
        assert process.choose(view := first_view()) == view.legal[-1] != view.legal[0]
        assert (process.class_name, process.manual) == ("Other", True)


@pytest.mark.parametrize(
    ("code", "typed", "summary"),
    [
        (bot() + OTHER, "a.py", "it has several bots (Mine, Other)"),
        (bot(), "a.py:Mien", "did you mean 'Mine'?"),
        (bot(top="from collections import Counter"), "a.py:Counter", "no class Counter with a method choose"),
        (HELPER, "a.py", "it has no class with a method choose(self, view)"),
        (bot(members="def __init__(self, depth): pass"), "a.py", "Give a default to depth"),
        ("\nclass Mine\n", "a.py", "raised SyntaxError at line 2 of a.py"),
        (
            "import nothing_like_it",
            "a.py",
            "raised ModuleNotFoundError for nothing_like_it at line 1 of a.py",
        ),
        ("name = input()", "a.py", "raised EOFError at line 1 of a.py"),
        (pickle.dumps(print), "a.py", "raised "),
    ],
    ids=["several", "misspelt", "no bot", "none", "arguments", "syntax", "import", "input", "binary"],
)
def test_a_bot_that_cannot_be_loaded_is_told_why(tmp_path, code, typed, summary):
    process = start(tmp_path, {"a.py": code}, typed)
    fault = fault_of(process)
    assert (fault.cause.startswith("failed to load: "), process.ended) == (True, True)
    assert summary in fault.summary
    assert "user_bots" not in fault.cause.replace(str(tmp_path), "")
