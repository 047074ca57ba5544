"""The game for learning agents: two environments, and their encoding. It needs the extra `rl`."""

from collections.abc import Sequence
from typing import cast

try:
    import gymnasium

    from flashdown.lab.encoder import Encoder
    from flashdown.lab.environment import FlashdownEnv
    from flashdown.lab.episodes import episode_rules
    from flashdown.lab.gym_environment import FlashdownGymEnv, Opponent
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"{error}. Install Flashdown with its extra: pip install '.[rl]'", name=error.name
    ) from error

from flashdown.rules.editions import PLAINEST_EDITION, EditionName
from flashdown.rules.options import Rules

__all__ = ["Encoder", "FlashdownEnv", "FlashdownGymEnv", "env", "gym_env"]

_GYM_ID = "Flashdown-v0"

# With none of the usual wrappers, which would hide `action_masks`.
gymnasium.register(_GYM_ID, "flashdown.rl:FlashdownGymEnv", order_enforce=False, disable_env_checker=True)


def env(
    rules: Rules | EditionName = PLAINEST_EDITION,
    players: int = 2,
    *,
    manual: bool = False,
    render_mode: str | None = None,
) -> FlashdownEnv:
    """For PettingZoo. An episode is a match. An edition's name stands for one round of its standard game."""
    return FlashdownEnv(episode_rules(rules), players, manual, render_mode)


def gym_env(
    rules: Rules | EditionName = PLAINEST_EDITION,
    opponents: Opponent | Sequence[Opponent] = "random",
    *,
    manual: bool = False,
    render_mode: str | None = None,
) -> FlashdownGymEnv:
    """For Gymnasium. The opponents, from the agent's left, are levels, bots or bots' classes.

    A class is made anew at each seeded `reset`. With `partners`, the middle opponent is the agent's partner.
    The dealer is drawn for each episode, so the agent plays from every place. A match that ends before the
    agent is asked is dealt again, so measure win rates with `flashdown simulate`.
    A seed repeats the deals and the levels' choices, but not the luck of a bot of your own.
    """
    made = gymnasium.make(_GYM_ID, rules=rules, opponents=opponents, manual=manual, render_mode=render_mode)
    return cast("FlashdownGymEnv", made)
