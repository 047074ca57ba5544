"""Users' bots are found by what people type and what pupils hand in."""

import ntpath
import os
from pathlib import Path

import pytest

from flashdown.rules.formats.saved_round import LONGEST_NAME
from flashdown.user_bots import finding
from flashdown.user_bots.finding import (
    BotNotFoundError,
    BotSource,
    distinct_names,
    find_bot,
    find_bots,
    read_players,
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))


def hand_in(*files):
    for file in map(Path, files):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("raise SystemExit('finding a bot must not run it')")


@pytest.mark.parametrize(
    ("typed", "name", "file", "class_name"),
    [
        ("ann.py", "ann", "ann.py", None),
        (" ann.py : Quick ", "Quick", "ann.py", "Quick"),
        ("~/ann.py", "ann", "ann.py", None),
        ("LOUD.PY", "LOUD", "LOUD.PY", None),
        ("bob", "bob", "bob/bot.py", None),
        ("bob/", "bob", "bob/bot.py", None),
        ("bob/bot.py", "bob", "bob/bot.py", None),
        ("bob:Quick", "Quick", "bob/bot.py", "Quick"),
        ("_hidden.py", "_hidden", "_hidden.py", None),
    ],
)
def test_a_bot_is_named_by_its_file_or_folder(tmp_path, typed, name, file, class_name):
    hand_in("ann.py", "LOUD.PY", "bob/bot.py", "bob/helper.py", "_hidden.py")
    found = find_bot(typed)
    assert (found.name, found.file, found.class_name) == (name, tmp_path / file, class_name)


@pytest.mark.parametrize("typed", ["ann", "ann:Quick", "kit:Quick", "kit.bot", "plain.inner", "json:Quick"])
def test_a_module_is_found_without_importing_it(typed):
    hand_in("ann.py", "kit/__init__.py", "kit/bot.py", "plain/inner.py")
    assert find_bot(typed).module == typed.partition(":")[0]


def test_a_drives_colon_names_no_class(monkeypatch):
    monkeypatch.setattr(os.path, "splitdrive", ntpath.splitdrive)
    assert finding._split_class(r"C:\bots\ann.py") == (r"C:\bots\ann.py", None)
    assert finding._split_class(r"C:\bots\ann.py:Quick") == (r"C:\bots\ann.py", "Quick")
    assert finding._split_class("C:bob") == ("C:bob", None)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("gone.py", "gone.py: there is no such file"),
        ("gone:Quick", "gone: there is no such file, folder or module"),
        (":Quick", "names no bot"),
        ("eve.zip", "eve.zip: it is an archive. Unpack it"),
        ("class", "class: it has ann.py and bob, but no bot.py"),
        ("hrad", "unknown player 'hrad': did you mean 'hard'?"),
    ],
)
def test_what_is_no_bot_is_refused_with_the_cause(typed, cause):
    hand_in("eve.zip", "class/ann.py", "class/bob/bot.py")
    with pytest.raises(BotNotFoundError) as caught:
        read_players(f"hard,{typed}")
    assert cause in str(caught.value)


def test_everything_in_a_folder_plays_or_has_a_reason(tmp_path):
    playing = {
        "ann": "ann.py",
        "bob": "bob/Bot.py",
        "cy": "cy/mine.py",
        "dee": "dee.py.py",
        "robin": "robin/robin/bot.py",
        "sam": "sam.py.txt",
    }
    hand_in(*playing.values(), "bob/helper.py", "cy/lib/tools.py", "robin/__MACOSX/robin/bot.py")
    hand_in("robin/env/pyvenv.cfg", "robin/env/lib/site.py", "_shared.py", ".DS_Store", "Thumbs.db")
    hand_in("eve.zip", "fay.ipynb", "gus/a.py", "gus/b.py", "hal.py", "Hal/bot.py", "ivy/ivy.zip", "jo.docx")
    hand_in("_kim/bot.py", ".lee.py", "max/_max.py", "._ann.py", ".git/HEAD", ".ipynb_checkpoints/ann.py")
    hand_in("__MACOSX/ann.py", "__pycache__/ann.pyc", "cy/_private.py")
    bots, others, skipped = find_bots(Path())
    assert skipped == [".lee.py", "_kim", "_shared.py"]
    assert {each.name: each.file for each in bots} == {key: tmp_path / file for key, file in playing.items()}
    assert {each.name: each.reason.partition(". ")[0] for each in others} == {
        "eve.zip": "it is an archive",
        "fay.ipynb": "it is a notebook",
        "gus": "it has a.py and b.py, but no bot.py",
        "hal.py": "Hal and hal.py would have the same name",
        "Hal": "Hal and hal.py would have the same name",
        "ivy": "its ivy.zip is an archive",
        "jo.docx": "it is no Python file",
        "max": "it has _max.py, but no bot.py",
    }


def test_namesakes_are_told_apart_and_a_level_keeps_its_name():
    hand_in("hard.py", "old/ann.py", "new/ann.py")
    players = read_players("hard.py, Hard,old/ann.py,new/ann.py,./old/ann.py,hard,")
    assert distinct_names(players) == [
        "hard (hard.py)",
        "hard",
        "ann (old)",
        "ann (new)",
        "ann (old)",
        "hard",
    ]


def test_a_comma_in_a_path_does_not_part_the_list():
    hand_in("class/Smith, John.py", "Lee, A, B/bot.py")
    players = read_players("class/Smith, John.py,hard, Lee, A, B:Quick,easy")
    assert distinct_names(players) == ["Smith, John", "hard", "Quick", "easy"]


def test_long_names_stay_distinct_and_fit_a_saved_round():
    long = "x" * LONGEST_NAME
    names = distinct_names([BotSource(long, Path(f"/{long}{end}/bot.py")) for end in "abc"])
    assert len(set(names)) == 3
    assert max(map(len, names)) == LONGEST_NAME
