"""The collector seldom runs, so whatever a server is done with must be freed without it."""

import gc

import pytest


@pytest.fixture
def cycles():
    """Returns the kinds of our own objects that only the collector could have freed."""

    def found():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect(0)
        return {type(each).__name__ for each in gc.garbage if type(each).__module__.startswith("flashdown")}

    gc.collect()
    gc.disable()
    yield found
    gc.set_debug(0)
    gc.garbage.clear()
    gc.enable()


async def test_a_table_and_its_sockets_leave_no_cycles(server, cycles):
    _, *pages = await server.round_of_two()
    await pages[0].send("act", action="draw", turn=pages[0].play["turn"])
    await pages[1].send("act", action="nonsense")
    await pages[1].refusal()
    for page in pages:
        await page.socket.close()
    await server.stop()
    assert cycles() == set()


@pytest.mark.parametrize("edition", ["flash", "showdown"])
async def test_nor_does_a_unit(server, cycles, edition):
    code, token = await server.create(edition, mode="unit")
    page = await server.connect(code, token=token)
    for message in ({"kind": "sit", "number": 1}, {"kind": "sit", "number": 2}, {"kind": "playpause"}):
        await page.send(**message)
    while not (await page.expect("unitstate"))["scene"]["playing"]:
        pass
    await page.socket.close()
    await server.stop()
    assert cycles() == set()
