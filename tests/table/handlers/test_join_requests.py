"""Getting a seat back on another device, and coming back after being removed."""

import pytest

from flashdown.table import timing
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import Admit, Boost, Claim, Join, Leave, LetIn, Lock, Remove
from flashdown.table.protocol.updates import Greeting, JoinPending, Refused
from tests.table.harness import lobby, playing

THREE = {"Ann": "r1 r2 r3", "Bob": "g6 g7 g8", "Cy": "b1 b2 b3"}


def on_offer(page):
    return [each.name for each in page.seen(Greeting)[-1].absent]


def claim(table, owner):
    """The owner's phone dies, and another asks for their seat."""
    owner.drop()
    other = table.connect()
    other.does(Claim(owner.id))
    return other


def answer(page, accept=True):
    return page.send(LetIn(page.room.join_requests[0].id, accept))


def test_the_join_page_follows_who_is_disconnected():
    table, _, bob, cy = playing(THREE)
    newcomer = table.connect()
    assert (on_offer(newcomer), newcomer.send(Claim(bob.id))) == ([], "not_claimable")
    bob.drop()
    cy.drop()
    assert on_offer(newcomer) == ["Bob", "Cy"]
    bob.reconnect()
    assert on_offer(newcomer) == ["Cy"]


def test_the_host_gives_back_name_hand_score_and_boosts_and_the_old_token_is_void():
    table, ann, bob, _ = playing(THREE, scores=(0, 90, 0))
    ann.does(Boost(bob.id, 200, 4))
    borrowed = claim(table, bob)
    assert (borrowed.scene, borrowed.token, borrowed.updates[-1].asked) == (None, None, "Ann")
    assert answer(ann) is None
    seat = borrowed.room.seats[borrowed.scene.seat]
    assert (seat.name, seat.head_start, seat.extra_seconds) == ("Bob", 200, 4)
    assert (borrowed.play.hand, borrowed.play.scores[1], ann.room.join_requests) == (bob.play.hand, 90, ())
    for each in (table, table.restarted()):
        assert each.connect("Bob").farewell == "moved"
        assert each.connect(borrowed.token).scene.seat == 1


def test_nothing_is_given_without_the_hosts_consent():
    table, ann, bob, cy = playing(THREE)
    borrowed = claim(table, bob)
    request = ann.room.join_requests[0].id
    assert (cy.send(LetIn(request, True)), borrowed.send(LetIn(request, True))) == ("host_only", "watching")
    assert (borrowed.send(Join("Bob")), on_offer(table.connect())) == ("stale", [])
    assert answer(ann, accept=False) is None
    assert borrowed.seen(Refused)[-1].refusal.code == "claim_declined"
    assert ann.send(LetIn(request, True)) == "stale"
    assert (borrowed.scene, borrowed.token, bob.reconnect().scene.seat) == (None, None, 1)


@pytest.mark.parametrize("ending", ["owner is back", "claimer goes", "owner is removed"])
def test_a_claim_that_has_lapsed_cannot_be_granted(ending):
    table, ann, bob, _ = playing(THREE)
    borrowed = claim(table, bob)
    request = ann.room.join_requests[0].id
    {"owner is back": bob.reconnect, "claimer goes": borrowed.drop}.get(
        ending, lambda: ann.does(Remove(bob.id))
    )()
    assert (ann.room.join_requests, ann.send(LetIn(request, True)), borrowed.token) == ((), "stale", None)


def test_someone_who_joined_as_a_watcher_can_still_claim_their_seat():
    table, ann, bob, cy = playing(THREE)
    bob.drop()
    second = table.join("Bob")
    assert ([each.name for each in ann.room.watchers], cy.send(Claim(bob.id))) == (["Bob 2"], "stale")
    second.does(Claim(bob.id))
    answer(ann)
    assert (second.id, second.names, ann.room.watchers) == (bob.id, ["Ann", "Bob", "Cy"], [])


@pytest.mark.parametrize("declined", [False, True])
def test_a_watcher_whose_claim_comes_to_nothing_keeps_their_place(declined):
    table, ann, bob, _ = playing(THREE)
    dee = table.join("Dee")
    ann.does(Admit(dee.id), Lock(True))
    bob.drop()
    dee.does(Claim(bob.id))
    answer(ann, accept=False) if declined else bob.reconnect()
    assert [(each.id, each.seat_request) for each in dee.room.watchers] == [(dee.id, "promised")]


def test_a_locked_table_takes_claims_and_nothing_else():
    table, ann, bob = lobby("Ann", "Bob")
    ann.does(Lock(True))
    borrowed, stranger = claim(table, bob), table.connect()
    assert stranger.farewell == "locked"
    answer(ann, accept=False)
    assert borrowed.seen(Greeting)[-1].closed == "locked"
    borrowed.send(Join("Bob"))
    assert borrowed.farewell == "locked"


def test_a_seat_with_nobody_to_vouch_for_it_is_not_on_offer():
    table, ann = playing({"Ann": "r1 r2", "easy": "g1 g2"})
    ann.drop()
    assert on_offer(table.connect()) == []


@pytest.mark.parametrize("absence", [0, timing.AWAY_AFTER])
def test_the_hosts_seat_comes_from_the_stand_in_and_the_old_token_stays_good(absence):
    table, ann, bob, cy = playing(THREE, edition="classic")
    borrowed = claim(table, ann)
    table.wait(absence)
    assert (answer(cy), answer(bob)) == ("host_only", None)
    assert (borrowed.id, borrowed.room.host) == (ann.id, ann.id)
    assert table.restarted().connect(borrowed.token).scene.seat == 0
    assert (ann.reconnect().scene.seat, borrowed.farewell) == (0, "moved")
    assert borrowed.reconnect().farewell == "moved"


@pytest.mark.parametrize("removes_self", [False, True])
def test_whoever_was_given_the_hosts_seat_cannot_give_it_up_for_the_host(removes_self):
    table, ann, bob = lobby("Ann", "Bob")
    impostor = claim(table, ann)
    answer(bob)
    impostor.send(Remove(ann.id) if removes_self else Leave())
    back = ann.reconnect()
    assert (back.id, back.room.host, impostor.open) == (ann.id, ann.id, False)


@pytest.mark.parametrize("restart", [False, True])
def test_someone_removed_is_let_back_only_when_the_host_agrees(restart):
    table, ann, bob = lobby("Ann", "Bob")
    ann.does(Remove(bob.id))
    if restart:
        table = table.restarted()
        ann = table.connect(ann.token)
    assert table.connect(bob.token).farewell == "removed"
    asking = table.connect(bob.token, returning=True)
    assert (asking.seen(JoinPending)[-1].request.name, asking.send(Join("Rob"))) == ("Bob", "stale")
    answer(ann, accept=False)
    assert (asking.farewell, ann.names) == ("kept_out", ["Ann"])
    asking = table.connect(bob.token, returning=True)
    answer(ann)
    assert (asking.names, asking.scene.seat) == (["Ann", "Bob"], 1)
    assert table.restarted().connect(bob.token, returning=True).seen(JoinPending) == []


def test_someone_who_left_is_an_ordinary_newcomer():
    _, _, bob = lobby("Ann", "Bob")
    bob.does(Leave())
    assert bob.reconnect().updates == [Greeting("flash", "Ann", taken=(Look("fox", "pink"),))]
