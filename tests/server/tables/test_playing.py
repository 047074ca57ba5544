from flashdown.table.names import is_code
from flashdown.table.protocol.messages import WIRE_VERSION


async def test_a_friend_joins_by_a_code_typed_loosely(server):
    code, ann = await server.host()
    bob = await server.join(f" {code.lower()} ", "  Bob ")
    await ann.catch_up()
    assert is_code(code)
    assert ann.names == bob.names == ["Ann", "Bob"]
    assert ann.token != bob.token


async def test_a_move_reaches_everyone(server):
    _, mover, other = await server.round_of_two()
    held = len(mover.play["hand"])
    await mover.send("act", action="draw", turn=mover.play["turn"])
    await server.wait(0, [mover, other])
    assert len(mover.play["hand"]) == other.play["counts"][mover.scene["seat"]] == held + 1


async def test_bots_play_when_their_time_comes(server):
    code, _ = await server.create("flash", bots=["easy", "hard"], start=True)
    screen = await server.connect(code, screen=True)
    await screen.expect("state")
    for _ in range(15):
        await server.wait(1000, [screen])
    assert "played" in [event["type"] for update in screen.seen for event in update.get("events", [])]


async def test_the_token_gets_the_seat_and_hand_back(server):
    code, mover, _ = await server.round_of_two()
    await mover.socket.close()
    again = await server.come_back(code, mover.token)
    assert (again.scene["seat"], again.play["hand"]) == (mover.scene["seat"], mover.play["hand"])


async def test_the_newest_connection_holds_the_seat(server):
    code, old = await server.host()
    new = await server.come_back(code, old.token)
    assert (await old.rest())[-1] == {"type": "goodbye", "reason": "replaced"}
    await new.catch_up()
    assert new.room["seats"][0]["presence"] == "here"


async def test_a_restart_keeps_the_round_and_pauses_it(start_server):
    first = await start_server()
    code, mover, other = await first.round_of_two()
    await mover.send("act", action="draw", turn=mover.play["turn"])
    await first.wait(0, [mover, other])
    await first.stop()

    second = await start_server()
    again = await second.come_back(code, mover.token)
    assert again.play["timers"]["pause"]["reason"] == "restart"
    await again.send("resume")
    await again.catch_up()
    for field in ("hand", "counts", "top"):
        assert again.play[field] == mover.play[field]


async def test_stopping_closes_sockets_without_a_goodbye_so_that_pages_come_back(server):
    _, ann = await server.host()
    await server.http.server.close()
    assert await ann.rest() == []
    assert ann.close_code == 1001
    await server.stop()


async def test_a_wrong_code_is_told_so(server):
    for code in ("CCCCC", "nonsense", "%00"):
        page = await server.connect(code)
        assert await page.rest() == [{"type": "goodbye", "reason": "no_table"}]


async def test_a_locked_table_admits_only_its_players(server):
    code, ann = await server.host()
    await ann.send("lock", locked=True)
    await ann.catch_up()
    assert await (await server.connect(code)).rest() == [{"type": "goodbye", "reason": "locked"}]
    assert (await server.come_back(code, ann.token)).names == ["Ann"]


async def test_a_full_table_says_so(server):
    code, _ = await server.host()
    for number in range(9):
        await server.join(code, f"Friend {number}")
    assert await (await server.connect(code)).rest() == [{"type": "goodbye", "reason": "full"}]


async def test_an_old_page_is_told_to_reload(server):
    code, _ = await server.host()
    page = await server.connect(code, version=WIRE_VERSION - 1)
    assert await page.rest() == [{"type": "goodbye", "reason": "outdated"}]
