import pytest

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.handlers.door import MAX_WATCHERS
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import (
    AddBot,
    Admit,
    Configure,
    DeclineSeat,
    Hello,
    Join,
    Leave,
    Lock,
    NewTable,
    PlayOn,
    Remove,
    Reset,
    SetBot,
    Slower,
    Start,
    ToLobby,
)
from flashdown.table.protocol.updates import Greeting
from tests.table.harness import lobby, opened, playing, settings

THREE = {"Ann": "r1 r2 r3", "Bob": "r6 r7 r8", "Cy": "g1 g2 g3"}


def test_a_newcomer_is_asked_for_a_name_and_gets_the_next_seat():
    table, ann = lobby("Ann", edition="showdown")
    bob = table.connect()
    assert bob.updates == [Greeting("showdown", "Ann", taken=(Look("fox", "pink"),))]
    bob.does(Join("  Bob "))
    assert ann.names == bob.names == ["Ann", "Bob"]
    assert (bob.scene.seat, bob.room.host) == (1, ann.id)


def test_a_bad_name_can_be_tried_again():
    table, ann = lobby("Ann")
    page = table.connect()
    assert page.send(Join("   ")) == "name_empty"
    page.does(Join("ann"))
    assert ann.names == ["Ann", "ann 2"]


def test_a_doubled_hello_or_join_takes_no_second_seat():
    _, ann, bob = lobby("Ann", "Bob")
    assert bob.send(Join("Bob")) == bob.send(Hello(1)) == "stale"
    assert ann.names == ["Ann", "Bob"]


def test_the_first_to_join_a_table_without_a_maker_is_host():
    table, token = opened(NewTable(settings()))
    ann = table.join("Ann")
    assert (token, ann.room.host) == (None, ann.id)


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (NewTable(settings(), "Ann", start=True), "too_few"),
        (NewTable(settings(), "Ann", ("easy",) * 10), "table_full"),
        (NewTable(settings(), ""), "name_empty"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(asked, code):
    with pytest.raises(IllegalMoveError, match=code):
        opened(asked)


def test_a_page_of_another_version_is_sent_away():
    _, ann = lobby("Ann")
    assert ann.reconnect(version=0).farewell == "outdated"
    assert ann.open


def test_a_full_table_takes_no_player_and_no_bot():
    table, ann, *_ = lobby(*(f"Player {number}" for number in range(9)))
    slow = table.connect()
    table.join("Bob")
    slow.send(Join("Cy"))
    assert slow.farewell == table.connect().farewell == "full"
    assert ann.send(AddBot("easy")) == "table_full"
    assert len(set(ann.names)) == 10


@pytest.mark.parametrize("partners", [False, True])
def test_in_a_full_lobby_a_bot_gives_way_to_a_friend(partners):
    table, ann = lobby("Ann", bots=["easy"] * 9, partners=partners)
    assert table.join("Bob").scene.seat == 9
    assert [each.level for each in ann.room.seats] == [None, *["easy"] * 8, None]


def test_there_is_a_limit_to_watchers():
    table, _ = lobby("Ann")
    farewells = [table.connect(screen=True).farewell for _ in range(MAX_WATCHERS + 1)]
    assert farewells == [None] * MAX_WATCHERS + ["full"]


def test_a_locked_table_lets_in_only_its_own_players():
    table, ann, bob = lobby("Ann", "Bob")
    ann.does(Lock(True))
    assert table.connect().farewell == table.connect(screen=True).farewell == "locked"
    assert bob.reconnect().scene.seat == 1
    ann.does(Lock(False))
    assert table.join("Cy").scene.seat == 2


def test_the_host_arranges_rules_and_bots():
    _, ann, bob = lobby("Ann", "Bob")
    ann.does(Configure(settings("showdown", target=200)), AddBot("easy"), AddBot("easy"))
    first, second = bob.room.seats[2:]
    ann.does(Remove(first.id), SetBot(second.id, "hard"))
    assert bob.room.settings == settings("showdown", target=200)
    assert [seat.level for seat in bob.room.seats] == [None, None, "hard"]
    assert ann.send(SetBot(bob.id, "easy")) == ann.send(Remove(first.id)) == "no_such_player"


def test_rules_and_bots_stay_during_a_match():
    _, ann = playing({"Ann": "r1 r2 r3", "easy": "r6 r7 r8"})
    for order in (Configure(settings(target=200)), AddBot("easy"), Remove(ann.room.seats[1].id)):
        assert ann.send(order) == "lobby_only"


def test_only_the_host_gives_orders():
    table, ann, bob = lobby("Ann", "Bob")
    stored = len(table.record)
    orders = [Configure(settings()), AddBot("easy"), SetBot(1, "easy"), Remove(ann.id), Lock(True), Admit(1)]
    orders += [DeclineSeat(1), Slower(True), Start(), PlayOn(), Reset(), ToLobby()]
    assert {bob.send(order) for order in orders} == {"host_only"}
    assert len(table.record) == stored


def test_in_a_match_the_longest_seated_stands_in_for_an_away_host():
    table, ann, bob, cy = playing(THREE, edition="showdown", turn=2)
    ann.drop()
    assert table.until(lambda: cy.room.host == bob.id) == 10_000
    assert ann.reconnect().room.host == cy.room.host == ann.id


def test_in_the_lobby_the_host_has_two_minutes():
    table, ann, bob, cy = lobby("Ann", "Bob", "Cy")
    ann.drop()
    assert table.until(lambda: cy.room.host == bob.id, within=200_000) == 120_000
    assert ann.reconnect().room.host == ann.id


def test_a_stand_in_who_goes_to_the_lobby_is_still_host():
    table, ann, bob, _ = playing(THREE, edition="showdown", turn=2)
    ann.drop()
    table.wait(10_000)
    bob.does(ToLobby(), Start())
    assert bob.room.stage == "round"


def test_a_host_who_leaves_for_good_hands_over_at_once():
    table, ann, bob, cy = lobby("Ann", "Bob", "Cy")
    ann.does(Leave())
    assert (ann.farewell, cy.names, cy.room.host) == ("left", ["Bob", "Cy"], bob.id)
    assert table.join("Ann").room.host == bob.id
