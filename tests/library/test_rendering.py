"""The picture of an environment's table."""

import json

import gymnasium
import numpy as np
import pytest

from flashdown import Match, rl
from flashdown.lab.rendering import render_table


def picture(*hands, discard="r5"):
    position = {"rules": {"edition": "showdown"}, "hands": hands, "discard": discard}
    return render_table(Match.load(json.dumps(position)), "rgb_array")


def changed_rows(one, other):
    """Of the top card and the two hands."""
    return np.flatnonzero((one != other).reshape(3, -1).any(axis=1)).tolist()


def test_each_card_shows_in_its_own_row():
    table = picture("r1 g2", "b3")
    assert changed_rows(table, picture("r1 g2", "b3", discard="r6")) == [0]
    for other in ("r1 b2", "r1 g3", "r1 g2x1", "r1 g-skip", "r1"):
        assert changed_rows(table, picture(other, "b3")) == [1]
    assert changed_rows(table, picture("r1 g2", "wild")) == [2]


def test_a_long_hand_fits_in_a_frame_of_the_same_size():
    many = " ".join(f"{color}{number}" for color in "ryg" for number in range(1, 10))
    table = picture(f"{many} b1", "b3")
    assert (table.shape, table.dtype) == (picture("r1", "b3").shape, np.uint8)
    assert changed_rows(table, picture(f"{many} b2", "b3")) == [1]


def test_gymnasium_collects_frames_that_differ():
    env = gymnasium.make("flashdown.rl:Flashdown-v0", render_mode="rgb_array_list")
    env.reset(seed=1)
    env.step(0)
    before, after = env.render()
    assert (before != after).any()


@pytest.mark.parametrize("make", [rl.env, rl.FlashdownGymEnv])
def test_an_unknown_mode_is_refused(make):
    with pytest.raises(ValueError, match="choose ansi, human, rgb_array or None, not 'rgb'"):
        make(render_mode="rgb")
