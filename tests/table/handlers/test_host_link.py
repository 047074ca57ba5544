"""The host's link is a way back in from any browser."""

import pytest

from flashdown.table.protocol.messages import Claim, LetIn, Lock, MakeHost, NewLink, Start
from flashdown.table.protocol.updates import Welcome
from tests.table.seasons import a_week_later, kept, standings


def borrow_hosts_seat(table, voucher):
    phone = table.connect()
    phone.does(Claim(1))
    voucher.does(LetIn(voucher.room.join_requests[-1].id, True))
    return phone


def test_it_seats_the_host_at_a_locked_table_with_nobody_there():
    table, ann, *_ = kept()
    ann.does(Lock(True))
    link, look = table.hosts_link, ann.room.seats[0].look
    (table,) = a_week_later(table)
    phone = table.open_link(link)
    assert (phone.id, phone.room.host, phone.scene.full_rights) == (ann.id, ann.id, True)
    assert (standings(phone), phone.seen(Welcome)) == (standings(ann), [Welcome(phone.token, "Ann", look)])
    assert link.encode() not in b"".join(table.record)


def test_the_hosts_browsers_do_not_sign_each_other_out():
    table, ann, *_ = kept()
    laptop = table.open_link(table.hosts_link)
    assert (ann.farewell, ann.reconnect().scene.full_rights, laptop.reconnect().scene.full_rights) == (
        "replaced",
        True,
        True,
    )
    assert table.open_link(table.hosts_link, laptop.token).seen(Welcome) == []


@pytest.mark.parametrize("way", ["link", "claim"])
def test_no_number_of_new_browsers_is_too_many(way):
    table, ann, bob, _ = kept()
    ann.drop()
    phones = []
    for _ in range(12):
        phones.append(table.open_link(table.hosts_link) if way == "link" else borrow_hosts_seat(table, bob))
        assert phones[-1].id == ann.id
        phones[-1].drop()
    assert [each.reconnect().farewell for each in phones] == ["moved"] * 4 + [None] * 8
    assert ann.reconnect().id == ann.id


@pytest.mark.parametrize("wrong", [{"link": "0" * 32}, {"link": "é"}, {"owner_key": "a new key"}])
def test_a_wrong_link_opens_nothing_and_costs_nobody_their_seat(wrong):
    table, _, bob, _ = kept()
    how = {"link": table.hosts_link} | wrong
    assert table.open_link(**how).farewell == "bad_link"
    assert table.open_link(token=bob.token, **how).id == bob.id


def test_it_does_not_make_a_tv_the_host():
    table, ann, *_ = kept()
    assert (table.open_link(table.hosts_link, screen=True).token, ann.farewell) == (None, None)


def test_replacing_it_also_signs_out_whoever_used_it():
    table, ann, *_ = kept()
    old = table.hosts_link
    thief, laptop = table.open_link(old), table.open_link(old)
    laptop.does(NewLink())
    assert laptop.room.season.link == 1
    table = table.restarted()
    assert table.open_link(old).farewell == "bad_link"
    assert [table.connect(each.token).farewell for each in (thief, ann, laptop)] == ["moved", "moved", None]
    assert table.open_link(table.hosts_link).id == ann.id


def test_a_borrowed_seat_cannot_replace_it_and_ends_when_it_is_used():
    table, ann, bob, _ = kept()
    ann.drop()
    phone = borrow_hosts_seat(table, bob)
    assert (phone.scene.full_rights, phone.scene.borrowed) == (False, True)
    assert {phone.send(each) for each in (NewLink(), MakeHost(bob.id))} == {"owner_only"}
    table.open_link(table.hosts_link)
    assert phone.farewell == "moved"


def test_it_outlasts_matches_and_ends_when_the_table_is_handed_over():
    table, ann, bob, _ = kept()
    link = table.hosts_link
    ann.does(Start())
    assert table.hosts_link == link
    ann.does(MakeHost(bob.id))
    assert (ann.scene.full_rights, bob.scene.full_rights, table.open_link(link).farewell) == (
        False,
        True,
        "bad_link",
    )
    assert table.open_link(table.hosts_link).id == bob.id
