"""`examples/train_agent.py` trains an agent, and that plays wherever a bot can."""

import ast
import json
import runpy
from contextlib import chdir
from pathlib import Path
from random import Random

import pytest
from aiohttp.test_utils import TestClient, TestServer
from click.testing import CliRunner
from msgspec.structs import replace

import flashdown
from flashdown.bots.levels import BotProfile
from flashdown.bots.seated import assisted
from flashdown.cli import main
from flashdown.server.app import make_app
from flashdown.server.offered_bots import OfferedBots
from flashdown.server.reach.addresses import Addresses
from flashdown.store.sqlite import SqliteStore
from flashdown.user_bots.finding import find_bot
from flashdown.user_bots.process import BotLimits
from tests.scripted_player import plain_action
from tests.server.harness import Server

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples/train_agent.py"
BOT = f"{EXAMPLE}:Trained"


def train(episodes):
    runpy.run_path(str(EXAMPLE))["main"](episodes)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("trained")):
        train(100)
    return folder


@pytest.fixture
def trained(folder, monkeypatch):
    monkeypatch.chdir(folder)


def simulate(*flags):
    return CliRunner().invoke(main, ["simulate", "--players", f"{BOT},random", "--seed", "1", *flags])


def test_it_uses_only_public_names_and_never_looks_at_the_match():
    nodes = list(ast.walk(ast.parse(EXAMPLE.read_text("utf-8"))))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {node.module for node in imports} == {"flashdown"}
    assert {each.name for node in imports for each in node.names} <= {*flashdown.__all__, "rl"}
    assert "match" not in {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_the_saved_agent_plays_in_the_simulator(trained):
    result = simulate("--edition", "classic", "--rounds", "20", "--jobs", "1", "--json")
    assert json.loads(result.stdout)["intervals"][0][0] > 0


@pytest.mark.everywhere
def test_after_longer_training_it_beats_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train(2000)
    result = simulate("--edition", "classic", "--rounds", "1500", "--json")
    assert json.loads(result.stdout)["intervals"][0][0] > 0.5


def test_the_simulator_says_why_it_cannot_play_another_game(trained):
    result = simulate("--edition", "flash")
    assert result.exit_code == 1
    assert "for edition='classic', but the game has edition='flash'" in " ".join(result.output.split())


async def test_it_makes_its_own_moves_at_a_live_table(trained, tmp_path, monkeypatch, caplog):
    answers, choose = [], OfferedBots.choose

    async def noting(bots, name, code, view):
        view = replace(view, history=tuple(view.history))  # The table's goes on growing.
        answers.append((view, await choose(bots, name, code, view)))
        return answers[-1][1]

    monkeypatch.setattr(OfferedBots, "choose", noting)
    monkeypatch.setattr(BotProfile, "thinking_time", lambda *_: 0)
    monkeypatch.setattr("flashdown.user_bots.live.LIMITS", BotLimits())
    store = SqliteStore(tmp_path)
    app = make_app(
        store,
        Addresses("127.0.0.1", 8000, None, lambda: None, None),
        Random(1),
        bots=OfferedBots({find_bot(BOT): "Trained"}),
    )
    async with TestClient(TestServer(app, host="127.0.0.1")) as http:
        _, ann = await Server(http, store, None).host(edition="classic")
        await ann.send("addbot", level="normal", program="Trained")
        await ann.send("start")
        while len(answers) < 8 and (update := await ann.read()):
            if update["type"] == "ping":
                await ann.socket.send_json(update | {"type": "pong"})
            elif update["type"] == "state" and ann.play and (action := plain_action(ann.play["legal"])):
                await ann.send("act", action=action, turn=ann.play["turn"])
    await store.close()
    agent = runpy.run_path(str(EXAMPLE))["Trained"]()
    assert [move for _, move in answers[:8]] == [assisted(agent, view) for view, _ in answers[:8]]
    assert len(answers) >= 8
    played = [event for event in answers[7][0].history if type(event) is flashdown.events.Played]
    chosen = [move.card for _, move in answers[:7] if isinstance(move, flashdown.Play)]
    assert [event.card for event in played if event.seat == 1] == chosen != []
    assert "a normal bot moves" not in caplog.text
