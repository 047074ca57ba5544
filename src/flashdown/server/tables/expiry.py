"""Deletes old tables. Their age is the hours that the server has run, since the date may be wrong."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Final

from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.tables.registry import Tables
from flashdown.store import StoreError

_log: Final = logging.getLogger(__name__)

_HOUR: Final = 3600  # Seconds.
_DAY: Final = 24 * _HOUR


async def expiring(tables: Tables, limits: ServerLimits) -> AsyncIterator[None]:
    """For aiohttp's `cleanup_ctx`: it yields while the server is up."""
    task = asyncio.create_task(_expire_hourly(tables, limits))
    yield
    task.cancel()
    await asyncio.wait([task])


async def _expire_hourly(tables: Tables, limits: ServerLimits) -> None:
    passed, unused_for, kept_for = 0, limits.keep_days * _DAY or None, limits.season_days * _DAY or None
    while True:
        try:
            if deleted := await tables.expire(unused_for, passed, kept_for):
                _log.info("Old tables deleted: %d", deleted)
        except StoreError as error:
            _log.error("Old tables could not be deleted: %s", error)
        await asyncio.sleep(_HOUR)
        passed = _HOUR
