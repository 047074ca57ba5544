"""Guests at a table that runs in a browser: what they may do, and how it gets through an evening."""

import json

import pytest

from flashdown.table import timing
from flashdown.table.loop import LONGEST_QUEUE
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.reading import LONGEST_MESSAGE
from flashdown.table.record.entries import Titled, encode_entry
from flashdown.table.record.host_link import host_secret, link_seed
from flashdown.table.table import Table
from flashdown.table.traffic import message_rate
from flashdown.table.traffic.connection_monitor import MOST_IN_A_SECOND
from flashdown.worker import tables
from flashdown.worker.guests import CONNECTIONS_IN_A_MINUTE, MOST_GUESTS
from tests.export.fake_browser import Browser
from tests.table.harness import record_of

HANDS = {"Ann": "r1 r2 r3", "Bob": "g1 g2 g3", "Cy": "b1 b2 b3"}
A_LONG_TIME = 6 * timing.AWAY_AFTER


def kept():
    """Ann is its host. A player's token is their name."""
    return Browser([*record_of(HANDS), encode_entry(Titled("Sundays"))])


def lobby():
    made = json.loads(tables.create('{"settings": {"rules": {"edition": "classic"}}}', 0))
    return Browser(each.encode() for each in made["record"])


def playing():
    """Ann hosts, and her clock of six seconds has just started."""
    browser = Browser(record_of(HANDS, edition="flash"))
    pages = browser.own("Ann"), browser.guest("Bob"), browser.guest("Cy")
    browser.pass_time(timing.COUNT_IN)
    assert "ends" in pages[0].timers["clock"]
    return browser, *pages


def goes_on_with_no_loss(browser, ann):
    assert (ann.pause, ann.timers["clock"]["left"]) == (None, 6000)
    browser.pass_time(timing.COUNT_IN)
    assert ann.timers["clock"]["ends"] == browser.time + 6000
    assert (ann.scene["play"]["counts"], ann.all("steppedin")) == ([3, 3, 3], [])


# Who sees and may do what


def test_each_connection_is_sent_only_its_own_hand():
    browser, *pages = playing()
    for page, hand in zip([*pages, browser.guest(screen=True)], [*HANDS.values(), ""], strict=True):
        scenes = [each["scene"] for each in page.all("state") if "scene" in each]
        assert {card for each in scenes for card in each["play"].get("hand", ())} == set(hand.split())


def test_a_guest_without_a_token_is_not_given_the_hosts_seat():
    assert [each["type"] for each in kept().guest().updates] == ["greeting"]


@pytest.mark.parametrize("key", ["this browser", ""])
def test_no_hosts_link_works(key):
    page = kept().guest(link=host_secret(key, "CDFHJ", link_seed(hash_token("Ann"), 0)))
    assert (page.farewell, page.closed, page.all("welcome")) == ("bad_link", True, [])


def test_only_the_host_can_erase_the_table():
    browser = kept()
    browser.own(screen=True)
    browser.guest("Ann").send("deletetable")
    for token in (None, "Bob"):
        assert (browser.guest(token, deleted="erase").farewell, browser.erased) == ("deleted", False)
    assert (browser.guest("Ann", deleted="erase").farewell, browser.erased) == ("erased", True)


def test_the_hosting_page_keeps_its_own_seat_when_a_guest_is_host():
    page = kept().own("Bob")
    assert (page.scene["seat"], page.all("welcome")) == (1, [])


def test_the_hosting_page_never_takes_the_seat_of_a_host_who_is_there():
    browser = kept()
    ann = browser.guest("Ann")
    assert (browser.own().all("welcome"), ann.farewell) == ([], None)


def test_a_page_that_has_a_link_for_guests_is_not_given_the_seat_of_a_host_who_is_away():
    assert [each["type"] for each in kept().own(hosts=True).updates] == ["greeting"]


def test_the_hosting_page_is_not_told_to_stop_when_the_host_comes_back_as_a_guest():
    browser = kept()
    page = browser.own()
    assert (page.scene["seat"], browser.guest("Ann").scene["seat"], page.farewell) == (0, 0, "moved")


def test_the_hosting_tv_needs_no_consent_and_never_becomes_host():
    browser = kept()
    browser.guest("Ann").send("lock", locked=True)
    tv = browser.own(screen=True)
    assert tv.scene["seat"] is None
    browser.reload()
    assert browser.own(tv.token).all("welcome") == []
    assert browser.guest("Ann").scene["fullRights"]


# Lag and limits


def test_a_guests_lag_is_measured_and_the_hosting_page_has_none(monkeypatch):
    trips, measure = set(), Table.measure
    monkeypatch.setattr(Table, "measure", lambda *given: trips.add(given[1:3]) or measure(*given))
    browser = Browser(record_of(HANDS))
    ann, bob, cy = browser.own("Ann"), browser.guest("Bob", lag=100), browser.guest("Cy", lag=300)
    browser.pass_time(5500)
    assert trips == {(ann.id, 0), (bob.id, 100), (cy.id, 300)}
    assert (len(bob.all("ping")), bob.closed) == (5, False)


def test_a_silent_guest_is_dropped():
    browser = lobby()
    page = browser.guest(lag=None)
    browser.pass_time(timing.SILENCE - 1, step=1)
    assert not page.closed
    browser.pass_time(1, step=1)
    assert page.closed


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (" " * (LONGEST_MESSAGE + 1), "too_big"),
        ("\ud800", "malformed"),
        ('{"type":"tap","x":' + "[" * 300 + "]" * 300 + "}", "malformed"),
    ],
    ids=["long", "half a character", "deep"],
)
def test_a_bad_message_is_refused(text, refusal):
    _, _, bob, _ = playing()
    bob.say(text)
    assert (bob.refusals, bob.closed) == ([refusal], False)


@pytest.mark.parametrize(("slow_disk", "taps"), [(False, MOST_IN_A_SECOND), (True, LONGEST_QUEUE + 1)])
def test_only_the_guest_who_floods_is_closed(slow_disk, taps):
    browser, ann, bob, cy = playing()
    browser.slow_disk = slow_disk
    ann.send("lock", locked=True)
    for _ in range(taps):
        bob.send("tap")
    cy.send("tap")
    assert (bob.refusals, bob.closed, cy.closed) == (["too_many_messages"], True, False)


def test_a_guest_cannot_fill_the_storage_under_new_names(monkeypatch):
    monkeypatch.setattr(message_rate, "MESSAGES_IN_TEN_MINUTES", 3)
    browser = lobby()
    assert [browser.guest(screen=True).refusals for _ in range(4)] == [[], [], [], ["too_often"]]


@pytest.mark.parametrize("message", [{"type": "restyle", "player": 2, "name": "Rob"}, {"type": "pause"}])
def test_a_player_cannot_fill_the_storage_with_changes(monkeypatch, message):
    monkeypatch.setattr(message_rate, "MESSAGES_IN_TEN_MINUTES", 3)
    _, _, bob, _ = playing()
    for _ in range(4):
        bob.say(json.dumps(message))
    assert bob.refusals == ["too_often"]


def test_one_peer_has_few_connections_and_cannot_keep_making_more():
    browser = lobby()
    pages = [browser.guest(peer="pest") for _ in range(CONNECTIONS_IN_A_MINUTE + 1)]
    assert [each for each in pages if not each.closed] == pages[-3:-1]
    assert not browser.guest().closed


def test_a_crowd_at_the_door_keeps_no_player_out():
    browser = kept()
    bob = browser.guest("Bob")
    browser.guest("Cy").send("leave")
    crowd = [browser.guest("Cy") for _ in range(MOST_GUESTS)]  # The table still knows that token.
    assert (browser.guest("Ann").scene["seat"], bob.closed) == (0, False)
    assert sum(not each.closed for each in crowd) == MOST_GUESTS - 2


# An evening


@pytest.mark.parametrize("trouble", ["reload", "sleep", "network"])
def test_it_waits_for_everyone_and_then_goes_on(trouble):
    browser, ann, bob, cy = playing()
    if trouble == "reload":
        browser.reload()
        ann = browser.own("Ann")
    elif trouble == "sleep":
        browser.pass_time(A_LONG_TIME, step=A_LONG_TIME)
    else:
        bob.close()
        cy.close()
    browser.pass_time(A_LONG_TIME)
    assert (ann.pause, ann.timers["waitingFor"]) == ("held_up", [1, 2])
    browser.guest("Cy")
    browser.pass_time(A_LONG_TIME)
    assert (ann.pause, ann.timers["waitingFor"]) == ("held_up", [1])
    assert browser.guest("Bob").scene["seat"] == 1
    goes_on_with_no_loss(browser, ann)


def test_it_waits_while_the_hosting_page_is_hidden_and_its_timers_are_slow():
    browser, ann, bob, _ = playing()
    browser.show(False)
    browser.pass_time(A_LONG_TIME, step=2000)
    assert (bob.pause, bob.timers["unattended"], bob.closed) == ("held_up", True, False)
    browser.show(True)
    goes_on_with_no_loss(browser, ann)


def test_a_short_stall_drops_nobody_and_is_not_taken_for_lag(monkeypatch):
    browser, ann, bob, _ = playing()
    bob.lag = 500
    browser.pass_time(1000)
    trips, measure = [], Table.measure
    monkeypatch.setattr(Table, "measure", lambda *given: trips.append(given[2]) or measure(*given))
    browser.pass_time(2500, step=2500)
    assert (bob.closed, ann.pause, max(trips), "countEnds" in ann.timers) == (False, None, 0, True)


def test_a_round_that_is_dealt_while_the_hosting_page_is_hidden_waits_for_it():
    browser = lobby()
    browser.own(screen=True)
    ann, bob = browser.guest(), browser.guest()
    ann.send("join", name="Ann")
    bob.send("join", name="Bob")
    browser.show(False)
    ann.send("start")
    assert ann.pause == "held_up"
    browser.show(True)
    assert ann.pause is None


def test_the_others_can_go_on_without_someone_who_has_gone():
    browser, ann, bob, cy = playing()
    cy.close()
    bob.send("resume")
    browser.pass_time(timing.AWAY_AFTER)
    assert ann.pause is None


def test_a_pause_that_someone_asked_for_outlasts_a_reload():
    browser, _, bob, _ = playing()
    bob.send("pause")
    browser.reload()
    pages = browser.own("Ann"), browser.guest("Bob"), browser.guest("Cy")
    assert pages[0].pause == "asked"
