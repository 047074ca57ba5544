import asyncio

import asyncpg
import pytest

from flashdown.store import sqlite
from flashdown.store.postgres import PostgresStore, prepare


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def url(request):
    return request.getfixturevalue("database") if request.param == "postgres" else None


@pytest.fixture
async def store(url, tmp_path):
    if url:
        await prepare(url)
    store = PostgresStore(url) if url else sqlite.SqliteStore(tmp_path)
    yield store
    await store.close()


@pytest.fixture
def run_for(store, url):
    async def run_for(seconds):
        if url:
            connection = await asyncpg.connect(url)
            await connection.execute("UPDATE flashdown_clock SET counted = '2000-01-01'")
            await connection.close()
        await store.pass_time(seconds)

    return run_for


@pytest.fixture
def wait(monkeypatch):
    """Lets time pass for SQLite's chores, which otherwise stand still."""
    chores = []

    class Chore:
        def __init__(self, seconds, work):
            self.every, self.left, self.work = seconds, seconds, work
            chores.append(self)

        def stop(self):
            chores.remove(self)

    async def wait(seconds):
        for chore in [*chores]:
            chore.left -= seconds
            while chore.left <= 0:
                chore.left += chore.every
                await asyncio.to_thread(chore.work)

    monkeypatch.setattr(sqlite, "Repeating", Chore)
    return wait
