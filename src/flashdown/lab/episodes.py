"""What an episode is in both environments: its deal, its spaces and its end."""

from collections.abc import Collection
from random import Random
from typing import Final

import numpy as np
from gymnasium import spaces

from flashdown.lab.encoder import Encoder
from flashdown.lab.encoding import MOST
from flashdown.rules.editions import EditionName
from flashdown.rules.options import Rules
from flashdown.rules.play.match import Match

LONGEST_ROUND: Final = 10_000  # Moves, after which an episode is truncated.


def episode_rules(rules: Rules | EditionName) -> Rules:
    """An edition's name stands for one round of its standard game."""
    return Rules(rules, target=0) if isinstance(rules, str) else rules


def deal(rules: Rules, players: int, manual: Collection[int], random: Random) -> Match:
    return Match(rules, players, random.getrandbits(64), manual=manual, dealer=random.randrange(players))


def observation_space_of(encoder: Encoder) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, MOST, (encoder.observation_size,), np.int8),
        action_mask=spaces.Box(0, 1, (encoder.action_count,), np.int8),
    )


def reward_of(match: Match, seat: int) -> float:
    """The winners share 1 and the others -1, so the game is zero-sum."""
    winners = match.winners
    losers = match.players - len(winners)
    return 0.0 if not losers else 1 / len(winners) if seat in winners else -1 / losers


def agent_name(seat: int) -> str:
    return f"player_{seat}"
