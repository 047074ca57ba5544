"""A PettingZoo AEC environment over a `Match`. An agent observes its seat's view, and nothing else."""

from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from flashdown.lab import episodes
from flashdown.lab.encoder import Encoder, Observation
from flashdown.rules.chance import seeded
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.play.match import Match


class FlashdownEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "flashdown_v0",
        "render_modes": list(episodes.RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, players: int, manual: bool, render_mode: str | None) -> None:
        super().__init__()
        episodes.check_render_mode(render_mode)
        self.render_mode = render_mode
        self._manual = range(players) if manual else ()
        self._random = Random()
        self.match = Match(rules, players, manual=self._manual)
        self.possible_agents = [episodes.agent_name(seat) for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._encoder = encoder = Encoder(self.match.rules, players)
        self.layout = encoder.layout
        self.action_spaces = {agent: spaces.Discrete(encoder.action_count) for agent in self._seats}
        self.observation_spaces = {agent: episodes.observation_space_of(encoder) for agent in self._seats}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def action_of(self, move: SeatMove | str) -> int:
        """The number of a move, such as a bot's choice from `match.view(seat)`, or `"0 draw"`."""
        return self._encoder.action_of(move)

    def move_of(self, action: SupportsIndex) -> SeatMove:
        """The move that a number stands for, when the selected agent makes it."""
        return self._encoder.move_of(action, self.match.asking)

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = seeded(seed)
        self.match = episodes.deal(self.match.rules, self.match.players, self._manual, self._random)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.match.asking]
        self._steps = 0

    def observe(self, agent: str) -> Observation:
        return self._encoder.observe(self.match.view(self._seats[agent]))

    def step(self, action: SupportsIndex | None) -> None:
        """An action outside the mask raises IllegalMoveError, and changes nothing."""
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, and needs an action")
        match.apply(self._encoder.move_of(action, match.asking))
        self._steps += 1
        self.agent_selection = self.possible_agents[match.asking]
        if match.over:
            self._reward()
        elif self._steps >= episodes.LONGEST_ROUND * (len(match.results) + 1):
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def _reward(self) -> None:
        for agent, seat in self._seats.items():
            self.rewards[agent] = episodes.reward_of(self.match, seat)
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)

    def render(self) -> str | None:
        """The table with all hands open."""
        return episodes.render_table(self.match, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""
