"""A Gymnasium environment: one agent, in seat 0, against fixed opponents."""

from collections.abc import Callable, Sequence
from operator import index
from random import Random
from typing import Any, Final, SupportsIndex, cast

import numpy as np
from gymnasium import Env, Space, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from flashdown.bots.levels import make_bot
from flashdown.bots.players import Bot
from flashdown.lab import episodes, rendering
from flashdown.lab.encoder import Encoder
from flashdown.lab.encoding import Observation
from flashdown.rules.editions import PLAINEST_EDITION, EditionName
from flashdown.rules.options import Rules
from flashdown.rules.play.match import Match

Opponent = str | Bot | Callable[[], Bot]  # A level, a bot, or what makes one.

# Observations and actions count seats from the agent's own, and anyone may deal, so one seat is all seats.
_SEAT: Final = 0
_FORFEIT: Final = -1.0  # No loss is worse, so an agent gains nothing by giving up.


def _seated(opponent: Opponent, random: Random) -> Bot:
    if isinstance(opponent, str):
        return make_bot(opponent, random)
    is_maker = isinstance(opponent, type) or not hasattr(opponent, "choose")
    bot = opponent() if is_maker and callable(opponent) else opponent
    if not callable(getattr(bot, "choose", None)):
        raise TypeError(f"an opponent is a level such as 'hard', a bot or a bot's class, not {opponent!r}")
    return cast("Bot", bot)


class FlashdownGymEnv(Env[Observation, SupportsIndex]):
    metadata = {"render_modes": list(rendering.RENDER_MODES), "render_fps": rendering.FRAMES_A_SECOND}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | EditionName = PLAINEST_EDITION,
        opponents: Opponent | Sequence[Opponent] = "random",
        *,
        manual: bool = False,
        render_mode: str | None = None,
    ) -> None:
        rendering.check_render_mode(render_mode)
        self.render_mode = render_mode
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            opponents = [opponents]
        self._opponents = tuple(opponents)
        self._by_hand = manual
        self.match = Match(episodes.episode_rules(rules), 1 + len(self._opponents))
        self._encoder = Encoder(self.match.rules, self.match.players)
        self.layout = self._encoder.layout
        self.action_space = spaces.Discrete(self._encoder.action_count)
        self.observation_space = cast("Space[Observation]", episodes.observation_space_of(self._encoder))
        self._mask = np.zeros(self._encoder.action_count, np.bool_)
        self._playing, self._moves_made = False, 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        """All luck follows from `np_random`. The bots have their own, so a seed deals alike whoever plays."""
        self._seeded_from, seed = self.np_random, self.np_random_seed
        if seed < 0:  # The generator was assigned, so its seed is unknown.
            seed = int(self.np_random.integers(2**63))
        self._random, luck = Random(seed), Random(f"{seed} bots")
        self._bots = {seat: _seated(each, luck) for seat, each in enumerate(self._opponents, _SEAT + 1)}
        self._manual = [seat for seat, bot in self._bots.items() if getattr(bot, "manual", False)]
        self._manual += [_SEAT] if self._by_hand else []

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if seed is not None:
            super().reset(seed=abs(index(seed)))  # Gymnasium takes only Python's integers, from 0.
        if self.np_random is not self._seeded_from:
            self._start_afresh()
        self._playing = False
        while not self._playing:  # An episode cannot end before its first step, so that one is dealt again.
            self.match = episodes.deal(self.match.rules, self.match.players, self._manual, self._random)
            self._moves_made = 0
            self._let_opponents_play()
        return self._observe(), {}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask forfeits the episode, since Gymnasium's tools try any action."""
        if not self._playing:
            raise ResetNeeded("no episode is in play: call reset() first")
        match, move = self.match, self._encoder.move_of(action, _SEAT)
        if move not in match.legal_moves:
            self._playing = False
            return self._observe(forfeit=True), _FORFEIT, True, False, {"illegal_action": True}
        match.apply(move)
        self._moves_made += 1
        self._let_opponents_play()
        reward = episodes.reward_of(match, _SEAT) if match.over else 0.0
        return self._observe(), reward, match.over, not (match.over or self._playing), {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib asks for them."""
        return self._mask.copy()

    def _let_opponents_play(self) -> None:
        """Until the agent is asked, or the episode ends."""
        match, self._playing = self.match, False
        while not match.over and self._moves_made < episodes.LONGEST_ROUND * (len(match.results) + 1):
            if (seat := match.asking) == _SEAT:
                self._playing = True
                return
            match.apply(self._bots[seat].choose(match.view(seat)))
            self._moves_made += 1

    def _observe(self, forfeit: bool = False) -> Observation:
        seen = self._encoder.observe(self.match.view(_SEAT))
        if forfeit:
            seen["action_mask"].fill(0)
        self._mask = seen["action_mask"].astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return seen

    def render(self) -> Any:
        """The table with all hands open."""
        return rendering.render_table(self.match, self.render_mode)
