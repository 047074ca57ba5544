from flashdown.table.protocol.messages import Act, NewTable, PlayOn, Ready, Start, ToLobby
from flashdown.table.record.entries import Dealt, decode_record
from tests.table.harness import lobby, on_the_sheet, opened, settings


def test_the_lobby_shows_who_is_ready_and_waits_for_the_host():
    table, ann, bob = lobby("Ann", "Bob")
    bob.does(Ready())
    assert [seat.ready for seat in ann.room.seats] == [False, True]
    ann.does(Ready())
    table.wait(600_000)
    assert ann.room.stage == "lobby"


def test_it_takes_two_to_start():
    _, ann = lobby("Ann")
    assert ann.send(Start()) == "too_few"


def test_a_count_opens_the_round():
    table, ann, bob = lobby("Ann", "Bob", edition="showdown")
    ann.does(Start())
    assert (bob.room.round, bob.play.counts, bob.timers.count_ends) == (1, (7, 7), 3000)
    assert ann.act("draw") == "counting"
    assert ann.send(Start()) == "stale"
    assert table.until(lambda: ann.play.legal or bob.play.legal) == 3000


def test_a_quick_game_is_dealt_when_its_maker_arrives():
    table, token = opened(NewTable(settings(), "You", ("easy", "easy"), start=True))
    table.wait(30_000)
    page = table.connect(token)
    assert (page.timers.count_ends, page.timers.pause, page.presence) == (33_000, None, ["here"] * 3)


def test_the_sheet_shows_every_hand_and_its_points():
    _, _, bob, _ = on_the_sheet()
    sheet = bob.room.sheet
    assert repr(sheet.hands) == "[[], [(g6, 6), (g7, 7)], [(b-skip, 20)]]"
    assert (sheet.rounds, sheet.score.winners, sheet.play_on) == ([(33, 0, 0)], (), None)
    assert bob.send(Act("draw", bob.play.turn)) == "stale"


def test_the_next_round_starts_when_all_are_ready_and_the_deal_moves_left():
    table, ann, bob, cy = on_the_sheet()
    ann.does(Ready())
    bob.does(Ready())
    assert ann.room.stage == "sheet"
    cy.does(Ready(), Ready())
    assert (ann.room.round, ann.play.scores) == (2, (33, 0, 0))
    assert not any(seat.ready for seat in ann.room.seats)
    assert [each.dealer for each in decode_record(table.record) if isinstance(each, Dealt)] == [0, 1]


def test_nobody_waits_for_an_away_player_to_be_ready():
    table, ann, bob, cy = on_the_sheet(idle_seconds=0)
    cy.drop()
    ann.does(Ready())
    bob.does(Ready())
    assert table.until(lambda: ann.room.stage == "round") == 10_000


def test_the_host_need_not_wait():
    _, ann, bob, _ = on_the_sheet()
    ann.does(Start())
    assert (bob.room.round, bob.events) == (2, [])


def test_a_rematch_starts_from_nothing():
    _, ann, bob, _ = on_the_sheet(target=30)
    assert bob.room.sheet.score.winners == (0,)
    assert ann.send(PlayOn()) == "stale"
    ann.does(Start())
    assert (bob.room.round, bob.play.scores) == (1, (0, 0, 0))


def test_a_single_round_can_be_played_on_to_500():
    _, ann, bob, _ = on_the_sheet(target=0)
    assert bob.room.sheet.play_on == 500
    ann.does(PlayOn())
    assert (bob.room.round, bob.play.scores, bob.room.settings.rules.target) == (2, (33, 0, 0), 500)


def test_a_round_that_reached_500_cannot_be_played_on():
    _, ann, _, _ = on_the_sheet(target=0, scores=(480, 0, 0))
    assert ann.room.sheet.play_on is None


def test_nobody_is_ready_on_coming_back_to_the_lobby():
    _, ann, bob, _ = on_the_sheet()
    bob.does(Ready())
    ann.does(ToLobby())
    assert (bob.room.stage, bob.room.round, bob.play) == ("lobby", 0, None)
    assert not any(seat.ready for seat in ann.room.seats)
