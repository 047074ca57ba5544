from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import Act, Remove
from flashdown.table.protocol.updates import Greeting
from tests.table.harness import lobby, playing


def test_a_token_gets_the_same_seat_hand_and_history_back():
    _, ann, _ = playing()
    ann.does("play r1")
    ann.drop()
    again = ann.reconnect()
    assert (again.scene, again.events) == (ann.scene, ann.events)


def test_the_newest_connection_holds_the_seat():
    _, ann, bob = playing()
    newer = ann.reconnect()
    assert ann.farewell == "replaced"
    assert ann.send(Act("play r1", newer.play.turn)) == "watching"
    ann.drop()
    assert bob.presence == ["here", "here"]
    newer.does("play r1")


def test_the_older_page_can_take_the_seat_back():
    _, ann, _ = playing()
    newer = ann.reconnect()
    assert (ann.reconnect().scene.seat, newer.farewell) == (0, "replaced")


def test_removal_voids_the_token_for_good():
    table, ann, bob = lobby("Ann", "Bob")
    ann.does(Remove(bob.id))
    assert bob.farewell == bob.reconnect().farewell == "removed"
    assert table.restarted().connect(bob.token).farewell == "removed"


def test_an_unknown_token_is_a_newcomer():
    table, _ = lobby("Ann")
    assert table.connect("guess").updates == [Greeting("flash", "Ann", taken=(Look("fox", "pink"),))]


def test_tokens_are_long_and_are_neither_stored_nor_shown_to_others():
    table, ann, bob = lobby("Ann", "Bob")
    assert ann.token != bob.token
    assert len(bytes.fromhex(bob.token)) == 16
    assert bob.token not in repr(ann.updates) + repr(table.record)
