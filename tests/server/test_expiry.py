from unittest.mock import AsyncMock

import pytest

from flashdown.server import expiry
from flashdown.server.limits import HOUR
from flashdown.server.tables import Tables
from flashdown.store import StoreError
from tests.server.harness import let_tasks_run

DAY = 86_400


@pytest.fixture
def expire(monkeypatch, clock):
    monkeypatch.setattr(expiry, "time", lambda: 100 * DAY + clock.time())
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
    first = (100 - days) * DAY
    assert [call.args[0] for call in expire.await_args_list] == [first, first + 3600, first + 7200]
    assert "Old tables could not be deleted: disk full" in caplog.text


async def test_zero_days_keeps_them_for_ever(start_server, expire):
    server = await start_server(keep_days=0)
    await server.clock.advance(2 * HOUR)
    expire.assert_not_called()
