import pytest

from flashdown.table.protocol.messages import (
    Admit,
    AskSeat,
    DeclineSeat,
    Leave,
    Pause,
    Reset,
    Resume,
    Start,
    ToLobby,
)
from flashdown.table.protocol.updates import Greeting
from flashdown.table.timing import WATCHER_KEPT
from tests.table.harness import lobby, on_the_sheet, playing

WITH_A_BOT = {"Ann": "r1 r2 r3", "easy": "g6 g7 g8"}


def test_a_latecomer_watches_and_asks_for_a_seat():
    table, ann, _ = playing()
    dee = table.join("Dee")
    assert (dee.scene.seat, dee.play.hand, dee.play.legal, dee.play.counts) == (None, (), [], (4, 4))
    assert [(each.name, each.seat_request) for each in ann.room.watchers] == [("Dee", "ask")]
    assert dee.act("draw") == dee.send(Pause()) == "watching"


def test_a_latecomer_takes_over_a_bot_with_its_hand_and_score():
    table, ann = playing(WITH_A_BOT, scores=(5, 70))
    dee = table.join("Dee")
    assert ann.send(Admit(dee.id, bot=ann.id)) == "no_such_player"
    ann.does(Admit(dee.id, bot=ann.room.seats[1].id))
    assert (dee.names, repr(dee.play.hand), dee.play.scores) == (["Ann", "Dee"], "(g6, g7, g8)", (5, 70))


def test_a_bot_that_is_taken_over_makes_no_more_moves():
    table, ann = playing(WITH_A_BOT, edition="showdown", turn=1)
    dee = table.join("Dee")
    ann.does(Admit(dee.id, bot=ann.room.seats[1].id))
    table.wait(10_000)
    assert (dee.play.actor, dee.play.legal) == (1, ["draw"])


@pytest.mark.parametrize(("scoring", "totals"), [("winner", (43, 40, 9, 9)), ("lowest", (10, 53, 29, 53))])
def test_a_new_seat_starts_with_the_worst_total(scoring, totals):
    table, ann, _, _ = on_the_sheet(scoring=scoring, scores=(10, 40, 9))
    dee = table.join("Dee")
    ann.does(Admit(dee.id))
    assert (dee.scene.seat, dee.play.hand) == (3, ())
    ann.does(Start())
    assert dee.play.scores == totals


def test_a_promised_seat_waits_for_the_end_of_the_round():
    table, ann, _ = playing({"Ann": "r1", "Bob": "g6 g7"})
    dee = table.join("Dee")
    ann.does(Admit(dee.id))
    dee.does(AskSeat())
    assert (dee.scene.seat, dee.room.watchers[0].seat_request) == (None, "promised")
    ann.does("play r1")
    assert dee.scene.seat == 2


def test_a_reset_deals_a_promised_seat_in():
    table, ann, _ = playing()
    dee = table.join("Dee")
    ann.does(Admit(dee.id), Reset())
    assert (dee.scene.seat, len(dee.play.counts)) == (2, 3)


def test_no_more_seats_are_promised_than_there_are():
    table, ann = lobby("Ann", bots=["easy"] * 8)
    ann.does(Start())
    dee, eve = table.join("Dee"), table.join("Eve")
    ann.does(Admit(dee.id))
    assert ann.send(Admit(eve.id)) == "table_full"


def test_the_lobby_seats_those_who_ask_and_not_those_declined():
    table, ann, _ = playing()
    dee, eve = table.join("Dee"), table.join("Eve")
    ann.does(DeclineSeat(dee.id), ToLobby())
    assert eve.names == ["Ann", "Bob", "Eve"]
    dee.does(AskSeat())
    assert dee.scene.seat == 3


@pytest.mark.parametrize(("absence", "kept"), [(WATCHER_KEPT - 1, True), (WATCHER_KEPT, False)])
def test_a_watcher_whose_phone_sleeps_is_unlisted_but_kept_for_a_while(absence, kept):
    table, ann, _ = playing(edition="showdown")
    dee = table.join("Dee")
    dee.drop()
    assert ann.room.watchers == []
    table.wait(absence)
    back = dee.reconnect()
    assert [each.id for each in ann.room.watchers] == [dee.id] * kept
    assert bool(back.seen(Greeting)) is not kept


def test_an_absent_watcher_gets_a_promised_seat_but_not_one_only_asked_for():
    table, ann, _ = playing()
    dee, eve = table.join("Dee"), table.join("Eve")
    ann.does(Admit(dee.id))
    dee.drop()
    eve.drop()
    ann.does(ToLobby())
    assert ann.names == ["Ann", "Bob", "Dee"]
    assert eve.reconnect().scene.seat == 3


def test_absent_watchers_take_no_room_and_do_not_pile_up():
    table, _, _ = playing()
    gone = []
    for number in range(31):
        gone.append(table.join(f"Guest {number}"))
        gone[-1].drop()
    assert gone[0].reconnect().seen(Greeting)
    assert gone[1].reconnect().id == gone[1].id


@pytest.mark.parametrize("already_watching", [True, False])
def test_with_no_host_left_a_watcher_takes_over(already_watching):
    table, ann = playing(WITH_A_BOT)
    dee = table.join("Dee") if already_watching else None
    ann.does(Leave())
    dee = dee or table.join("Dee")
    assert (dee.scene.seat, dee.room.host) == (0, dee.id)


def test_a_promised_seat_outlasts_a_restart():
    table, ann, _ = playing({"Ann": "r1", "Bob": "r6 r7"})
    dee = table.join("Dee")
    ann.does(Admit(dee.id))
    table = table.restarted()
    ann, dee = table.connect("Ann"), table.connect(dee.token)
    ann.does(Resume())
    table.wait(3000)
    ann.does("play r1")
    assert (dee.names, dee.scene.seat) == (["Ann", "Bob", "Dee"], 2)


def test_a_promised_seat_outlasts_a_long_absence():
    table, ann, _ = playing()
    ann.does(Pause())
    dee = table.join("Dee")
    ann.does(Admit(dee.id))
    dee.drop()
    table.wait(WATCHER_KEPT + 1)
    ann.does(ToLobby())
    assert ann.names == ["Ann", "Bob", "Dee"]


def test_watchers_keep_their_place_and_their_wish_over_a_restart():
    table, ann, _ = playing()
    watchers = [table.join(name) for name in ("Dee", "Eve", "Fay")]
    ann.does(DeclineSeat(watchers[1].id))
    table = table.restarted()
    back = [table.connect(each.token) for each in reversed(watchers)][-1]
    assert back.room.watchers == ann.room.watchers
    assert [each.seat_request for each in back.room.watchers] == ["ask", "watch", "ask"]


def test_whoever_takes_a_seat_over_in_its_turn_gets_the_whole_clock():
    table, ann = playing(WITH_A_BOT, turn=1)
    dee = table.join("Dee")
    table.wait(500)
    ann.does(Admit(dee.id, bot=ann.room.seats[1].id))
    assert (dee.play.actor, dee.clock_left) == (1, 6000)


def test_watchers_who_come_back_do_not_pass_the_cap():
    table, ann, _ = playing()
    first = table.join("Dee")
    first.drop()
    others = [table.join(f"Guest {number}") for number in range(30)]
    assert (first.reconnect().farewell, len(ann.room.watchers)) == ("full", 30)
    assert others[0].reconnect().id == others[0].id
    others[1].drop()
    assert first.reconnect().id == first.id


def test_a_latecomer_who_leaves_before_being_dealt_in_leaves_no_bot_behind():
    table, ann, *_ = on_the_sheet(target=500)
    dee, eve = table.join("Dee"), table.join("Eve")
    ann.does(Admit(dee.id), Admit(eve.id))
    dee.does(Leave())
    assert ann.names == ["Ann", "Bob", "Cy", "Eve"]
    assert "took_over" not in [each.kind for each in ann.room.changes]
    ann.does(Start())
    eve.does(Leave())
    assert ann.names == ["Ann", "Bob", "Cy", "Pip"]
