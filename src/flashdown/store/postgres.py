"""The store in PostgreSQL, which many servers can share. It needs the extra `postgres`.

Every statement commits by itself. So a server that freezes holds no lock, and keeps no table from another.
"""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final, NamedTuple

import asyncpg

from flashdown.store import (
    KEPT_MARK,
    LAST_NUMBER,
    OpeningError,
    Part,
    Record,
    Row,
    StoreError,
    TakenError,
    in_order,
    new_owner_key,
)
from flashdown.store.batching import BatchedQuery

_LAYOUT: Final = 2
_IS_KEPT_MARK: Final = f"substr(data, 1, {len(KEPT_MARK)}) = decode('{KEPT_MARK.hex()}', 'hex')"
# It adds whatever is missing, and so is also the migration from layout 1.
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
    CREATE TABLE IF NOT EXISTS flashdown_clock AS SELECT 0::bigint AS ran, now() AS counted;
    CREATE TABLE IF NOT EXISTS flashdown_idle (
        code text COLLATE "C" PRIMARY KEY,
        mark text NOT NULL,  -- Changes whenever the table is used
        since bigint NOT NULL  -- How many seconds servers had run for when that mark was first seen
    );
    CREATE TABLE IF NOT EXISTS flashdown_archive (LIKE flashdown_entries, PRIMARY KEY (code, number));
    CREATE TABLE IF NOT EXISTS flashdown_owner (id integer PRIMARY KEY CHECK (id = 1), key text NOT NULL);
    CREATE INDEX IF NOT EXISTS flashdown_kept ON flashdown_entries (code) WHERE {_IS_KEPT_MARK};
    UPDATE flashdown_layout SET version = {_LAYOUT};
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
    ), archived AS (
        INSERT INTO flashdown_archive SELECT code, number, $4, data
        FROM owned, unnest($5::integer[], $6::bytea[]) AS new(number, data) WHERE number >= $7
        ON CONFLICT (code, number) DO UPDATE SET written = excluded.written, data = excluded.data
    ), erased AS (
        DELETE FROM flashdown_archive WHERE code = $1 AND number < $7 AND EXISTS (SELECT FROM owned)
    )
    SELECT code FROM owned
"""
# A code may have a row and no entries, if its first append failed. Then it is free.
_MAKE_WHOLE: Final = """
    WITH made AS (
        INSERT INTO flashdown_tables (code, touched) VALUES ($1, $2)
        ON CONFLICT (code) DO UPDATE SET touched = $2
        WHERE NOT EXISTS (SELECT FROM flashdown_entries WHERE code = $1) RETURNING code
    ), _ AS (
        INSERT INTO flashdown_entries SELECT code, place - 1, $2, data
        FROM made, unnest($3::bytea[]) WITH ORDINALITY AS new(data, place)
    ), archived AS (
        INSERT INTO flashdown_archive SELECT code, number, $2, data
        FROM made, unnest($4::integer[], $5::bytea[]) AS new(number, data)
    )
    SELECT code FROM made
"""
_RECORD: Final = "SELECT number, data FROM flashdown_entries WHERE code = $1 ORDER BY number"
_RECORDS: Final = (
    "SELECT number, data, code FROM flashdown_entries WHERE code = ANY($1) ORDER BY code, number"
)
_SOME_MATCHES: Final = """
    SELECT number, data FROM flashdown_archive WHERE code = $1 AND number BETWEEN $2::bigint AND $3::bigint
    ORDER BY number LIMIT 50
"""
_KEPT_CODES: Final = f"SELECT DISTINCT code FROM flashdown_entries WHERE {_IS_KEPT_MARK} ORDER BY code"
_OWNER_KEY: Final = "SELECT key FROM flashdown_owner"
_FILE_SIZES: Final = (
    "SELECT pg_total_relation_size('flashdown_entries') + pg_total_relation_size('flashdown_archive')"
)
# A row's header, its other columns and its place in the index take about 90 bytes.
_SIZES: Final = """
    SELECT code, (
        SELECT coalesce(sum(pg_column_size(data) + 90), 0) FROM (
            SELECT data FROM flashdown_entries WHERE code = own.code
            UNION ALL SELECT data FROM flashdown_archive WHERE code = own.code
        ) AS _
    )
    FROM flashdown_tables AS own WHERE code > $1 ORDER BY code LIMIT 100
"""
_MAKE: Final = """
    INSERT INTO flashdown_tables (code, touched) SELECT unnest($1::text[]), $2 ON CONFLICT DO NOTHING
"""
# It locks rows in the same order as an append.
_TAKE: Final = """
    WITH locked AS (SELECT code FROM flashdown_tables WHERE code = ANY($1) ORDER BY code FOR UPDATE)
    UPDATE flashdown_tables SET epoch = epoch + 1, touched = $2 WHERE code IN (SELECT code FROM locked)
    RETURNING code, epoch
"""
_EPOCHS: Final = "SELECT code, epoch FROM flashdown_tables WHERE code = ANY($1) AND epoch > 0"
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
    __ AS (DELETE FROM flashdown_idle WHERE code IN (SELECT code FROM gone)),
    ___ AS (DELETE FROM flashdown_archive WHERE code IN (SELECT code FROM gone))
    SELECT code FROM gone
"""
# A real insert that needs new room, under a code that no table has.
_PROBE: Final = """
    INSERT INTO flashdown_entries VALUES ('', 0, 0, $1) ON CONFLICT (code, number) DO UPDATE SET data = $1
"""
_PROBE_BYTES: Final = 64 * 1024
_FAILURES: Final = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

PATIENCE: Final = 3  # Seconds for a statement, after which the database counts as down.
_LONG_PATIENCE: Final = 60  # For one that no game waits for, and that may move a whole archive.
_WAIT_FOR_COUNT: Final = 1  # Seconds, for adding up the tables' sizes.
_SLOW_COUNT_LASTS: Final = 600  # Seconds for which one that took longer than that is used again.
_COMMIT_EVERY: Final = 0.012  # Seconds, at the most often. Appends that come meanwhile share a statement.
_APPENDS_IN_A_BATCH: Final = 500
# Appends have a connection to themselves, so that moves never queue behind tables that are being loaded.
_CONNECTIONS: Final = {"appends": 1, "others": 4}


class _Append(NamedTuple):
    code: str
    epoch: int
    first: int
    entries: Sequence[bytes]
    done: asyncio.Future[None]


async def prepare(url: str) -> str:
    """Makes or migrates the schema if need be, and returns the owner's key. Raises OpeningError."""
    async with _connected(url) as connection:
        if await _layout(connection) < _LAYOUT:
            async with connection.transaction():
                await connection.execute(_SCHEMA, timeout=3600)  # Its index reads every entry.
                first_key = "INSERT INTO flashdown_owner VALUES (1, $1) ON CONFLICT DO NOTHING"
                await connection.execute(first_key, new_owner_key())
        return str(await connection.fetchval(_OWNER_KEY))


class _Snapshot:
    def __init__(self, connection: Any, owner_key: str | None) -> None:
        self._connection = connection
        self.owner_key = owner_key

    async def rows(self, part: Part) -> AsyncGenerator[Row]:
        if await self._connection.fetchval("SELECT to_regclass($1)", f"flashdown_{part}"):
            query = f"SELECT code, number, written, data FROM flashdown_{part} WHERE code > '' ORDER BY 1, 2"
            async for row in self._connection.cursor(query, prefetch=1000):
                yield Row(*row)

    def kept(self) -> AsyncIterator[Record]:
        return _kept(self._connection.fetch)


@asynccontextmanager
async def snapshot(url: str) -> AsyncIterator[_Snapshot]:
    """Raises OpeningError."""
    async with (
        _connected(url, _LONG_PATIENCE) as connection,
        connection.transaction(isolation="repeatable_read", readonly=True),
    ):
        if not (layout := await _layout(connection)):
            raise OpeningError("no Flashdown server has used it")
        yield _Snapshot(connection, await connection.fetchval(_OWNER_KEY) if layout > 1 else None)


async def _kept(fetch: Callable[..., Awaitable[list[Any]]]) -> AsyncIterator[Record]:
    for (code,) in await fetch(_KEPT_CODES):
        yield Record(code, [data for _, data in await fetch(_RECORD, code)])


async def _layout(connection: Any) -> int:
    """0 in a database that no server has used."""
    if not await connection.fetchval("SELECT to_regclass('flashdown_layout')"):
        return 0
    return int(await connection.fetchval("SELECT max(version) FROM flashdown_layout"))


@asynccontextmanager
async def _connected(url: str, patience: int = 3 * PATIENCE) -> AsyncIterator[Any]:
    """To a database whose layout is not too new. Raises OpeningError, whose words hold no password."""
    try:
        connection = await asyncpg.connect(url, timeout=3 * PATIENCE, command_timeout=patience)
        try:
            if (layout := await _layout(connection)) > _LAYOUT:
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
        self._pools: dict[str, asyncio.Future[Any]] = {}
        # Each new or returning table needs these. One at a time, a busy server cannot keep up with a crowd.
        self._takes = BatchedQuery(lambda codes: self._run(_TAKE, codes, int(time.time())))
        self._epochs = BatchedQuery(lambda codes: self._run(_EPOCHS, codes))
        self._records = BatchedQuery(self._read_records)
        self._file_sizes = BatchedQuery(lambda _: self._run(_FILE_SIZES))
        self._waiting: list[_Append] = []
        self._writer: asyncio.Task[None] | None = None
        self._counting: asyncio.Task[None] | None = None
        self._counted: int | None = None  # Bytes.
        self._count_again_at = 0.0

    async def take(self, code: str) -> int:
        return int(dict(await self._takes.ask(code)).get(code, 0))

    async def epochs(self, codes: Sequence[str]) -> dict[str, int]:
        found = dict(await self._epochs.ask(*codes))
        return {code: found[code] for code in codes if code in found}

    def append(self, code: str, first: int, entries: Sequence[bytes], epoch: int = 0) -> asyncio.Future[None]:
        append = _Append(code, epoch, first, entries, asyncio.get_running_loop().create_future())
        self._waiting.append(append)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return append.done

    async def make(self, code: str, entries: Sequence[bytes], archive: Mapping[int, bytes]) -> None:
        values = (code, int(time.time()), entries, [*archive], [*archive.values()])
        if not await self._run(_MAKE_WHOLE, *values, patience=_LONG_PATIENCE):
            raise TakenError(code)

    async def replace(
        self,
        code: str,
        entries: Sequence[bytes],
        epoch: int,
        archive: Mapping[int, bytes] | None = None,
        erase_before: int = 0,
    ) -> None:
        if entries:
            archive = archive or {}
            matches = ([*archive], [*archive.values()], erase_before)
            owned = await self._run(_REPLACE, code, epoch, entries, int(time.time()), *matches)
        else:
            owned = await self._run(_DELETE, code, epoch)
        if not owned:
            raise TakenError(code)

    async def read(self, code: str) -> list[bytes]:
        return in_order((await self._records.ask(code))[code])

    async def _read_records(self, codes: list[str]) -> dict[str, list[tuple[int, bytes]]]:
        records = defaultdict(list)
        for number, data, code in await self._run(_RECORDS, codes):
            records[code].append((number, data))
        return records

    async def read_archive(self, code: str, first: int = 0, last: int = LAST_NUMBER) -> dict[int, bytes]:
        found: dict[int, bytes] = {}
        while rows := await self._run(_SOME_MATCHES, code, first, last):
            found.update(rows)
            first = rows[-1][0] + 1
        return found

    def kept(self) -> AsyncIterator[Record]:
        return _kept(self._run)

    async def owner_key(self) -> str:
        return str((await self._run(_OWNER_KEY))[0][0])

    async def replace_owner_key(self, old: str, new: str) -> bool:
        return bool(
            await self._run("UPDATE flashdown_owner SET key = $2 WHERE key = $1 RETURNING id", old, new)
        )

    async def has_reached(self, size: int) -> bool:
        """The files' size is quick to get, but does not shrink as tables go. Past it, rows are added up."""
        if (await self._file_sizes.ask())[0][0] < size:
            return False
        if self._counting is None or (self._counting.done() and time.monotonic() >= self._count_again_at):
            self._counting = asyncio.create_task(self._count())
        await asyncio.wait([self._counting], timeout=_WAIT_FOR_COUNT)
        return self._counted is None or self._counted >= size

    async def _count(self) -> None:
        began, after, total = time.monotonic(), "", 0
        with suppress(StoreError):  # The last count stands, and the next write will say what is wrong.
            while tables := await self._run(_SIZES, after):
                after, total = tables[-1][0], total + sum(size for _, size in tables)
            self._counted = total
        if time.monotonic() - began > _WAIT_FOR_COUNT:
            self._count_again_at = time.monotonic() + _SLOW_COUNT_LASTS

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
        if self._counting:
            self._counting.cancel()
        if self._writer:
            await self._writer
        for pool in await asyncio.gather(*self._pools.values()):
            with suppress(*_FAILURES):
                await asyncio.wait_for(pool.close(), 1)
            pool.terminate()

    async def _run(
        self, statement: str, *values: object, patience: int | None = None, pool: str = "others"
    ) -> list[Any]:
        if pool not in self._pools:
            self._pools[pool] = asyncio.ensure_future(
                asyncpg.create_pool(self._url, min_size=0, max_size=_CONNECTIONS[pool], reset=_leave_as_it_is)
            )
        try:
            async with (
                asyncio.timeout(patience or PATIENCE),
                (await self._pools[pool]).acquire() as connection,
            ):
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
            if new_codes := sorted({each.code for each in batch if not each.epoch}):
                await self._run(_MAKE, new_codes, now, pool="appends")
            made = set(map(tuple, await self._run(_APPEND, *zip(*rows, strict=True), now, pool="appends")))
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
