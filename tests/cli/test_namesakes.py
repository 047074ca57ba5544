"""`flashdown serve` with bots whose classes share a name."""

import sys

import pytest

from flashdown import Match
from flashdown.bot_imports import Imports
from flashdown.cli.serve import _load_bots
from flashdown.server.program_names import ProgramNames
from flashdown.server.programs import Programs
from tests.cli.serving import serving

pytestmark = pytest.mark.slow

OLD, NEW = "old/bot.py:Spender", "new/bot.py:Spender"
BOT = """
class Spender:
    def choose(self, view):
        from bots_helper import PLACE
        return view.legal[PLACE]
"""


def write_bots(root):
    for folder, place in (("old", 0), ("new", -1)):
        (root / folder).mkdir()
        (root / folder / "bot.py").write_text(BOT)
        (root / folder / "bots_helper.py").write_text(f"PLACE = {place}")


def test_the_lobby_tells_them_apart_and_the_first_keeps_its_seats(tmp_path, monkeypatch):
    write_bots(tmp_path)
    monkeypatch.chdir(tmp_path)
    with serving(tmp_path, "--bot", OLD) as server:
        assert server.setup()["programs"] == ["Spender"]
    with serving(tmp_path, "--bot", f"{tmp_path}/{NEW}", "--bot", OLD) as server:
        assert server.setup()["programs"] == ["Spender (new)", "Spender (old)"]
    names = ProgramNames([NEW, OLD])
    names.remember_in(tmp_path / "data/bots.json")
    assert names["Spender"] == OLD


async def test_stored_seats_are_played_by_their_own_bots(tmp_path, monkeypatch):
    Imports.leave()  # An earlier test may have run a bot in this process.
    write_bots(tmp_path)
    monkeypatch.chdir(tmp_path)
    path, match = sys.path[:], Match("classic", seed=2)
    programs, view = Programs(_load_bots((OLD, NEW))), match.view(match.asking)
    try:
        names = ("Spender", "Spender (old)", "Spender (new)")
        chosen = [await programs.choose(name, "CCCCC", view) for name in names]
    finally:
        programs.stop()
    assert chosen == [view.legal[0], view.legal[0], view.legal[-1]]
    assert (len(view.legal) > 1, sys.path) == (True, path)


def test_a_name_has_only_what_tells_a_bot_from_its_namesakes():
    specs = [
        "/srv/v1/x/bot.py:A",
        "/srv/v2/x/bot.py:A",
        "/srv/a.py:A",
        "kit.bots:A",
        "/srv/a.py:B",
        "/srv/./a.py:B",
    ]
    assert list(ProgramNames(specs)) == ["A (v1/bot.py)", "A (v2/bot.py)", "A (a.py)", "A (kit.bots)", "B"]


def test_a_name_finds_its_bot_as_others_come_and_go():
    for specs in ([OLD], [NEW, OLD], [NEW, "third.py:Spender", OLD]):
        assert ProgramNames(specs)["Spender (old)"] == ProgramNames(specs)["Spender (old/bot.py)"] == OLD


async def test_a_namesake_does_not_take_the_seats_of_a_bot_that_has_gone():
    match = Match("classic", seed=2)
    assert await Programs(ProgramNames([NEW])).choose("Spender (old)", "CCCCC", match.view(0)) is None


def test_a_name_from_before_any_were_kept_goes_to_the_first_flag_for_good(tmp_path):
    (tmp_path / "bots.json").write_text("damaged")
    for specs in ([OLD, NEW], [NEW, OLD]):
        names = ProgramNames(specs)
        names.remember_in(tmp_path / "bots.json")
        assert names["Spender"] == OLD
