import asyncio
import json

from flashdown.server import work_queue
from flashdown.server.worker_process import START_TIMEOUT, Connection, WorkerProcess
from flashdown.table.traffic.rate_limiter import MINUTE
from flashdown.table.views.review import LARGEST_ROUND, review
from tests.records.helpers import STORED

ROUND = (STORED / "round-1.json").read_bytes()


async def send(server, file, **headers):
    response = await server.http.post("/api/replays", data=file, headers=headers)
    return response.status, await response.json()


async def refusal(server, file, **headers):
    status, answer = await send(server, file, **headers)
    return status, answer["refusal"]["code"]


async def test_a_round_up_to_the_size_in_the_setup_is_replayed_and_other_files_are_refused(server):
    largest = (await server.setup())["largestRound"]
    for encoding in ("gzip", "identity"):
        answer = await send(server, ROUND.ljust(largest), **{"Accept-Encoding": encoding})
        assert answer == (200, json.loads(review(ROUND)))
    assert (await refusal(server, ROUND.ljust(largest + 1)))[1] == "round_too_large"
    assert await refusal(server, ROUND.ljust(2 * LARGEST_ROUND)) == (413, "round_too_large")
    assert await refusal(server, b"hello") == (400, "round_not_json")
    assert await refusal(server, ROUND, Origin="https://elsewhere.example") == (403, "wrong_origin")


async def test_an_address_may_send_only_so_many(start_server):
    server = await start_server(replays_per_minute=2)
    assert [(await send(server, b""))[0] for _ in range(3)] == [400, 400, 429]
    await server.clock.advance(MINUTE // 2)
    assert [(await send(server, b""))[0] for _ in range(2)] == [400, 429]


async def test_one_that_takes_too_long_is_stopped_and_the_next_is_answered(server, monkeypatch):
    with monkeypatch.context() as patch:
        poll = Connection.poll  # Only the process's start is waited for.
        patch.setattr(
            Connection, "poll", lambda pipe, seconds: seconds == START_TIMEOUT and poll(pipe, seconds)
        )
        assert await refusal(server, ROUND) == (503, "round_too_slow")
    assert (await send(server, ROUND))[0] == 200


async def test_tables_play_on_while_replays_wait_and_too_many_are_turned_away(start_server, monkeypatch):
    asked, go = asyncio.Event(), asyncio.Event()

    async def held_up(*_):
        asked.set()
        await go.wait()
        return True, b"{}"

    monkeypatch.setattr(WorkerProcess, "ask", held_up)
    monkeypatch.setattr(work_queue, "MOST_REPLAYS_WAITING", 1)
    server = await start_server()
    first = asyncio.create_task(send(server, ROUND, **{"Accept-Encoding": "identity"}))
    await asked.wait()
    assert await refusal(server, ROUND) == (503, "replays_busy")
    await server.round_of_two()
    go.set()
    assert await first == (200, {})
