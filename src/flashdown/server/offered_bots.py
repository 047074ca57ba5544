"""The users' bots that a server offers to hosts, and how a stored seat finds its own among them."""

import asyncio
import logging
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final
from zlib import crc32

import msgspec
from msgspec.structs import replace

from flashdown.bots.levels import LEVELS
from flashdown.rules.moves import SeatMove
from flashdown.rules.view import View
from flashdown.user_bots.finding import BotSource, distinct_names
from flashdown.user_bots.live import LiveBot

_log: Final = logging.getLogger(__name__)

IDLE_SECONDS: Final = 600  # A bot that has not been asked for this long gives up its process.
_ID: Final = re.compile(r"(.*)(#[0-9a-f]{8})")


class OfferedBots:
    """A seat stores its bot's id: the name that players see, `#`, and a checksum of where the bot is.

    Earlier releases stored only the name of the class, as in "Spender" or "Spender (old)".
    """

    def __init__(self, classes: Mapping[BotSource, str] | None = None, data: Path | None = None) -> None:
        """`classes` has the name of each bot's class, and `data` is the data folder, if there is one."""
        self._classes = classes or {}
        self._bots = {
            name + _checksum(source): LiveBot(source, name, prints=True, luck=secrets.randbits(32))
            for source, name in zip(self._classes, distinct_names([*self._classes, *LEVELS]), strict=False)
        }
        self._idle_timers: dict[LiveBot, asyncio.TimerHandle] = {}
        self._earlier_ids = self._name_as_earlier_releases_did(data)

    @property
    def ids(self) -> list[str]:
        return list(self._bots)

    def find(self, stored: str) -> str | None:
        """Today's id of the bot that a seat has stored, if that bot is offered."""
        if stored in self._bots:
            return stored
        if stored in self._earlier_ids:
            return self._earlier_ids[stored]
        name, checksum = found.groups() if (found := _ID.fullmatch(stored)) else (stored, None)
        in_place = [key for key, bot in self._bots.items() if _checksum(bot.source) == checksum]
        # One file may have several classes. Where none is in its place, the bot's files have moved.
        return next((key for key in [*in_place, *self._bots] if self._fits(name, key)), None)

    async def choose(self, key: str, code: str, view: View) -> SeatMove:
        """`key` is one of today's ids, and `code` the table's."""
        bot = self._bots[key]
        if timer := self._idle_timers.get(bot):
            timer.cancel()
        self._idle_timers[bot] = asyncio.get_running_loop().call_later(IDLE_SECONDS, bot.rest)
        move, fault = await asyncio.wrap_future(bot.ask(view, (code, view.seat)))
        if fault:
            _log.error("At table %s a normal bot moves for %s, which %s", code, bot.name, fault.cause)
        return move

    def stop(self) -> None:
        for timer in self._idle_timers.values():
            timer.cancel()
        for bot in self._bots.values():
            bot.close()

    def _fits(self, name: str, key: str) -> bool:
        """Whether it is a name of that bot, with any parts of its path in brackets."""
        source = self._bots[key].source
        for called in (source.name, source.name_without_class, self._classes[source]):
            if found := re.fullmatch(rf"{re.escape(called)}(?: \((.+)\))?", name):
                parts = reversed(source.parts)
                return not found[1] or all(part in parts for part in found[1].split("/"))
        return False

    def _name_as_earlier_releases_did(self, data: Path | None) -> dict[str, str]:
        by_class = [replace(each, name=each.class_name or name) for each, name in self._classes.items()]
        ids = {(each.name, each.parts): key for each, key in zip(by_class, self._bots, strict=True)}
        holders: dict[str, tuple[str, tuple[str, ...]]] = {}
        if data:  # They wrote down which namesake had which name.
            with suppress(OSError, msgspec.DecodeError):
                file = (data / "bots.json").read_bytes()
                holders = msgspec.json.decode(file, type=dict[str, tuple[str, tuple[str, ...]]])
        recorded = {name: ids[holder] for name, holder in holders.items() if holder in ids}
        return recorded | dict(zip(distinct_names(by_class), self._bots, strict=True))


def _checksum(source: BotSource) -> str:
    return f"#{crc32(ascii(source.parts).encode()):08x}"
