import asyncio
import time
from unittest.mock import AsyncMock

import pytest

from flashdown.server.tables.registry import Tables
from flashdown.store import StoreError
from flashdown.table.traffic.rate_limiter import HOUR
from tests.server.harness import let_tasks_run

DAY = 86_400


@pytest.fixture
def expire(monkeypatch):
    monkeypatch.setattr(Tables, "expire", AsyncMock(side_effect=[2, StoreError("disk full"), 0]))
    return Tables.expire


@pytest.mark.parametrize(("settings", "days"), [({}, 30), ({"keep_days": 7}, 7)])
async def test_old_tables_go_at_the_start_and_hourly_despite_errors(
    start_server, expire, caplog, settings, days
):
    server = await start_server(**settings)
    await let_tasks_run()
    for _ in range(4):
        await server.clock.advance(HOUR // 2 + 1)
    assert [call.args for call in expire.await_args_list] == [
        (days * DAY, ran, None) for ran in (0, 3600, 3600)
    ]
    assert "Old tables could not be deleted: disk full" in caplog.text


@pytest.mark.parametrize(
    ("settings", "unused_for", "kept_for"),
    [({"keep_days": 0}, None, None), ({"season_days": 90}, 30 * DAY, 90 * DAY)],
)
async def test_zero_days_is_never(start_server, expire, settings, unused_for, kept_for):
    await start_server(**settings)
    await let_tasks_run()
    expire.assert_awaited_once_with(unused_for, 0, kept_for)


@pytest.mark.parametrize(("first", "second"), [(0, 365), (-40, 0)], ids=["a year ahead", "40 days slow"])
async def test_a_wrong_date_deletes_nothing(start_server, monkeypatch, first, second):
    today, expire, swept = time.time(), Tables.expire, asyncio.Queue()

    async def watched(*arguments):
        swept.put_nowait(await expire(*arguments))

    monkeypatch.setattr(Tables, "expire", watched)
    for days in (first, first, second, second):
        monkeypatch.setattr(time, "time", lambda days=days: today + days * DAY)
        server = await start_server()
        assert await swept.get() == 0
        await server.create()
        await server.clock.advance(HOUR + 1)
        assert await swept.get() == 0
        await server.stop()
