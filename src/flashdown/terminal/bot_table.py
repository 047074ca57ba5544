"""A table in this process, at which users' bots may sit beside ours."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from flashdown.bots.levels import Level
from flashdown.table.base import BaseTable
from flashdown.table.commands import AskBot, BotMoved
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import NewTable
from flashdown.table.simulated import SimulatedTable
from flashdown.user_bots.live import Answer, LiveBot

SeatedBot = Level | LiveBot


def open_with_bots(
    request: NewTable, bots: Sequence[SeatedBot], random: Random, now: int
) -> tuple[BaseTable, str | None]:
    """A user's bot has the normal bot's pace and reflexes."""
    levels = tuple(each if isinstance(each, str) else "normal" for each in bots)
    table, token = open_table("LOCAL", replace(request, bots=levels), random, now)
    # Making up pairs may have added bots, and changed the order of the seats.
    for seat, bot in zip(sorted(table.bot_seats, key=lambda seat: seat.id), bots, strict=False):
        seat.program = None if isinstance(bot, str) else bot.name
    return table, token


class BotTable(SimulatedTable):
    def __init__(self, table: BaseTable, random: Random, bots: Sequence[SeatedBot]) -> None:
        super().__init__(table, random)
        self.faults: dict[tuple[str, str], list[str]] = {}  # Their causes, by the bot's name and a summary.
        self._users_bots = {each.name: each for each in bots if isinstance(each, LiveBot)}

    def _ask(self, ask: AskBot) -> None:
        if ask.program:
            self._ask_users_bot(self._users_bots[ask.program], ask)
        else:
            super()._ask(ask)

    @abstractmethod
    def _ask_users_bot(self, bot: LiveBot, ask: AskBot) -> None:
        """Passes its answer to `_hear`, now or later."""

    def _hear(self, bot: LiveBot, ask: AskBot, answer: Answer) -> None:
        if answer.fault:
            self.faults.setdefault((bot.name, answer.fault.summary), []).append(answer.fault.cause)
        self.handle(BotMoved(ask.ticket, answer.move))
