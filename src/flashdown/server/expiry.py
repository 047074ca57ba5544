"""Deletes old tables. Their age is the hours that the server has run, since the date may be wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Final

from flashdown.server.limits import Limits
from flashdown.server.tables import Tables
from flashdown.store import StoreError

_log: Final = logging.getLogger(__name__)

_HOUR: Final = 3600  # Seconds.
_DAY: Final = 24 * _HOUR


async def expiring(tables: Tables, limits: Limits) -> AsyncIterator[None]:
    """For aiohttp's `cleanup_ctx`: it yields while the server is up."""
    task = asyncio.create_task(_expire_hourly(tables, limits))
    yield
    task.cancel()
    await asyncio.wait([task])


async def _expire_hourly(tables: Tables, limits: Limits) -> None:
    passed, keep_days = 0, limits.keep_days
    while keep_days:
        try:
            if deleted := await tables.expire(keep_days * _DAY, passed, limits.season_days * _DAY or None):
                _log.info("Tables deleted after %d days unused: %d", keep_days, deleted)
        except StoreError as error:
            _log.error("Old tables could not be deleted: %s", error)
        await asyncio.sleep(_HOUR)
        passed = _HOUR
