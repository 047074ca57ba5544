"""A deleted table can be brought back, until it is erased."""

import pytest

from flashdown.table.protocol.messages import DeleteTable, EraseSeasons, MakeHost, NewSeason, Start
from flashdown.table.record.outline import outline_of
from tests.table.handlers.test_host_link import borrow_hosts_seat
from tests.table.seasons import a_week_later, kept


def may(page):
    return page.farewell, page.updates[-1].undoable, page.updates[-1].erasable


def test_everyone_is_sent_away_and_only_the_host_is_offered_a_way_back():
    table, ann, bob, _ = kept()
    others = [bob, table.connect(screen=True), table.connect()]
    ann.does(Start(), DeleteTable())
    table = table.restarted()
    others += [table.connect(token, deleted=wish) for token in ("Bob", None) for wish in ("undo", "erase")]
    assert {may(page) for page in others} == {("deleted", False, False)}
    assert may(ann) == may(table.connect("Ann")) == ("deleted", True, True)
    assert outline_of(table.record).deleted


@pytest.mark.parametrize("by_link", [False, True])
def test_undoing_brings_back_the_season_the_people_and_the_round(by_link):
    table, ann, bob, _ = kept()
    ann.does(Start())
    season, counts = ann.room.season, ann.play.counts
    ann.does(DeleteTable())
    (table,) = a_week_later(table)
    token = table.open_link(table.hosts_link).token if by_link else "Ann"
    ann = table.connect(token, deleted="undo")
    assert (ann.room.season, ann.play.counts, table.connect("Bob").id) == (season, counts, bob.id)
    assert not outline_of(table.record).deleted


def test_erasing_leaves_nothing_and_only_works_on_a_deleted_table():
    table, ann, *_ = kept()
    ann.does(Start())
    ann = ann.reconnect(deleted="erase")
    assert table.archive
    ann.does(DeleteTable())
    assert (ann.reconnect(deleted="erase").farewell, table.record, table.archive) == ("erased", [], {})


@pytest.mark.parametrize("way", ["takes the role", "borrows the seat"])
def test_another_member_can_do_nothing_that_the_host_cannot_undo(way):
    table, *_ = kept()
    table, page = a_week_later(table, "Bob")
    if way == "takes the role":
        page.does(MakeHost(page.id))
    else:
        page = borrow_hosts_seat(table, page)
    page.does(NewSeason())
    assert page.send(EraseSeasons()) == "owner_only"
    page.does(DeleteTable())
    assert may(page.reconnect(deleted="erase")) == ("deleted", True, False)
    assert table.connect("Ann", deleted="undo").room.season.previous.matches == 1
