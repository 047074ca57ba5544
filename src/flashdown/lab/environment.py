"""A PettingZoo AEC environment over a `Match`. An agent observes its seat's view, and nothing else."""

import sys
from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from flashdown.lab import episodes, rendering
from flashdown.lab.encoder import Encoder
from flashdown.lab.encoding import Observation, Observer
from flashdown.rules.chance import seeded
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.play.match import Match


class FlashdownEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "flashdown_v0",
        "render_modes": list(rendering.RENDER_MODES),
        "render_fps": rendering.FRAMES_A_SECOND,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, players: int, manual: bool, render_mode: str | None) -> None:
        super().__init__()
        rendering.check_render_mode(render_mode)
        self.render_mode = render_mode
        self._manual = range(players) if manual else ()
        self._random = Random()
        self.match = Match(rules, players, manual=self._manual)
        self.possible_agents = [episodes.agent_name(seat) for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._encoder = encoder = Encoder(self.match.rules, players)
        self._observers = [Observer(self.match.rules, players, seat) for seat in range(players)]
        self.layout = encoder.layout
        self.action_spaces = {agent: spaces.Discrete(encoder.action_count) for agent in self._seats}
        self.observation_spaces = {agent: episodes.observation_space_of(encoder) for agent in self._seats}
        self._deal()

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
        self._deal()
        if self.render_mode == "human":
            self.render()

    def _deal(self) -> None:
        self.match = episodes.deal(self.match.rules, self.match.players, self._manual, self._random)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.match.asking]
        self._steps = 0

    def agent_iter(self, max_iter: int = sys.maxsize) -> Iterator[str]:
        """As PettingZoo's own, whose iterator class is slower."""
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def observe(self, agent: str) -> Observation:
        seat = self._seats[agent]
        return self._observers[seat].encode(self.match.view(seat))

    def step(self, action: SupportsIndex | None) -> None:
        """An action outside the mask raises IllegalMoveError, and changes nothing."""
        if not self.agents:
            raise ResetNeeded("no episode is in play: call reset() first")
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, and needs an action")
        match.apply(self._encoder.move_of(action, match.asking))
        self._steps += 1
        self.infos[agent] = {}  # The agent may have kept the last one.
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

    def render(self) -> rendering.Frame:
        """The table with all hands open."""
        return rendering.render_table(self.match, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""
