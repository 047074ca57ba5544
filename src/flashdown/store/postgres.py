"""The store in PostgreSQL, which many servers can share. It needs the extra `postgres`.

Every statement commits by itself. So a server that freezes holds no lock, and keeps no table from another.
"""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final, NamedTuple

import asyncpg

from flashdown.store import OpeningError, Row, StoreError, TakenError, in_order

_LAYOUT: Final = 1
_SCHEMA: Final = f"""
    SELECT pg_advisory_xact_lock(hashtext('flashdown'));  -- Servers may start together.
    CREATE TABLE IF NOT EXISTS flashdown_layout AS SELECT {_LAYOUT} AS version;
    CREATE TABLE IF NOT EXISTS flashdown_tables (
        code text COLLATE "C" PRIMARY KEY,
        epoch bigint NOT NULL DEFAULT 0,
        touched bigint NOT NULL  -- When it was made or last taken, in Unix time
    );
    CREATE TABLE IF NOT EXISTS flashdown_entries (
        code text COLLATE "C",
        number integer,
        written bigint NOT NULL,  -- Unix time
        data bytea NOT NULL,
        PRIMARY KEY (code, number)
    );
    -- A release that knows nothing of these two can ignore them, so they are part of the same layout.
    CREATE TABLE IF NOT EXISTS flashdown_clock AS SELECT 0::bigint AS ran, now() AS counted;
    CREATE TABLE IF NOT EXISTS flashdown_idle (
        code text COLLATE "C" PRIMARY KEY,
        mark text NOT NULL,  -- Changes whenever the table is used
        since bigint NOT NULL  -- How many seconds servers had run for when that mark was first seen
    );
"""
# The lock makes a `take` wait for this statement, or this statement see the new epoch. Rows are locked in
# order, so that two servers' batches cannot deadlock. It returns the appends that were made.
_APPEND: Final = """
    WITH new AS (
        SELECT * FROM unnest($1::text[], $2::bigint[], $3::integer[], $4::bytea[])
        AS _(code, epoch, number, data)
    ), owned AS (
        SELECT code, epoch FROM flashdown_tables
        WHERE code = ANY($1) AND (code, epoch) IN (SELECT code, epoch FROM new)
        ORDER BY code FOR UPDATE
    ), added AS (
        INSERT INTO flashdown_entries SELECT code, number, $5, data FROM new JOIN owned USING (code, epoch)
    )
    SELECT code, epoch FROM owned
"""
# It takes the same lock. One statement cannot delete a row and insert it again, so those are written over.
_REPLACE: Final = """
    WITH owned AS (SELECT code FROM flashdown_tables WHERE code = $1 AND epoch = $2 FOR UPDATE),
    _ AS (
        INSERT INTO flashdown_entries SELECT code, place - 1, $4, data
        FROM owned, unnest($3::bytea[]) WITH ORDINALITY AS new(data, place)
        ON CONFLICT (code, number) DO UPDATE SET written = excluded.written, data = excluded.data
    ), __ AS (
        DELETE FROM flashdown_entries
        WHERE code = $1 AND number >= cardinality($3::bytea[]) AND EXISTS (SELECT FROM owned)
    )
    SELECT code FROM owned
"""
_MAKE: Final = "INSERT INTO flashdown_tables (code, touched) VALUES ($1, $2) ON CONFLICT DO NOTHING"
_TAKE: Final = "UPDATE flashdown_tables SET epoch = epoch + 1, touched = $2 WHERE code = $1 RETURNING epoch"
# The date only keeps servers from counting one hour twice. However wrong, it adds no more than they ran.
_PASS_TIME: Final = """
    UPDATE flashdown_clock SET counted = now(),
    ran = ran + least($1::bigint, greatest(floor(extract(epoch FROM now() - counted)), 0))
"""
_MARK: Final = """concat_ws(' ', own.epoch, own.touched, (
    SELECT number || ' ' || written FROM flashdown_entries WHERE code = own.code ORDER BY number DESC LIMIT 1
))"""
_NOTE_USES: Final = f"""
    WITH few AS (
        SELECT code, {_MARK} AS mark FROM flashdown_tables AS own WHERE code > $1 ORDER BY code LIMIT 200
    ), _ AS (
        INSERT INTO flashdown_idle SELECT code, mark, ran FROM few, flashdown_clock
        WHERE NOT EXISTS (SELECT FROM flashdown_idle WHERE code = few.code AND mark = few.mark) ORDER BY code
        ON CONFLICT (code) DO UPDATE SET mark = excluded.mark, since = excluded.since
    )
    SELECT code, coalesce(ran - since, 0)
    FROM few LEFT JOIN flashdown_idle USING (code, mark), flashdown_clock ORDER BY code
"""
# To delete a table is first to take it, so that no append is under way, and then only if nobody else has.
_TAKE_UNUSED: Final = f"""
    UPDATE flashdown_tables AS own SET epoch = epoch + 1 WHERE code = $1 AND {_MARK} = (
        SELECT mark FROM flashdown_idle, flashdown_clock WHERE code = $1 AND ran - since >= $2
    ) RETURNING epoch
"""
_DELETE: Final = """
    WITH gone AS (DELETE FROM flashdown_tables WHERE code = $1 AND epoch = $2 RETURNING code),
    _ AS (DELETE FROM flashdown_entries WHERE code IN (SELECT code FROM gone)),
    __ AS (DELETE FROM flashdown_idle WHERE code IN (SELECT code FROM gone))
    SELECT code FROM gone
"""
# A real insert that needs new room, under a code that no table has.
_PROBE: Final = """
    INSERT INTO flashdown_entries VALUES ('', 0, 0, $1) ON CONFLICT (code, number) DO UPDATE SET data = $1
"""
_PROBE_BYTES: Final = 64 * 1024
_FAILURES: Final = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

PATIENCE: Final = 3  # Seconds for a statement, after which the database counts as down.
_COMMIT_EVERY: Final = 0.012  # Seconds, at the most often. Appends that come meanwhile share a statement.
_APPENDS_IN_A_BATCH: Final = 500
_CONNECTIONS: Final = 4


class _Append(NamedTuple):
    code: str
    epoch: int
    first: int
    entries: Sequence[bytes]
    done: asyncio.Future[None]


async def prepare(url: str) -> None:
    """Makes the schema if need be. Raises OpeningError."""
    async with _connected(url) as connection:
        if not await connection.fetchval("SELECT to_regclass('flashdown_idle')"):
            await connection.execute(_SCHEMA)


async def snapshot(url: str) -> AsyncGenerator[Row]:
    """Every entry as of one moment, while servers go on writing. Raises OpeningError."""
    query = "SELECT code, number, written, data FROM flashdown_entries WHERE code > '' ORDER BY code, number"
    async with _connected(url, patience=60) as connection, connection.transaction(readonly=True):
        if not await connection.fetchval("SELECT to_regclass('flashdown_entries')"):
            raise OpeningError("no Flashdown server has used it")
        async for row in connection.cursor(query, prefetch=1000):
            yield Row(*row)


@asynccontextmanager
async def _connected(url: str, patience: int = 3 * PATIENCE) -> AsyncIterator[Any]:
    """To a database whose layout is not too new. Raises OpeningError, whose words hold no password."""
    try:
        connection = await asyncpg.connect(url, timeout=3 * PATIENCE, command_timeout=patience)
        try:
            if await connection.fetchval("SELECT to_regclass('flashdown_layout')"):
                layout = await connection.fetchval("SELECT max(version) FROM flashdown_layout")
                if layout > _LAYOUT:
                    raise OpeningError(f"it has layout {layout}, and this Flashdown reads up to {_LAYOUT}")
            yield connection
            await connection.close(timeout=PATIENCE)
        finally:
            connection.terminate()
    except (ValueError, OverflowError):  # Its message may quote a part of the password.
        raise OpeningError("the address cannot be read. In a password, write @ as %40 and / as %2F") from None
    except asyncpg.InvalidCatalogNameError:  # So may these, if the address is mistyped.
        raise OpeningError("there is no database of that name. Make one with createdb") from None
    except asyncpg.InvalidAuthorizationSpecificationError:
        raise OpeningError("it refused that user and password from this computer") from None
    except _FAILURES as error:
        raise OpeningError(_cause(error)) from None


def _cause(error: BaseException) -> str:
    return "it did not answer in time" if isinstance(error, TimeoutError) else str(error) or repr(error)


async def _leave_as_it_is(connection: object) -> None:
    """Nothing here changes a session, so a connection needs no round trip to reset it."""


class PostgresStore:
    shared = True

    def __init__(self, url: str) -> None:
        """It connects when it is first used, to a database that `prepare` has seen."""
        self._url = url
        self._pool: asyncio.Future[Any] | None = None
        self._waiting: list[_Append] = []
        self._writer: asyncio.Task[None] | None = None

    async def take(self, code: str) -> int:
        rows = await self._run(_TAKE, code, int(time.time()))
        return int(rows[0][0]) if rows else 0

    async def epochs(self, codes: Sequence[str]) -> dict[str, int]:
        return dict(
            await self._run(
                "SELECT code, epoch FROM flashdown_tables WHERE code = ANY($1) AND epoch > 0", codes
            )
        )

    def append(self, code: str, first: int, entries: Sequence[bytes], epoch: int = 0) -> asyncio.Future[None]:
        append = _Append(code, epoch, first, entries, asyncio.get_running_loop().create_future())
        self._waiting.append(append)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return append.done

    async def replace(self, code: str, entries: Sequence[bytes], epoch: int) -> None:
        if entries:
            owned = await self._run(_REPLACE, code, epoch, entries, int(time.time()))
        else:
            owned = await self._run(_DELETE, code, epoch)
        if not owned:
            raise TakenError(code)

    async def read(self, code: str) -> list[bytes]:
        return in_order(
            await self._run(
                "SELECT number, data FROM flashdown_entries WHERE code = $1 ORDER BY number", code
            )
        )

    async def probe(self) -> None:
        await self._run(_PROBE, os.urandom(_PROBE_BYTES))

    async def pass_time(self, seconds: int) -> None:
        if seconds:  # Or a server that starts would throw away what the others have yet to count.
            await self._run(_PASS_TIME, seconds)

    async def unused_for(self, seconds: int) -> AsyncIterator[str]:
        after = ""
        while tables := await self._run(_NOTE_USES, after):
            for code, age in tables:
                if age >= seconds:
                    yield code
            after = tables[-1][0]

    async def delete(self, code: str, unused_for: int) -> bool:
        taken = await self._run(_TAKE_UNUSED, code, unused_for)
        return bool(taken and await self._run(_DELETE, code, taken[0][0]))

    async def close(self) -> None:
        if self._writer:
            await self._writer
        if self._pool:
            pool = await self._pool
            with suppress(*_FAILURES):
                await asyncio.wait_for(pool.close(), 1)
            pool.terminate()

    async def _run(self, statement: str, *values: object) -> list[Any]:
        self._pool = self._pool or asyncio.ensure_future(
            asyncpg.create_pool(self._url, min_size=0, max_size=_CONNECTIONS, reset=_leave_as_it_is)
        )
        try:
            async with asyncio.timeout(PATIENCE), (await self._pool).acquire() as connection:
                try:
                    rows: list[Any] = await connection.fetch(statement, *values)
                except asyncio.CancelledError:
                    connection.terminate()  # Asking it to cancel would wait for a database that is silent.
                    raise
                return rows
        except _FAILURES as error:
            raise StoreError(f"the database: {_cause(error)}") from error

    async def _write(self) -> None:
        while self._waiting:
            began = time.perf_counter()
            batch, self._waiting = self._waiting[:_APPENDS_IN_A_BATCH], self._waiting[_APPENDS_IN_A_BATCH:]
            await self._insert(batch)
            await asyncio.sleep(began + _COMMIT_EVERY - time.perf_counter())

    async def _insert(self, batch: list[_Append]) -> None:
        now = int(time.time())
        rows = [
            (each.code, each.epoch, *entry) for each in batch for entry in enumerate(each.entries, each.first)
        ]
        try:
            for code in {each.code for each in batch if not each.epoch}:
                await self._run(_MAKE, code, now)
            made = set(map(tuple, await self._run(_APPEND, *zip(*rows, strict=True), now)))
        except StoreError as error:
            # One table's bad append must not fail the others', so then each is tried alone.
            alone = len(batch) > 1 and isinstance(error.__cause__, asyncpg.IntegrityConstraintViolationError)
            for each in batch:
                if alone:
                    await self._insert([each])
                else:
                    _report(each, error)
        else:
            for each in batch:
                _report(each, None if (each.code, each.epoch) in made else TakenError(each.code))


def _report(append: _Append, error: StoreError | None) -> None:
    if append.done.cancelled():
        return
    if error:
        append.done.set_exception(error)
    else:
        append.done.set_result(None)
