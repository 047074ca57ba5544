"""What a phone is sent does not grow with the season."""

import json

import pytest

from flashdown.table import timing
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import (
    Claim,
    Configure,
    Keep,
    LetIn,
    Lock,
    NewSeason,
    Ready,
    Remove,
    Restyle,
    Start,
)
from flashdown.table.protocol.updates import State, encode
from tests.scripted_player import room_after
from tests.table.harness import lobby, settings
from tests.table.seasons import QUICK, finish

NAMES = [f"{letter * 3} Ångström-Lee" for letter in "ABCDEFGHIJ"]


def after_twenty_matches(newcomers):
    """Ten people, on the last sheet. With `newcomers`, the last seat changes hands after every match."""
    table, *pages = lobby(*NAMES, **QUICK)
    host = pages[0]
    host.does(Keep("Sundays"))
    for match in range(20):
        if newcomers and match:
            host.does(Remove(pages.pop().id))
            pages.append(table.join(f"Guest {chr(ord('A') + match) * 3}"))
            host.does(*[LetIn(each.id, True) for each in host.room.join_requests])
        host.does(Start())
        finish(table, *pages)
    assert (len(host.room.seats), len(host.room.season.recent)) == (10, 20)
    return table, pages


def most_bytes(pages, action):
    """The most that it sends any of the pages."""
    earlier = [len(page.updates) for page in pages]
    action()
    return max(
        sum(len(encode(update)) for update in page.updates[count:])
        for page, count in zip(pages, earlier, strict=True)
    )


@pytest.mark.parametrize(("newcomers", "new_season"), [(False, False), (True, False), (True, True)])
def test_a_round_of_ready_taps_and_its_deal_send_a_phone_under_20_kb(newcomers, new_season):
    _, pages = after_twenty_matches(newcomers)
    if new_season:
        pages[0].does(NewSeason())
    sent = most_bytes(pages, lambda: [page.does(Ready()) for page in pages])
    assert pages[0].room.stage == "round"
    assert sent < 20_000


def test_a_small_change_is_a_small_update_and_all_of_them_add_up_to_the_room():
    table, pages = after_twenty_matches(newcomers=True)
    host, bob, *others = pages
    changes = {
        "settings": lambda: host.does(Configure(settings(**QUICK, idle_seconds=60))),
        "look": lambda: bob.does(Restyle(bob.id, look=Look("alien", bob.room.seats[1].look.tint))),
        "request to join": lambda: table.connect().does(Claim(others[0].id)),
        "lock": lambda: host.does(Lock(True)),
    }
    sent = {"drop": most_bytes(pages, others[0].drop)}
    table.wait(timing.AWAY_AFTER)
    sent |= {name: most_bytes(pages, change) for name, change in changes.items()}
    assert host.room.join_requests
    assert all(0 < size < 1500 for size in sent.values()), sent

    host.does(LetIn(host.room.join_requests[0].id, False))
    room = None
    for state in bob.seen(State):
        room = room_after(room, json.loads(encode(state)))
    assert room == json.loads(encode(bob.reconnect().room))
