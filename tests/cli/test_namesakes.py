"""`flashdown serve --bot`: which bots it offers, and which of them a stored seat finds."""

import json
from pathlib import Path
from random import Random

import click
import pytest
from aiohttp.test_utils import TestClient, TestServer

from flashdown import Match
from flashdown.cli.live_bots import check_offered_bots
from flashdown.server.app import make_app
from flashdown.server.offered_bots import OfferedBots
from flashdown.server.reach.addresses import Addresses
from flashdown.store.sqlite import SqliteStore
from flashdown.user_bots.finding import find_bot
from tests.cli.serving import serving
from tests.server.harness import Server

pytestmark = pytest.mark.slow

STORED = json.loads((Path(__file__).parents[1] / "server/stored/seats-by-class-name.json").read_bytes())
OLD, NEW = "old/bot.py:Spender", "new/bot.py:Spender"
BOT = """
class Spender:
    def choose(self, view):
        from bots_helper import PLACE
        return view.legal[PLACE]
"""


@pytest.fixture(autouse=True)
def two_versions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, place in (("old", 0), ("new", -1), ("class/old", 0)):
        Path(folder).mkdir(parents=True)
        Path(folder, "bot.py").write_text(BOT)
        Path(folder, "bots_helper.py").write_text(f"PLACE = {place}")


def offering(*flags, data=None):
    return OfferedBots({find_bot(each): "Spender" for each in flags}, data)


def names(ids):
    return [each.rpartition("#")[0] for each in ids]


def folder_of(bots, stored):
    return (key := bots.find(stored)) and str(bots._bots[key].source.file.parent.relative_to(Path.cwd()))


def test_the_lobby_tells_them_apart_and_shows_no_path(tmp_path):
    with serving(tmp_path, "--bot", f"{tmp_path}/{NEW}", "--bot", OLD, "--bot", "./old/") as server:
        ids = server.setup()["programs"]
    assert names(ids) == ["Spender (new)", "Spender (old)"]
    assert tmp_path.name not in str(ids)
    assert not Path("data/bots.json").exists()


def test_of_a_folder_the_broken_are_named_and_the_rest_offered(capsys):
    Path("class/ann.py").write_text(BOT)
    Path("class/bob.py").write_text("def (")
    Path("class/eve.zip").touch()
    Path("class/_sam.py").touch()
    assert names(OfferedBots(check_offered_bots(["class"])).ids) == ["ann", "old"]
    told = capsys.readouterr().err
    assert "bob is left out: it failed to load" in told
    assert "eve.zip is left out: it is an archive" in told
    assert "_sam.py is left out: its name starts with _" in told


@pytest.mark.parametrize(
    ("flag", "cause"),
    [("bob.py", "SyntaxError"), ("gone.py", "no such file"), ("empty", "no bot that can play")],
)
def test_a_flag_that_offers_nothing_is_refused(flag, cause):
    Path("bob.py").write_text("def (")
    Path("empty").mkdir()
    with pytest.raises(click.BadParameter, match=cause):
        check_offered_bots([flag])


async def test_each_has_its_own_modules():
    bots, match = OfferedBots(check_offered_bots([OLD, NEW])), Match("classic", seed=2)
    view = match.view(match.asking)
    try:
        chosen = [await bots.choose(each, "CCCCC", view) for each in bots.ids]
    finally:
        bots.stop()
    assert chosen[0] == view.legal[0] != view.legal[-1] == chosen[1]


def test_a_name_has_only_what_tells_a_bot_from_its_namesakes():
    places = ["v1/x/bot.py", "v2/x/bot.py", "a.py"]
    for file in map(Path, places):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    bots = offering(*[f"{each}:A" for each in places], "json.tool:A", "a.py:B", "./a.py:B", "a.py:Hard")
    assert names(bots.ids) == [
        "A (v1/bot.py)",
        "A (v2/bot.py)",
        "A (a.py)",
        "A (json.tool)",
        "B",
        "Hard (a.py)",
    ]


@pytest.mark.parametrize("before", [[OLD], [OLD, NEW], ["old"], ["old", "class/old"]])
@pytest.mark.parametrize("after", [[OLD], [NEW, OLD], ["new", "old"], ["class/old", "old/bot.py"]])
def test_a_seat_finds_its_bot_as_others_come_and_go(before, after):
    assert folder_of(offering(*after), offering(*before).ids[0]) == "old"


def test_a_seat_finds_a_bot_whose_files_have_moved():
    assert Path(folder_of(offering("new", "class/old"), offering("old").ids[0])) == Path("class/old")


def test_a_namesake_does_not_take_the_seats_of_a_bot_that_has_gone():
    for stored in ("Spender (old)", offering(OLD, NEW).ids[0]):
        assert offering(NEW).find(stored) is None


def test_a_class_name_from_an_earlier_release_finds_its_bot():
    for flags in ([OLD], [NEW, OLD], ["new", "old"], ["old", "new"]):
        assert [folder_of(offering(*flags), each) for each in ("Spender (old)", "Spender (old/bot.py)")] == [
            "old"
        ] * 2


def test_with_nothing_to_tell_them_apart_the_first_flag_has_it(tmp_path):
    Path("bots.json").write_text("damaged")
    assert folder_of(offering(NEW, OLD, data=tmp_path), "Spender") == "new"
    assert folder_of(offering("old", "new"), "Spender") == "old"


@pytest.mark.parametrize("flags", [[OLD, NEW], [NEW, OLD], ["new/", "old/bot.py"]])
async def test_a_table_that_an_earlier_release_stored_keeps_its_bots(tmp_path, flags):
    here = tmp_path.parts[::-1]  # In place of /srv, where the bots were.
    holders = {name: [kind, [*parts[:2], *here]] for name, (kind, parts) in STORED["bots.json"].items()}
    (tmp_path / "bots.json").write_text(json.dumps(holders))
    store, bots = SqliteStore(tmp_path), offering(*flags, data=tmp_path)
    await store.append("CCCCC", 0, [each.encode() for each in STORED["record"]])
    app = make_app(store, Addresses("127.0.0.1", 8000, None, lambda: None, None), Random(1), bots=bots)
    async with TestClient(TestServer(app, host="127.0.0.1")) as http:
        ann = await Server(http, store, None).come_back("CCCCC", STORED["token"])
    await store.close()
    shown = [seat["program"] for seat in ann.room["seats"][1:]]
    assert set(shown) == set(bots.ids)
    assert [folder_of(bots, each) for each in shown] == ["old", "old", "new"]
    assert json.loads((tmp_path / "bots.json").read_text()) == holders
