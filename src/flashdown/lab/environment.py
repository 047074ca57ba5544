"""A PettingZoo AEC environment over a `Match`. An agent observes its seat's view, and nothing else."""

from random import Random
from typing import Any, ClassVar, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from flashdown.lab.encoding import MOST, Observer, actions_by_seat
from flashdown.rules.cards import spell
from flashdown.rules.match import Match
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules

Observation = dict[str, NDArray[np.int8]]

LONGEST_ROUND: Final = 10_000  # Moves, after which an episode is truncated.


class FlashdownEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "flashdown_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, players: int, manual: bool, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode: choose ansi, human or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._manual = range(players) if manual else ()
        self._random = Random()
        self.match = Match(rules, players, manual=self._manual)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._moves = actions_by_seat(self.match.rules, players)
        self._actions = {move: action for moves in self._moves for action, move in enumerate(moves)}
        self._observers = [Observer(self.match.rules, players, seat) for seat in range(players)]
        self.layout = self._observers[0].layout
        size, actions = self._observers[0].size, len(self._moves[0])
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, MOST, (size,), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def action_of(self, move: SeatMove) -> int:
        """The number of a move, such as a bot's choice from `match.view(seat)`."""
        return self._actions[move]

    def move_of(self, action: int) -> SeatMove:
        """The move that a number stands for, when the selected agent makes it."""
        moves = self._moves[self.match.asking]
        if not 0 <= action < len(moves):
            raise ValueError(f"there is no action {action}, only 0 to {len(moves) - 1}")
        return moves[action]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = Random(int(seed))
        players, random = self.match.players, self._random
        self.match = Match(
            self.match.rules,
            players,
            random.getrandbits(64),
            manual=self._manual,
            dealer=random.randrange(players),
        )
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.match.asking]
        self._steps = 0

    def observe(self, agent: str) -> Observation:
        seat = self._seats[agent]
        view, mask = self.match.view(seat), bytearray(len(self._moves[seat]))
        for move in view.legal:
            mask[self._actions[move]] = 1
        cells = self._observers[seat].encode(view)
        return {"observation": np.frombuffer(cells, np.int8), "action_mask": np.frombuffer(mask, np.int8)}

    def step(self, action: int | None) -> None:
        """An action outside the mask raises IllegalMoveError, and changes nothing."""
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, and needs an action")
        match.apply(self.move_of(action))
        self._steps += 1
        self.agent_selection = self.possible_agents[match.asking]
        if match.over:
            self._reward(match.winners)
        elif self._steps >= LONGEST_ROUND * (len(match.results) + 1):
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def _reward(self, winners: tuple[int, ...]) -> None:
        """The winners share 1 and the others -1, so the game is zero-sum."""
        losers = len(self.agents) - len(winners)
        for agent, seat in self._seats.items():
            self.rewards[agent] = 0 if not losers else 1 / len(winners) if seat in winners else -1 / losers
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)

    def render(self) -> str | None:
        """The table with all hands open."""
        views = [self.match.view(seat) for seat in self._seats.values()]
        hands = [
            f"{'>' if agent == self.agent_selection else ' '} {agent}: {spell(view.hand)}"
            + ("" if view.partner is None else f" (with {self.possible_agents[view.partner]})")
            for agent, view in zip(self.possible_agents, views, strict=True)
        ]
        text = "\n".join([f"Top card: {views[0].top} ({views[0].color})", *hands])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""
