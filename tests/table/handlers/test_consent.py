"""At a kept table, only members decide who comes in."""

import pytest

from flashdown.table import timing
from flashdown.table.protocol.messages import (
    Claim,
    Confirm,
    DeleteTable,
    Join,
    Keep,
    LetIn,
    Lock,
    MakeHost,
    Start,
    ToLobby,
)
from flashdown.table.protocol.updates import Greeting, Welcome, encode
from tests.table.harness import on_the_sheet
from tests.table.seasons import QUICK, a_week_later, kept


def with_a_guest():
    """While Ann and Cy are away, Bob has let Dee in."""
    table, ann, *_ = kept()
    ann.does(ToLobby())
    table, bob = a_week_later(table, "Bob")
    return table, bob, table.join("Dee", bob)


@pytest.mark.parametrize("locked", [False, True])
def test_with_the_family_away_a_stranger_learns_nothing_and_gets_nowhere(locked):
    table, ann, *_ = kept()
    ann.does(ToLobby(), Lock(locked))
    table, tv = a_week_later(table, None)
    before = table.record[:]
    first, second, tv = table.connect(), table.connect(), table.connect(screen=True)
    assert first.seen(Greeting)[-1].closed == "nobody_home"
    first.send(Join("Eve"))
    table.wait(timing.HOST_AWAY_IN_LOBBY)
    assert second.send(Claim(ann.id)) == "not_claimable"
    assert {first.send(LetIn(number, True)) for number in range(9)} == {"watching"}
    assert first.send(DeleteTable()) == "watching"
    told = encode([page.updates for page in (first, second, tv)]).decode()
    assert [word for word in ("Ann", "Bob", "Cy", "Sundays", "token") if word in told] == []
    assert table.record == before


def test_whoever_waits_is_greeted_once_a_member_comes():
    table, *_ = kept()
    table, waiting = a_week_later(table, None)
    table.connect("Bob")
    greeting = waiting.seen(Greeting)[-1]
    assert (greeting.closed, greeting.title) == (None, "Sundays")
    assert [each.name for each in greeting.absent] == ["Ann", "Cy"]


@pytest.mark.parametrize("screen", [False, True])
@pytest.mark.parametrize("accept", [False, True])
def test_a_newcomer_or_a_new_tv_needs_the_hosts_consent(screen, accept):
    table, ann, bob, _ = kept()
    page = table.connect(screen=True) if screen else table.join("Dee")
    (request,) = ann.room.join_requests
    assert (page.room, request.wants) == (None, "screen" if screen else "join")
    assert bob.send(LetIn(request.id, True)) == "host_only"
    ann.does(LetIn(request.id, accept))
    assert (page.room is not None, page.farewell) == (accept, None if accept else "declined")
    if accept:
        assert table.restarted().connect(page.token, screen=screen).room.season.name == "Sundays"


def test_a_tv_is_no_member():
    table, ann, *_ = kept()
    tv = table.connect(screen=True)
    ann.does(LetIn(ann.room.join_requests[0].id, True))
    table, stranger = a_week_later(table, None)
    tv = table.connect(tv.token, screen=True)
    assert stranger.seen(Greeting)[-1].closed == "nobody_home"
    stranger.does(Join("Eve"))
    assert tv.send(LetIn(tv.room.join_requests[0].id, True)) == "watching"
    assert table.connect(tv.token).room is None


def test_a_guest_neither_stands_in_nor_vouches():
    table, bob, dee = with_a_guest()
    assert dee.room.seats[dee.scene.seat].guest
    phone = table.connect()
    phone.does(Claim(1))
    bob.drop()
    table.wait(timing.HOST_AWAY_IN_LOBBY)
    assert dee.room.host != dee.id
    orders = (LetIn(dee.room.join_requests[0].id, True), Start(), MakeHost(dee.id), Confirm(dee.id))
    assert {dee.send(each) for each in orders} == {"host_only"}
    assert table.connect().seen(Greeting)[-1].closed == "nobody_home"


def test_the_host_confirms_a_guest_and_a_stand_in_cannot():
    table, bob, dee = with_a_guest()
    assert bob.send(Confirm(dee.id)) == "owner_only"
    table.connect("Ann").does(Confirm(dee.id))
    _, dee = a_week_later(table, dee.token)
    assert dee.room.host == dee.id


def test_whoever_the_host_lets_in_is_a_member():
    table, ann, *_ = kept()
    ann.does(ToLobby())
    _, dee = a_week_later(table, table.join("Dee", ann).token)
    assert dee.room.host == dee.id


def test_someone_who_only_watched_as_the_table_was_kept_is_a_guest():
    table, ann, *_ = on_the_sheet(**QUICK)
    dee = table.join("Dee")
    ann.does(Keep("Sundays"), ToLobby())
    _, dee = a_week_later(table, dee.token)
    assert (dee.scene.seat, dee.room.host) == (3, ann.id)


def test_a_seat_that_is_given_back_comes_with_its_name_and_picture():
    table, ann, bob, _ = kept()
    look = ann.room.seats[1].look
    bob.drop()
    phone = table.connect()
    phone.does(Claim(bob.id))
    ann.does(LetIn(ann.room.join_requests[0].id, True))
    assert phone.seen(Welcome) == [Welcome(phone.token, "Bob", look)]
