import pytest

from flashdown.table import timing
from flashdown.table.protocol.messages import (
    AddBot,
    Boost,
    ChooseHelp,
    Claim,
    DeclineSeat,
    DeleteTable,
    Gather,
    Keep,
    LetIn,
    Lock,
    NewSeason,
    Ready,
    Remove,
    Restyle,
    Start,
    ToLobby,
)
from flashdown.table.protocol.updates import Greeting
from tests.table.harness import lobby, on_the_sheet
from tests.table.seasons import QUICK, a_week_later, finish, kept, resting, standings


def without_cy(**options):
    """A match has just been dealt to Ann and Bob, at a locked table."""
    table, ann, bob, cy = kept(**options)
    ann.does(ChooseHelp(cy.id, "child"), Boost(cy.id, 300, 5), Lock(True))
    cy.drop()
    ann.does(Start())
    return table, ann, bob, cy


def test_at_a_table_that_is_not_kept_the_absent_are_dealt_in():
    _, ann, _, cy = on_the_sheet(**QUICK)
    cy.drop()
    ann.does(Start())
    assert len(ann.play.counts) == 3


def test_someone_absent_sits_out_and_comes_back_with_all_that_was_theirs():
    table, ann, bob, cy = without_cy()
    before = cy.room.seats[2]
    assert (ann.names, len(ann.play.counts), resting(ann)) == (["Ann", "Bob"], 2, ["Cy"])
    finish(table, ann, bob)
    _, cy = a_week_later(table, "Cy")
    seat = cy.room.seats[cy.scene.seat]
    assert (seat.id, seat.look, seat.head_start, seat.extra_seconds) == (before.id, before.look, 300, 5)
    assert seat.help == "child"
    assert (resting(cy), ("Cy", 0, 1) in standings(cy)) == ([], True)


def test_someone_who_is_back_during_a_round_is_dealt_into_the_next():
    table, ann, bob, cy = without_cy(target=30)
    ann.does(ToLobby())
    ann.does(Start())
    cy = cy.reconnect()
    assert (cy.scene.seat, cy.play.hand, cy.room.watchers[0].seat_request) == (None, (), "promised")
    finish(table, ann, bob)
    ann.does(Start())
    assert (cy.scene.seat, len(cy.play.counts)) == (2, 3)


def test_someone_who_is_back_but_left_to_watch_is_not_forgotten():
    table, ann, _, cy = without_cy()
    cy = cy.reconnect()
    ann.does(DeclineSeat(cy.id))
    assert table.restarted().record == table.record
    cy.drop()
    table.wait(timing.AWAY_AFTER)
    assert resting(ann) == ["Cy"]


def test_a_newcomer_gets_neither_the_name_nor_the_look_of_someone_resting():
    table, ann, bob, _ = without_cy()
    look = ann.room.season.resting[0].look
    assert bob.send(Restyle(bob.id, look=look)) == "look_taken"
    ann.does(Lock(False), ToLobby())
    seat = table.join("Cy", ann).room.seats[2]
    assert (seat.name, seat.look.picture == look.picture, seat.look.tint == look.tint) == (
        "Cy 2",
        False,
        False,
    )


def test_someone_resting_is_claimed_from_a_new_phone():
    table, ann, _, cy = without_cy()
    ann.does(ToLobby())
    phone = table.connect()
    assert [each.name for each in phone.seen(Greeting)[-1].absent] == ["Cy"]
    phone.does(Claim(cy.id))
    ann.does(LetIn(ann.room.join_requests[0].id, True))
    assert (phone.id, phone.scene.seat, cy.reconnect().farewell) == (cy.id, 2, "moved")


def test_someone_resting_is_removed_and_can_still_ask_back_by_name_much_later():
    table, ann, _, cy = without_cy()
    ann.does(Remove(cy.id), ToLobby())
    table, ann = a_week_later(table, "Ann")
    assert (resting(ann), table.connect("Cy").farewell) == ([], "removed")
    table.connect("Cy", returning=True)
    assert ann.room.join_requests[0].name == "Cy"


def test_the_others_play_while_the_host_misses_a_week_but_cannot_wipe_anything_out():
    table, ann, *_ = kept()
    ann.does(ToLobby())
    table, bob, cy = a_week_later(table, "Bob", "Cy")
    bob.does(Start())
    assert (bob.names, resting(bob), bob.room.acting_for) == (["Bob", "Cy"], ["Ann"], ann.id)
    assert [bob.send(each) for each in (DeleteTable(), NewSeason())] == ["owner_only"] * 2
    ann = table.connect("Ann")
    assert (ann.room.host, ann.scene.seat) == (ann.id, None)
    finish(table, bob, cy)
    assert (ann.room.host, ann.scene.seat) == (ann.id, 2)


def test_whoever_is_seated_is_host_after_a_restart_while_the_host_rests():
    table, *_ = kept()
    table, bob, _ = a_week_later(table, "Bob", "Cy")
    bob.does(Start())
    table, *_ = a_week_later(table)
    pages = [table.connect(name) for name in ("Bob", "Cy")]
    assert pages[0].room.host == bob.id


def test_the_first_to_come_back_waits_for_company():
    table, *_ = kept()
    table, bob = a_week_later(table, "Bob")
    bob.does(Ready())
    table.wait(60_000)
    assert (bob.send(Start()), bob.room.stage, resting(bob)) == ("too_few", "sheet", [])
    table.connect("Cy").does(Ready())
    assert (bob.room.stage, bob.names) == ("round", ["Bob", "Cy"])


def test_someone_who_was_resting_can_end_a_match_that_the_others_left_unfinished():
    table, *_ = without_cy()
    _, cy = a_week_later(table, "Cy")
    cy.does(ToLobby())
    assert cy.names == ["Ann", "Bob", "Cy"]


def test_the_seats_of_the_absent_go_to_those_who_are_there():
    table, ann, _, cy = without_cy()
    ann.does(Lock(False), ToLobby())
    guests = [table.join(f"Guest {number}", ann) for number in range(8)]
    cy = cy.reconnect()
    assert cy.scene.seat is None
    guests[0].drop()
    ann.does(Start())
    assert (cy.scene.seat, resting(ann)) == (9, ["Guest 0"])


def test_only_the_last_thirty_who_rest_are_remembered():
    table, ann, *_ = kept()
    for number in range(32):
        ann.does(ToLobby())
        table.join(f"Guest {number}", ann).drop()
        ann.does(Start())
    assert resting(ann) == [f"Guest {number}" for number in range(2, 32)]


def test_a_new_evening_begins_in_the_lobby_with_last_weeks_win_counted():
    table, ann, *_ = kept()
    ann.does(Gather())
    assert ann.room.stage == "sheet"
    _, bob = a_week_later(table, "Bob")
    bob.does(Gather())
    assert (bob.room.stage, standings(bob)) == ("lobby", standings(ann))


def test_someone_who_only_looks_in_rests_again():
    table, ann, _, cy = without_cy()
    cy.reconnect().drop()
    table.wait(timing.AWAY_AFTER)
    assert resting(ann) == ["Cy"]


def test_bots_give_way_to_someone_who_is_back():
    _, ann, _, cy = without_cy()
    ann.does(ToLobby(), *[AddBot("easy")] * 8)
    cy = cy.reconnect()
    ann.does(Start())
    assert (cy.scene.seat, len(cy.play.counts)) == (9, 10)


def test_a_stand_in_removes_nobody_who_is_missing_a_week():
    table, _, _, cy = kept()
    _, bob = a_week_later(table, "Bob")
    assert bob.send(Remove(cy.id)) == "owner_only"


@pytest.mark.parametrize("partners", [False, True])
def test_someone_ready_who_drops_for_a_moment_is_dealt_in(partners):
    table, ann, bob = lobby("Ann", "Bob", bots=("easy",), partners=partners, **QUICK)
    ann.does(Keep("Sundays"))
    bob.does(Ready())
    bob.drop()
    table.wait(2000)
    ann.does(Start())
    table.wait(1000)
    assert (bob.reconnect().scene.seat, resting(ann)) == (bob.scene.seat, [])


def test_someone_who_was_left_out_of_a_match_in_pairs_takes_over_from_the_bot_that_filled_in():
    table, ann, bob, _, _ = lobby("Ann", "Bob", "Cy", "Dee", partners=True, **QUICK)
    ann.does(Keep("Sundays"))
    bob.drop()
    ann.does(Start())
    assert resting(ann) == ["Bob"]
    table.wait(4000)
    assert (bob.reconnect().scene.seat, ann.names) == (1, ["Ann", "Bob", "Cy", "Dee"])


def test_a_host_who_is_back_needs_no_seat_so_a_stand_in_cannot_keep_the_table():
    table, ann, *_ = kept()
    ann.does(ToLobby())
    table, bob, _ = a_week_later(table, "Bob", "Cy")
    bob.does(Start())
    ann = table.open_link(table.hosts_link)
    assert (ann.scene.seat, ann.room.host, bob.send(DeclineSeat(ann.id))) == (None, ann.id, "host_only")
    ann.does(ToLobby())
    assert ann.names == ["Bob", "Cy", "Ann"]
