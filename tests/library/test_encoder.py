"""Views and moves are encoded with no environment, just as the environments do it."""

import pickle
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from flashdown import Catch, Draw, Match, Play, Rules, card, make_bot, rl, spell
from flashdown.lab.encoding import Observer
from flashdown.rules.editions import EDITIONS
from flashdown.table.protocol.messages import AddBot, Start
from tests.scripted_player import plain_action
from tests.table.harness import lobby

HOUSE = dict.fromkeys(["stacking", "seven_zero", "jump_in", "partners", "multiples", "shuffle_hands"], True)


def as_bytes(seen):
    return {name: (part.dtype, part.tobytes()) for name, part in seen.items()}


def played(rules, players, manual, seed):
    """Every seat's view and observation, at each move of a match and at its end."""
    env, random = rl.env(rules, players, manual=manual), Random(seed)
    env.reset(seed)
    while True:
        for seat, agent in enumerate(env.possible_agents):
            yield env, env.match.view(seat), as_bytes(env.observe(agent))
        if env.match.over:
            return
        moves = env.match.legal_moves
        env.step(env.action_of(random.choice([move for move in moves if type(move) is not Draw] or moves)))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("players", "house"), [(2, False), (4, True)])
def test_it_gives_what_the_environment_gives_in_every_seat_and_round(edition, players, house):
    options = HOUSE if house else {}
    encoder, rounds = rl.Encoder(Rules(edition, target=0, **options), players), set()
    for env, view, expected in played(Rules(edition, target=500, **options), players, house, 1):
        seen = encoder.observe(view)
        assert as_bytes(seen) == expected
        actions = np.flatnonzero(seen["action_mask"])
        assert {encoder.move_of(action, view.seat) for action in actions} == set(view.legal)
        assert sorted({encoder.action_of(spell(move)) for move in view.legal}) == actions.tolist()
        rounds.add(len(env.match.results))
    assert len(rounds) > 2
    assert encoder.layout == env.layout
    assert (encoder.observation_size, encoder.action_count) == (
        len(seen["observation"]),
        len(seen["action_mask"]),
    )


@pytest.mark.parametrize("edition", EDITIONS)
def test_views_of_several_matches_may_come_in_turns_or_as_copies_in_any_order(edition):
    rules = Rules(edition, target=30, hand_size=4)
    encoder, kept = rl.Encoder(rules, 3), []
    for both in zip(played(rules, 3, False, 1), played(rules, 3, False, 2), strict=False):
        for env, view, expected in both:
            assert as_bytes(encoder.observe(view)) == expected
            assert as_bytes(encoder.observe(env.match.copy().view(view.seat))) == expected
            kept.append((replace(view, history=tuple(view.history)), expected))
    Random(1).shuffle(kept)
    for view, expected in kept[:50]:
        for copied in (view, deepcopy(view), pickle.loads(pickle.dumps(view))):
            assert as_bytes(encoder.observe(copied)) == expected


def test_scores_are_the_views_own_even_if_a_history_is_shared():
    """A live table keeps the list if a new round starts just as the last one seemed to."""
    encoder, view = rl.Encoder(), Match("classic", seed=1).view(1)
    scores = [
        encoder.observe(replace(view, scores=each))["observation"][encoder.layout["scores"]].tolist()
        for each in ((0, 0), (30, 120))
    ]
    assert scores == [[0, 0], [12, 3]]


def test_changing_an_observation_changes_no_other():
    encoder, view = rl.Encoder(), Match("classic", seed=1).view(0)
    seen = encoder.observe(view)
    before = as_bytes(seen)
    for part in seen.values():
        part.fill(9)
    assert as_bytes(encoder.observe(view)) == before


@pytest.mark.parametrize(
    ("rules", "players", "cause"),
    [
        ("flash", 2, "for edition='classic', but the game has edition='flash'"),
        ("classic", 3, "for players=2, but the game has players=3"),
        (Rules("classic", jump_in=True), 2, "for jump_in=False, but the game has jump_in=True"),
        (Rules("classic", partners=True), 4, "players=2, partners=False, but .* players=4, partners=True"),
    ],
)
def test_another_game_is_refused_with_the_cause_each_time(rules, players, cause):
    encoder = rl.Encoder("classic")
    for _ in range(2):
        with pytest.raises(ValueError, match=cause):
            encoder.observe(Match(rules, players).view(players - 1))
        assert encoder.observe(Match("classic").view(0))["observation"].any()


def test_the_length_of_a_match_its_clock_and_other_editions_options_may_differ():
    view = Match("flash", seed=1).view(0)
    other = replace(view, rules=Rules("flash", target=7, scoring="lowest", turn_seconds=0, max_stake=1))
    assert as_bytes(rl.Encoder("flash").observe(other)) == as_bytes(rl.Encoder("flash").observe(view))


def test_it_says_what_it_wants():
    encoder, match = rl.Encoder(), Match("classic")
    with pytest.raises(ValueError, match="a watcher's view"):
        encoder.observe(match.view(None))
    with pytest.raises(TypeError, match=r"takes a View, such as match\.view\(seat\), not Match"):
        encoder.observe(match)
    for seat in (None, -1, 2):
        with pytest.raises(ValueError, match=f"there is no seat {seat}, only 0 to 1"):
            encoder.move_of(0, seat)
    for action in (-1, encoder.action_count):
        with pytest.raises(ValueError, match=f"there is no action {action}"):
            encoder.move_of(action, 0)
    with pytest.raises(ValueError, match="2 to 10 players, not 1"):
        rl.Encoder("classic", 1)


@pytest.mark.parametrize("make", [rl.Encoder, rl.env])
def test_action_of_takes_text(make):
    action_of = make().action_of
    assert action_of("0 draw") == action_of(" 1  DRAW") == action_of(Draw(0)) == 0
    assert action_of("1 play wild blue") == action_of(Play(0, card("wild"), "blue"))
    assert action_of("1 catch 0") == action_of(Catch(0, 1))


@pytest.mark.parametrize("make", [rl.Encoder, rl.env])
@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ("draw", ValueError, r"such as Draw\(0\) or '0 draw', not 'draw'"),
        ("timeout", ValueError, "takes a move"),
        ("0 play r77", ValueError, "no such card"),
        ("0 play wild", ValueError, "'0 play wild' has no action"),
        ("0 play r-slap", ValueError, "never legal for 2 players with these rules of classic"),
        (Draw(2), ValueError, r"Draw\(seat=2\) has no action"),
        (3, TypeError, "takes a move, .* not 3"),
        (None, TypeError, "not None"),
        ([Draw(0)], TypeError, "takes a move"),
    ],
)
def test_action_of_says_what_is_wanted(make, given, error, cause):
    with pytest.raises(error, match=cause):
        make().action_of(given)


class Checked:
    """An agent that also compares its encoder with a new one, which remembers nothing."""

    def __init__(self, rules, manual):
        self.encoder, self.manual, self.bot = rl.Encoder(rules, 4), manual, make_bot("normal", 1)
        self.scores = set()

    def choose(self, view):
        seen = self.encoder.observe(view)
        assert as_bytes(seen) == as_bytes(Observer(view.rules, 4, view.seat).encode(view))
        action = self.encoder.action_of(self.bot.choose(view))
        assert seen["action_mask"][action]
        self.scores.add(view.scores)
        return self.encoder.move_of(action, view.seat)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("manual", [False, True])
def test_it_takes_a_live_tables_views_round_after_round(edition, manual):
    table, ann = lobby("Ann", edition=edition, target=2000, hand_size=4, **HOUSE)
    agent = Checked(Rules(edition, target=0, hand_size=4, **HOUSE), manual)
    table._bots._bots = {(seat, "normal"): agent for seat in range(4)}
    ann.does(*[AddBot("normal", "Mine")] * 3, Start())
    for _ in range(5000):
        if len(agent.scores) > 1:
            break
        if ann.room.stage == "sheet":
            ann.send(Start())
        elif action := plain_action(ann.play.legal):
            ann.act(action)
        table.wait(500)
    assert len(agent.scores) == 2


class Labelled(rl.Encoder):
    pass


def test_an_encoder_is_pickled_with_what_a_subclass_adds():
    encoder, view = Labelled("classic"), Match("classic", seed=1).view(1)
    encoder.label = "mine"
    twin = pickle.loads(pickle.dumps(encoder))
    assert (type(twin), twin.label) == (Labelled, "mine")
    assert twin.observe(view)["observation"].tolist() == encoder.observe(view)["observation"].tolist()
