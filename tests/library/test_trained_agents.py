"""A trained agent keeps working. These digests are of the first release, and are never to be changed."""

from hashlib import sha256
from random import Random

import pytest

from flashdown import Rules, rl, spell

HOUSE = dict.fromkeys(
    ["stacking", "four_on_two", "seven_zero", "jump_in", "targeted", "last_card_duel"], True
)
RELEASED = {
    ("flash", 2, False): "02746da7a8b308ac",
    ("flash", 4, True): "b1929f2971babd0f",
    ("showdown", 2, False): "a1ec5b5154a23955",
    ("showdown", 4, True): "4c1a8ed7243b3e25",
    ("classic", 2, False): "d4f14fa76349948c",
    ("classic", 4, True): "1158221593b40edc",
}


def digest(edition, players, house):
    """Of every action's meaning, and of all that is observed in three rounds."""
    env = rl.env(Rules(edition, target=0, **(HOUSE if house else {})), players, manual=house)
    seen, random = sha256(repr(env.layout).encode()), Random(1)
    for seed in range(3):
        env.reset(seed)
        seen.update(
            repr([spell(env.move_of(each)) for each in range(env.action_space("player_0").n)]).encode()
        )
        while not env.match.over:
            observed = env.observe(env.agent_selection)
            seen.update(observed["observation"].tobytes() + observed["action_mask"].tobytes())
            legal = observed["action_mask"].nonzero()[0].tolist()
            plays = legal[1:] or legal  # The first is a draw, if that is allowed.
            env.step(plays[int(random.random() * len(plays))])
    return seen.hexdigest()[:16]


@pytest.mark.parametrize("table", RELEASED, ids=str)
def test_actions_and_observations_are_as_they_were_released(table):
    assert digest(*table) == RELEASED[table]
