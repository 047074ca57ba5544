"""Nobody is stuck with a host who has gone, and a host who comes back has lost nothing."""

import pytest

from flashdown.table import timing
from flashdown.table.protocol.messages import Keep, Leave, MakeHost, NewSeason, Remove, Start, ToLobby
from tests.table.handlers.test_host_link import borrow_hosts_seat
from tests.table.harness import lobby, on_the_sheet, playing
from tests.table.seasons import QUICK, a_week_later, kept, resting, standings


@pytest.mark.parametrize(
    ("absence", "dealt"),
    [(timing.AWAY_AFTER, ["Ann", "Bob", "Cy"]), (timing.HOST_AWAY_IN_LOBBY, ["Bob", "Cy"])],
)
def test_a_host_who_has_gone_is_left_out_of_the_next_match(absence, dealt):
    table, ann, bob, _ = on_the_sheet(**QUICK)
    ann.drop()
    table.wait(absence)
    bob.does(Start())
    assert (bob.names, len(bob.play.counts)) == (dealt, len(dealt))
    ann = ann.reconnect()
    ann.does(ToLobby())
    assert (ann.room.host, "Ann" in ann.names) == (ann.id, True)


def test_a_stand_in_leaves_the_host_out_but_cannot_lock_them_out():
    table, ann, bob, _ = playing({"Ann": "r1 r2", "Bob": "g1 g2", "Cy": "b1 b2"}, edition="classic")
    ann.drop()
    table.wait(timing.AWAY_AFTER)
    bob.does(Remove(ann.id))
    assert (bob.names, bob.send(Remove(ann.id))) == (["Pip", "Bob", "Cy"], "stale")
    ann = ann.reconnect()
    assert {bob.send(each) for each in (Remove(ann.id), MakeHost(bob.id))} == {"host_only"}
    ann.does(ToLobby())
    assert (ann.room.host, ann.names[-1]) == (ann.id, "Ann")


def test_a_host_who_is_only_idle_is_not_left_out_or_replaced():
    table, ann, bob = playing({"Ann": "r1 r2 r3 r4 r5 r6", "Bob": "r4 r5 r6 r7 r8 r9"}, edition="classic")
    table.until(lambda: bob.play.actor == 1)
    bob.does("play r7")
    table.until(lambda: bob.room.host == bob.id)
    assert {bob.send(each) for each in (Remove(ann.id), MakeHost(bob.id))} == {"host_is_here"}


def test_whoever_takes_the_role_has_it_every_week_until_the_host_is_back():
    table, ann, *_ = kept()
    table, cy = a_week_later(table, "Cy")
    cy.does(MakeHost(cy.id))
    table, bob, cy = a_week_later(table, "Bob", "Cy")
    assert (bob.room.host, bob.room.acting_for, bob.room.away_host) == (cy.id, None, ann.id)
    cy.does(NewSeason())
    assert table.connect("Ann").room.host == ann.id
    _, bob, _ = a_week_later(table, "Bob", "Cy")
    assert (bob.room.host, bob.room.acting_for) == (bob.id, ann.id)


def test_leaving_on_a_borrowed_phone_takes_the_host_out_of_the_game():
    table, ann, bob, _ = lobby("Ann", "Bob", "Cy")
    ann.drop()
    phone = borrow_hosts_seat(table, bob)
    phone.does(Leave())
    assert (phone.farewell, phone.reconnect().room) == ("left", None)
    assert (bob.names, bob.room.host) == (["Bob", "Cy"], bob.id)
    assert ann.reconnect().room.host == ann.id


@pytest.mark.parametrize("company", [(), ("Bob",)])
def test_the_host_of_a_kept_table_does_not_give_it_away_by_leaving(company):
    table, ann, *others = lobby("Ann", *company)
    ann.does(Keep("Sundays"))
    link = table.hosts_link
    ann.does(Leave())
    assert ann.farewell == "stepped_out"
    assert [(page.names, resting(page), page.room.host) for page in others] == [(["Bob"], ["Ann"], 3)] * len(
        others
    )
    assert table.restarted().open_link(link).scene.full_rights
    assert ann.reconnect().room.host == ann.id


def test_the_host_hands_the_table_over_and_can_then_leave_for_good():
    table, ann, bob, cy = kept()
    cy.drop()
    assert ann.send(MakeHost(cy.id)) == "no_such_player"
    ann.does(ToLobby(), MakeHost(bob.id), Leave())
    _, bob = a_week_later(table, "Bob")
    assert (ann.farewell, bob.scene.full_rights, resting(bob), standings(bob)[0]) == (
        "left",
        True,
        [],
        ("Ann", 1, 1),
    )
