from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from flashdown import IllegalMoveError, Rules, rl
from flashdown.lab.encoding import Observer
from flashdown.rules.editions import EDITIONS

EVERY_RULE = {"stacking": True, "seven_zero": True, "jump_in": True, "targeted": True, "last_card_duel": True}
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
        assert bytes(cells) == Observer(view.rules, 3, seat).encode(view)
        hand, counts, discards, pile = (
            cells[env.layout[name]] for name in ("hand", "counts", "discards", "draw_count")
        )
        assert hand.sum() == counts[0] == len(view.hand)
        assert counts.sum() + discards.sum() + pile[0] == deck


def test_an_action_outside_the_mask_is_refused():
    env = rl.env(render_mode="ansi")
    env.reset(1)
    before = env.render()
    with pytest.raises(IllegalMoveError):
        env.step(int(np.argmin(env.last()[0]["action_mask"])))
    with pytest.raises(ValueError, match="there is no action -1"):
        env.step(-1)
    assert env.render() == before
