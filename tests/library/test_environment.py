import json
import pickle
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, render_test, seed_test

from flashdown import IllegalMoveError, Match, Rules, rl
from flashdown.lab.encoding import Observer
from flashdown.rules.editions import EDITIONS

EVERY_RULE = {"stacking": True, "seven_zero": True, "jump_in": True, "targeted": True, "last_card_duel": True}
ONE_BY_ONE = ("partners", "multiples", "force_play", "even_picks")
# PettingZoo exempts its own card games from these by name.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably"),
]


def steps(env, seed):
    random = Random(seed)
    env.reset(seed)
    for agent in env.agent_iter():
        seen, reward, over, cut, _ = env.last()
        yield agent, seen, reward
        legal = np.flatnonzero(seen["action_mask"]).tolist()
        env.step(None if over or cut else random.choice(legal[1:] or legal))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("house", [False, True])
def test_pettingzoos_own_tests(edition, house):
    def make():
        return rl.env(Rules(edition, target=50, **EVERY_RULE), 4, manual=True) if house else rl.env(edition)

    api_test(make(), num_cycles=300)
    seed_test(make, num_cycles=100)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_mask_is_the_legal_moves_and_rewards_sum_to_nothing(edition):
    env, rewards = rl.env(Rules(edition, target=0, **EVERY_RULE), 3, manual=True), {}
    for agent, seen, reward in steps(env, 1):
        rewards[agent] = reward
        actions = np.flatnonzero(seen["action_mask"])
        assert {env.move_of(each) for each in actions} == set(env.match.legal_moves)
        assert all(env.action_of(env.move_of(each)) == each for each in actions)
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]
    assert rewards[f"player_{env.match.winners[0]}"] == 1


@pytest.mark.parametrize(("edition", "deck"), [("classic", 110), ("attack", 114)])
def test_an_observation_is_made_from_the_view_alone_and_accounts_for_every_card(edition, deck):
    env = rl.env(Rules(edition, target=0, shuffle_hands=True), 3)
    for agent, seen, _ in steps(env, 2):
        seat = env.possible_agents.index(agent)
        view, cells = env.match.view(seat), seen["observation"]
        assert bytes(cells) == bytes(Observer(view.rules, 3, seat).encode(view)["observation"])
        hand, counts, discards, pile = (
            cells[env.layout[name]] for name in ("hand", "counts", "discards", "draw_count")
        )
        assert hand.sum() == counts[0] == len(view.hand)
        assert counts.sum() + discards.sum() + pile[0] == deck


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("rule", ONE_BY_ONE)
def test_pettingzoos_api_test_with_one_house_rule(edition, rule):
    api_test(rl.env(Rules(edition, target=0, **{rule: True}), 4), num_cycles=100)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("manual", [False, True])
def test_in_pairs_and_runs_the_mask_is_the_legal_moves_and_partners_share_the_reward(edition, manual):
    rules = Rules(edition, target=0, hand_size=10, **EVERY_RULE, **dict.fromkeys(ONE_BY_ONE, True))
    env, rewards, phases = rl.env(rules, 6, manual=manual), {}, set()
    for agent, seen, reward in steps(env, 1):
        rewards[agent], view = reward, env.match.view(env.possible_agents.index(agent))
        assert {env.move_of(each) for each in np.flatnonzero(seen["action_mask"])} == set(
            env.match.legal_moves
        )
        assert seen["observation"][env.layout["phase"]][-1] == (view.phase == "run")
        partners = env.observe(env.possible_agents[view.partner])["observation"]
        assert list(seen["observation"][env.layout["partner_hand"]]) == list(partners[env.layout["hand"]])
        phases.add(view.phase)
    assert "run" in phases
    assert [rewards[agent] for agent in env.possible_agents] == [
        0.5 if seat in env.match.winners else -0.25 for seat in range(6)
    ]
    assert env.match.winners[1] - env.match.winners[0] == 3


def test_a_partners_cards_are_observed_and_rendered_but_no_rivals():
    env = rl.env(Rules("classic", partners=True), 4, render_mode="ansi")

    def observed(*hands):
        position = {"rules": {"edition": "classic", "partners": True}, "hands": hands, "discard": "r5"}
        env.match = Match.load(json.dumps(position))
        return [part.tolist() for part in env.observe("player_0").values()]

    assert (
        observed("r1", "g1", "b1", "y1")
        == observed("r1", "wild", "b1", "r9")
        != observed("r1", "g1", "b2", "y1")
    )
    assert "player_2: b2 (with player_0)" in env.render()


def test_pairs_need_an_even_table():
    with pytest.raises(ValueError, match="partners takes 4, 6, 8 or 10 players, not 2"):
        rl.env(Rules("classic", partners=True))


def test_an_action_outside_the_mask_is_refused():
    env = rl.env(render_mode="ansi")
    env.reset(1)
    before = env.render()
    with pytest.raises(IllegalMoveError):
        env.step(int(np.argmin(env.last()[0]["action_mask"])))
    with pytest.raises(ValueError, match="there is no action -1"):
        env.step(-1)
    assert env.render() == before


@pytest.mark.parametrize("seed", [-3, 2**80, np.int32(3), np.uint64(2**63)])
def test_any_integer_is_a_seed(seed):
    def dealt(seed):
        env = rl.env(render_mode="ansi")
        env.reset(seed)
        return env.render()

    assert dealt(seed) == dealt(int(seed)) != dealt(1)


def test_pettingzoos_render_test():
    render_test(rl.env)


def test_a_human_is_shown_the_deal_and_each_move(capsys):
    env = rl.env(render_mode="human")
    assert capsys.readouterr().out == ""
    env.reset(1)
    env.step(0)
    assert capsys.readouterr().out.count("Top card") == 2


def test_no_observation_or_info_is_given_twice_or_changed_later():
    env, kept = rl.env(), []
    for _, seen, _ in steps(env, 1):
        info = env.last(observe=False)[-1]
        assert info == {}
        info["mine"] = 1
        kept += [(part, part.tobytes()) for part in seen.values()]
    assert all(part.flags.owndata and part.tobytes() == then for part, then in kept)


def test_agents_come_up_to_a_limit_and_a_step_after_the_last_is_refused():
    env = rl.env()
    assert list(env.agent_iter(3)) == [env.agent_selection] * 3
    assert len(list(steps(env, 1))) > 3
    with pytest.raises(ResetNeeded):
        env.step(None)


@pytest.mark.parametrize("copy", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_round_goes_on_alike_and_apart(copy):
    def go_on(env):
        told = []
        for _ in env.agent_iter(12):
            seen = env.last()[0]
            told.append(seen["observation"].tobytes())
            env.step(np.flatnonzero(seen["action_mask"])[-1])
        return told

    env = rl.env(Rules("flash", target=500), 3)
    env.reset(1)
    first = go_on(env)
    assert go_on(copy(env)) == go_on(env) != first
