"""Each address here is a forwarded one, and every connection is on loopback."""

import asyncio
from itertools import islice, product
from typing import get_args

import pytest

from flashdown.server.limits import admission
from flashdown.server.limits.callers import rate_limit_key
from flashdown.table.loop import LONGEST_QUEUE
from flashdown.table.names import CODE_LETTERS
from flashdown.table.protocol.messages import WIRE_VERSION
from flashdown.table.protocol.updates import Farewell
from flashdown.table.traffic import message_rate, rate_limiter
from flashdown.table.traffic.connection_monitor import MOST_IN_A_SECOND
from flashdown.table.traffic.rate_limiter import HOUR, MINUTE, RateLimiter
from flashdown.terminal.words import catalogue
from tests.server.harness import Page, let_tasks_run

WRONG_CODES = ["".join(letters) for letters in islice(product(CODE_LETTERS, repeat=5), 100)]
FLASH = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}


async def knock(server, code, token=None, headers=None, query=""):
    """The page, and its first answer: the kind of update, or a goodbye's reason."""
    page = Page(await server.http.ws_connect(f"/api/tables/{code}/socket{query}", headers=headers))
    await page.send("hello", version=WIRE_VERSION, token=token)
    while (update := await page.read())["type"] == "ping":
        pass
    if update["type"] == "goodbye":
        await page.rest()
    return page, update.get("reason", update["type"])


async def answer(*arguments, **details):
    return (await knock(*arguments, **details))[1]


async def ask_for_table(server, headers=None, **fields):
    response = await server.http.post("/api/tables", json=FLASH | fields, headers=headers)
    return response.status, (await response.json()).get("refusal", {}).get("code")


async def hang_up(page):
    await page.socket.close()
    await let_tasks_run()


def test_every_goodbye_has_words_unless_the_page_goes_home():
    assert [each for each in get_args(Farewell) if f"farewell.{each}" not in catalogue()] == [
        "left",
        "stepped_out",
    ]


def test_turns_come_back_evenly_and_do_not_pile_up():
    limiter = RateLimiter(7, 700)
    for now, turns in [(0, 7), (99, 0), (100, 1), (450, 3), (10**9, 7)]:
        assert sum(limiter.take("home", now) for _ in range(20)) == turns
    assert limiter.take("elsewhere", now)


def test_only_so_many_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr(rate_limiter, "KEYS_REMEMBERED", 10)
    limiter = RateLimiter(1, MINUTE)
    assert all(limiter.take(str(number), 0) for number in range(100))
    assert not any(limiter.take(str(number), 0) for number in range(90, 100))
    assert limiter.take("89", 0)


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.1:5000", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        ("[2001:DB8:0:2::1]:5000", "2001:db8:0:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("nobody", None),
        ("", None),
    ],
)
def test_a_home_is_one_address(address, counted_as):
    assert rate_limit_key(address) == counted_as


async def test_thirty_players_behind_one_router_trip_nothing(server):
    """All at one instant: a table each, two typos, a reload of the last, and two of the right table."""
    for number in range(30):
        code, token = await server.create(name="Ann")
        for typo in (number, number + 30, number + 30):
            assert await answer(server, WRONG_CODES[typo]) == "no_table"
        assert await answer(server, code) == "greeting"
        for reloads in (True, True, False):
            page, first = await knock(server, code, token)
            assert first == "state"
            if reloads:
                await hang_up(page)


async def test_new_tables_from_one_address(start_server):
    server = await start_server(new_tables_per_hour=2)
    assert await ask_for_table(server, name=" ") == (400, "name_empty")  # This one is not counted.
    answers = [await ask_for_table(server) for _ in range(3)]
    assert answers == [(201, None), (201, None), (429, "too_many_tables")]
    await server.clock.advance(HOUR // 2)
    assert [(await ask_for_table(server))[0] for _ in range(2)] == [201, 429]


async def test_wrong_codes_hold_up_newcomers_briefly_and_seated_players_never(start_server):
    server = await start_server(wrong_codes_per_minute=3)
    code, token = await server.create(name="Ann")
    _, other_token = await server.create(name="Eve")
    for _ in range(5):
        assert await answer(server, code) == "greeting"
        assert await answer(server, "NO-CODE") == "no_table"
    guesses = await asyncio.gather(*(answer(server, guess) for guess in WRONG_CODES[:10]))
    assert sorted(guesses) == ["no_table"] * 3 + ["too_many_codes"] * 7
    assert await answer(server, code, token) == "state"
    for wrong_token in (None, "", "Ann", other_token):
        assert await answer(server, code, wrong_token) == "too_many_codes"
    await server.clock.advance(MINUTE // 3)
    assert await answer(server, code) == "greeting"


async def test_a_guesser_cannot_have_records_searched_without_end(start_server):
    server = await start_server(wrong_codes_per_minute=2)
    for guess in WRONG_CODES[:10]:
        await knock(server, guess, "made up")
    assert server.store.reads == 2


async def test_a_watcher_is_not_taken_for_a_guesser(start_server):
    server = await start_server(wrong_codes_per_minute=1)
    code, *_ = await server.round_of_two()
    watcher = await server.join(code, "Cy")
    await knock(server, WRONG_CODES[0])
    assert await answer(server, code, watcher.token) == "state"


async def test_a_host_cannot_fill_the_disk_with_changes(server, monkeypatch):
    monkeypatch.setattr(message_rate, "MESSAGES_IN_TEN_MINUTES", 3)
    code, ann = await server.host()
    stored = len(await server.store.read(code))
    for _ in range(4):
        await ann.send("lock", locked=False)
    assert await ann.refusal() == "too_often"
    await ann.catch_up()
    assert len(await server.store.read(code)) == stored + 3


@pytest.mark.parametrize("seated", [False, True])
async def test_nobody_else_can_use_up_the_hosts_changes(server, monkeypatch, seated):
    monkeypatch.setattr(message_rate, "MESSAGES_IN_TEN_MINUTES", 3)
    code, ann = await server.host()
    pest = await (server.join(code, "Bob") if seated else server.connect(code))
    for _ in range(4):
        await pest.send("lock", locked=False)
    assert [await pest.refusal() for _ in range(4)].count("too_often") == 1
    await ann.send("lock", locked=True)
    await ann.catch_up()
    assert ann.room["locked"]


async def test_refused_arrivals_shut_out_nobody_at_the_same_address(server, monkeypatch):
    monkeypatch.setattr(message_rate, "MESSAGES_IN_TEN_MINUTES", 3)
    code, _ = await server.host()
    pest = await server.connect(code)
    for _ in range(5):
        await pest.send("join", name="")
        assert await pest.refusal() == "name_empty"
    assert (await server.join(code, "Bob")).names == ["Ann", "Bob"]


async def test_arrivals_are_limited_but_a_players_own_screen_still_gets_in(server, monkeypatch):
    monkeypatch.setattr(message_rate, "MESSAGES_IN_TEN_MINUTES", 2)
    code, ann = await server.host()
    for name in ("Bob", "Cy"):
        await server.join(code, name)
    assert await (await server.connect(code, screen=True)).refusal() == "too_often"
    assert (await (await server.connect(code, screen=True, token=ann.token)).read())["type"] == "state"


async def test_only_the_page_that_fills_the_queue_is_closed(server):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    server.store.go.clear()
    await ann.send("lock", locked=True)
    for _ in range(LONGEST_QUEUE + 1):
        await ann.send("tap")
    assert await ann.refusal() == "too_many_messages"
    await bob.send("ready")
    server.store.go.set()
    await bob.catch_up()
    assert bob.room["seats"][1]["ready"]


async def test_the_protocols_own_pings_count_as_messages(server):
    _, ann = await server.host()
    for _ in range(MOST_IN_A_SECOND):
        await ann.socket.ping()
    assert await ann.refusal() == "too_many_messages"


async def test_invitations_from_one_address(start_server, monkeypatch):
    monkeypatch.setattr(admission, "_INVITES_PER_MINUTE", 2)
    server = await start_server()
    path = "/api/tables/CCCCC/invite?page=http://localhost:8000/"
    assert [(await server.http.get(path)).status for _ in range(3)] == [200, 200, 429]


async def test_a_guesser_who_says_nothing_is_not_waited_for(start_server):
    server = await start_server(wrong_codes_per_minute=1)
    await knock(server, WRONG_CODES[0])
    page = Page(await server.http.ws_connect(f"/api/tables/{WRONG_CODES[1]}/socket"))
    await server.clock.advance(3001)
    assert (await page.expect("goodbye"))["reason"] == "too_many_codes"


async def test_sockets_from_one_address(start_server):
    server = await start_server(sockets_per_address=2, trust_proxy=True)
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    assert await answer(server, code) == "too_many_sockets"
    assert await answer(server, code, headers={"X-Forwarded-For": "192.0.2.1"}) == "greeting"
    await hang_up(bob)
    await ann.catch_up()
    assert await answer(server, code, bob.token) == "state"


@pytest.mark.parametrize("asleep", [False, True])
async def test_a_token_or_a_hosts_link_gets_past_an_address_that_has_no_sockets_left(start_server, asleep):
    server = await start_server(sockets_per_address=1)
    code, token = await server.create(name="Ann")
    ann = await server.come_back(code, token)
    await ann.send("keep", name="Sundays")
    await ann.catch_up()
    if asleep:
        await hang_up(ann)
    other, other_token = await server.create(name="Eve")
    await server.come_back(other, other_token)
    for wrong in ({}, {"token": "made up"}, {"token": other_token}, {"link": "made up"}):
        assert (await (await server.connect(code, **wrong)).expect("goodbye"))["reason"] == "too_many_sockets"
    assert await answer(server, code, token) == "state"
    await (await server.connect(code, token=token, link="revoked")).expect("state")
    await (await server.connect(code, link=await server.host_secret(code))).expect("state")


async def test_tokens_do_not_open_sockets_without_end(start_server, monkeypatch):
    monkeypatch.setattr(admission, "SPARE_SOCKETS_PER_ADDRESS", 5)
    server = await start_server(sockets_per_address=1)
    await server.host()
    for _ in range(6):  # Those that have shown no token use up nothing.
        await server.http.ws_connect("/api/tables/CCCCC/socket")
    answers = []
    for _ in range(2):
        code, token = await server.create(name="Eve")
        for _ in range(4):
            screen = await server.connect(code, token=token, screen=True)
            answers.append((first := await screen.read()).get("reason", first["type"]))
            if first["type"] == "goodbye":
                await screen.rest()
                await let_tasks_run()
    assert answers == ["state"] * 3 + ["too_many_sockets"] + ["state"] * 2 + ["too_many_sockets"] * 2


async def test_a_full_server_keeps_its_tables_going_and_wakes_no_other(start_server):
    earlier = await start_server()
    asleep, token = await earlier.create(name="Zed")
    await earlier.stop()
    server = await start_server(max_tables=1)
    _, ann = await server.host()
    assert await ask_for_table(server) == (503, "server_full")
    assert await answer(server, asleep, token) == "server_full"
    await ann.send("leave")
    await ann.rest()
    await let_tasks_run()
    assert await answer(server, asleep, token) == "state"


async def test_zero_turns_each_limit_off(start_server):
    server = await start_server(
        max_tables=0, new_tables_per_hour=0, wrong_codes_per_minute=0, sockets_per_address=0
    )
    code, _ = await server.create()
    assert [await answer(server, each) for each in (WRONG_CODES[0], code)] == ["no_table", "greeting"]


@pytest.mark.parametrize(
    ("trust_proxy", "first", "second", "status"),
    [
        (False, "192.0.2.1", "192.0.2.2", 429),
        (True, "192.0.2.1", "192.0.2.2", 201),
        (True, "192.0.2.1", "192.0.2.2, 192.0.2.1", 429),
        (True, "2001:db8::1", "2001:db8::2", 429),
        (True, "2001:db8::1", "2001:db8:0:1::1", 201),
        (True, "junk", "other junk", 429),
    ],
)
async def test_forwarded_addresses_count_only_when_trusted(start_server, trust_proxy, first, second, status):
    server = await start_server(new_tables_per_hour=1, trust_proxy=trust_proxy)
    statuses = [(await ask_for_table(server, {"X-Forwarded-For": each}))[0] for each in (first, second)]
    assert statuses == [201, status]


async def test_refusals_cannot_fill_the_log(start_server, caplog):
    server = await start_server(new_tables_per_hour=1)
    for _ in range(30):
        await ask_for_table(server)
    assert caplog.text.count("Refused 127.0.0.1: it is over --new-tables-per-hour") == 5
