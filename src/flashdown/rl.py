"""The game as a PettingZoo environment. It needs the extra `rl`."""

try:
    from flashdown.lab.environment import FlashdownEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"{error}. Install Flashdown with its extra: pip install '.[rl]'", name=error.name
    ) from error

from flashdown.rules.editions import PLAINEST_EDITION, EditionName
from flashdown.rules.options import Rules

__all__ = ["FlashdownEnv", "env"]


def env(
    rules: Rules | EditionName = PLAINEST_EDITION,
    players: int = 2,
    *,
    manual: bool = False,
    render_mode: str | None = None,
) -> FlashdownEnv:
    """An episode is a match. An edition's name stands for one round of its standard game."""
    return FlashdownEnv(
        Rules(rules, target=0) if isinstance(rules, str) else rules, players, manual, render_mode
    )
