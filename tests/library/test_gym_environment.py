import pickle
import warnings
from copy import deepcopy
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv

from flashdown import CallUno, Draw, Rules, make_bot, rl, spell
from flashdown.bots.levels import BOTS
from flashdown.lab import episodes
from flashdown.rules.editions import EDITIONS

HOUSE = dict.fromkeys(["stacking", "seven_zero", "jump_in", "partners", "multiples"], True)


class First:
    def choose(self, view):
        return spell(view.legal[0])


def some_action(mask, random):
    legal = np.flatnonzero(mask).tolist() or [0]
    return random.choice(legal[1:] or legal)


def episode(env, seed=None):
    """All that the agent saw, and then how it ended."""
    (seen, _), random, told = env.reset(seed=seed), Random(1), []
    while True:
        told.append(seen["observation"].tobytes())
        assert env.action_masks().tolist() == seen["action_mask"].tolist()
        seen, reward, terminated, truncated, info = env.step(some_action(env.action_masks(), random))
        if terminated or truncated:
            return told, (reward, terminated, truncated, info)
        assert reward == 0


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("house", [False, True])
def test_gymnasiums_checker_has_nothing_to_say(edition, house):
    rules = Rules(edition, target=50, **HOUSE)
    env = rl.gym_env(rules, ["hard", First, First()], manual=True) if house else rl.gym_env(edition)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        check_env(env)
    assert [str(each.message) for each in said] == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_it_is_the_pettingzoo_environment_with_the_other_seats_played(edition):
    rules, random = Rules(edition, target=100, jump_in=True), Random(1)
    alone, zoo = rl.gym_env(rules, [First, First]), rl.env(rules, 3)
    (seen, _), reward = alone.reset(seed=5), 0
    zoo.reset(5)
    for agent in zoo.agent_iter():
        expected, due, over, _, _ = zoo.last()
        if agent == "player_0":
            assert [seen[name].tobytes() for name in expected] == [
                part.tobytes() for part in expected.values()
            ]
            assert reward == due
        if over:
            zoo.step(None)
        elif agent == "player_0":
            zoo.step(action := some_action(seen["action_mask"], random))
            seen, reward, *_ = alone.step(action)
        else:
            zoo.step(zoo.action_of(First().choose(zoo.match.view(zoo.match.asking))))
    assert reward in (1, -0.5)


def test_a_seed_repeats_the_opponents_and_the_episodes_that_follow():
    def three(env, seed):
        return [episode(env, seed), episode(env), episode(env)]

    used, fresh = (rl.gym_env("flash", ["random", "easy", "hard"]) for _ in range(2))
    first = three(used, 7)
    assert first != three(used, 8)
    assert first == three(used, np.int64(7)) == three(fresh, np.uint8(7))
    assert first[0] != first[1]


@pytest.mark.parametrize("seed", [0, -3, 2**80, np.int32(-3), np.uint64(2**63)])
def test_any_integer_is_a_seed(seed):
    assert episode(rl.gym_env(), seed) == episode(rl.gym_env(), int(seed))


def test_an_action_outside_the_mask_forfeits():
    env = rl.gym_env("classic", ["random"] * 3)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="there is no action -1"):
        env.step(-1)
    seen, *rest = env.step(np.argmin(env.action_masks()))
    assert rest == [-1, True, False, {"illegal_action": True}]
    assert not seen["action_mask"].any()
    assert not env.action_masks().any()
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_match_that_ends_before_the_agent_is_asked_is_dealt_again(monkeypatch):
    dealt, deal = [], episodes.deal
    monkeypatch.setattr(episodes, "deal", lambda *how: dealt.append(deal(*how)) or dealt[-1])
    env = rl.gym_env(Rules("flash", target=0, hand_size=3), ["easy"] * 5)
    env.reset(seed=1)
    assert all(env.reset()[0]["action_mask"].any() for _ in range(200))
    assert sum(match.over for match in dealt) == len(dealt) - 201 > 0


def test_an_endless_round_is_truncated(monkeypatch):
    monkeypatch.setattr(episodes, "LONGEST_ROUND", 6)
    env = rl.gym_env()
    assert episode(env, 1)[1] == (0, False, True, {})
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_the_middle_opponent_is_the_partner_and_shares_the_reward():
    env, ends = rl.gym_env(Rules("classic", target=0, partners=True), ["random", "hard", "random"]), set()
    for seed in range(20):
        reward = episode(env, seed)[1][0]
        ends.add((env.match.results[0].out, reward))
    assert ends == {(0, 0.5), (1, -0.5), (2, 0.5), (3, -0.5)}


def test_the_agent_plays_from_every_place():
    env = rl.gym_env("classic", [First, First])
    waits = {
        len({getattr(event, "seat", 0) for event in env.match.history} - {0})
        for seed in range(30)
        if env.reset(seed=seed)
    }
    assert waits == {0, 1, 2}


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_manual_opponent_is_asked_about_its_calls(by_hand):
    offered, bot = set(), make_bot("normal", 1)

    class Noting:
        manual = by_hand

        def choose(self, view):
            offered.update(map(type, view.legal))
            return bot.choose(view)

    env = rl.gym_env("classic", Noting)
    for seed in range(5):
        episode(env, seed)
    assert Draw in offered
    assert (CallUno in offered) == by_hand


@pytest.mark.parametrize(
    ("opponents", "error", "cause"),
    [
        ("hrad", ValueError, "hard"),
        ([], ValueError, "2 to 10 players, not 1"),
        (3, TypeError, "an opponent is a level such as 'hard', a bot or a bot's class, not 3"),
        ([dict], TypeError, "an opponent is"),
    ],
)
def test_bad_opponents_are_refused_at_once(opponents, error, cause):
    with pytest.raises(error, match=cause):
        rl.gym_env("classic", opponents)


def test_vectors_of_it_agree_in_one_process_and_in_several():
    def run(envs):
        (seen, _), random, told, ended = envs.reset(seed=1), Random(1), [], 0
        for _ in range(200):
            masks = envs.call("action_masks")
            assert np.array_equal(masks, seen["action_mask"])
            seen, rewards, terminated, _, info = envs.step([some_action(mask, random) for mask in masks])
            told.append((seen["observation"].tobytes(), rewards.tolist()))
            ended += terminated.sum()
            assert info == {}
        envs.close()
        assert ended > 2
        return told

    makers = [partial(rl.gym_env, "showdown", "normal")] * 2
    registered = gymnasium.make_vec("flashdown.rl:Flashdown-v0", 2, rules="showdown", opponents="normal")
    assert run(SyncVectorEnv(makers)) == run(AsyncVectorEnv(makers, context="spawn")) == run(registered)


def test_it_is_made_and_driven_as_stable_baselines_does_it():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        env = gymnasium.Wrapper(gymnasium.make("flashdown.rl:Flashdown-v0", render_mode="rgb_array"))
        env.reset(seed=1, options={"any": 1})
        masks = pickle.loads(pickle.dumps(env.get_wrapper_attr("action_masks")))
        seen, reward, terminated, truncated, info = env.step(np.array([np.argmax(masks())])[0])
        assert env.render().shape == (336, 800, 3)
        env.close()
        env.close()
    assert (env.spec.id, env.render_mode) == ("Flashdown-v0", "rgb_array")
    assert seen in env.observation_space
    assert [*map(type, (reward, terminated, truncated, info))] == [float, bool, bool, dict]


@pytest.mark.parametrize("kind", [int, np.int8, np.uint64, np.array])
def test_whatever_is_in_the_action_space_is_an_action(kind):
    env, other = rl.gym_env(), rl.gym_env()
    env.reset(seed=1)
    other.reset(seed=1)
    assert env.step(kind(0))[0]["observation"].tolist() == other.step(0)[0]["observation"].tolist()


def test_np_random_seed_repeats_a_run_that_was_given_no_seed():
    env = rl.gym_env()
    run = [episode(env), episode(env)]
    assert [episode(env, env.np_random_seed), episode(env)] == run


def test_an_assigned_generator_decides_the_episodes_that_follow():
    def two(seed):
        env = rl.gym_env()
        env.np_random = np.random.default_rng(seed)
        return episode(env), episode(env)

    assert two(1) == two(1) != two(2)


@pytest.mark.parametrize("copy", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("level", BOTS)
def test_a_copy_has_the_same_luck_and_uses_none_of_the_originals(copy, level):
    env = rl.gym_env("classic", level)
    episode(env, 1)
    assert episode(copy(env)) == episode(env)
