"""The bare unit, for real cards."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from flashdown.table import timing
from flashdown.table.protocol.messages import (
    Act,
    Configure,
    EnterRound,
    Hidden,
    Hit,
    Join,
    NewTable,
    PlayPause,
    Rematch,
    RemoveRound,
    Rename,
    Reset,
    Sit,
    Stand,
    Timer,
    ToLobby,
)
from flashdown.table.record.entries import Listed, Lit, RecordError, Tallied, encode_entry
from tests.table.harness import ALLOWANCE, Dice, load, opened, settings


def unit(edition="flash", buttons=(), seed=1, **options):
    table, token = opened(NewTable(settings(edition, **options), mode="unit"), seed)
    screen = table.connect(token)
    screen.does(*map(Sit, buttons))
    return table, screen


def running(buttons=(1, 2, 3), **options):
    """The light has just landed on the first button."""
    table, screen = unit(buttons=buttons, **options)
    table.will_pick(0)
    screen.does(PlayPause())
    table.wait(timing.COUNT_IN + timing.LIGHT_RACES)
    return table, screen


def press(screen, seat):
    return screen.send(Act("press", screen.scene.turn, seat))


def hit(screen, seat, claimed, token=None):
    return screen.send(Hit(screen.scene.turn, token, claimed, seat))


def waiting_for_green():
    table, screen = unit("showdown")
    screen.does(Timer(screen.scene.turn))
    return table, screen


def test_it_takes_two_buttons_to_start_and_the_first_pick_waits_for_the_count():
    table, screen = unit(buttons=[4, 4])
    assert screen.send(PlayPause()) == "two_buttons"
    assert screen.send(Sit(7)) == "no_such_player"
    screen.does(Sit(2), Sit(6), Stand(4), PlayPause())
    assert (screen.scene.pad.players, screen.scene.lit) == ((2, 6), None)
    table.wait(timing.COUNT_IN)
    assert screen.scene.lit in (0, 1)
    assert screen.send(Sit(1)) == "stale"


def test_only_the_lit_button_picks_again_and_picks_are_even():
    table, screen = running()
    picks = Counter()
    for _ in range(600):
        before = screen.scene
        assert press(screen, (before.lit + 1) % 3) == "stale"
        assert screen.scene == before
        assert press(screen, before.lit) is None
        picks[screen.scene.lit] += 1
        table.wait(100)
    assert all(160 < picks[seat] < 240 for seat in range(3))


@pytest.mark.parametrize("seconds", [4, 6])
def test_the_clock_starts_as_the_light_lands_and_the_button_blinks_until_pressed(seconds):
    table, screen = running(turn_seconds=seconds)
    for _ in range(3):  # No bot ever takes over.
        assert table.until(lambda: screen.scene.why == "timeout") == seconds * 1000 + ALLOWANCE
        table.wait(50_000)
        assert (screen.scene.lit, screen.scene.why, screen.timers.clock) == (0, "timeout", None)
        assert screen.act("slap") == "stale"
        table.will_pick(0)
        assert press(screen, 0) is None
        assert table.until(lambda: screen.timers.clock.ends) == timing.LIGHT_RACES


@pytest.mark.parametrize("arrivals", list(permutations(range(4))))
def test_a_slap_goes_by_timestamps_in_whatever_order_they_arrive(arrivals):
    table, screen = running(buttons=(1, 2, 3, 4))
    screen.does("slap")
    assert (screen.timers.race.stage, screen.timers.clock) == ("cued", None)
    for seat in arrivals:
        table.wait(150)
        assert hit(screen, seat, [20, 23, 21, 22][seat]) is None
    assert (screen.scene.lit, screen.scene.why, screen.scene.outcome.cause) == (1, "slap", "slowest")


def test_a_slap_is_taken_when_the_light_has_landed_only_on_the_screen():
    _, screen = running()
    press(screen, 0)
    screen.does("slap")
    assert screen.timers.race.stage == "cued"


def test_a_slap_is_settled_when_all_but_one_have_pressed():
    table, screen = running()
    screen.does("slap")
    hit(screen, 0, 300)
    assert hit(screen, 0, 900) == "stale"
    hit(screen, 2, 310)
    assert table.until(lambda: screen.scene.why == "slap") == 200
    assert (screen.scene.lit, screen.scene.outcome.times) == (1, [300, None, 310])


def test_after_five_seconds_the_lot_parts_those_who_are_left():
    losers = set()
    for seed in range(12):
        table, screen = running(seed=seed)
        screen.does("slap")
        hit(screen, 1, 300)
        assert table.until(lambda screen=screen: screen.scene.why == "slap") == 5000
        losers.add(screen.scene.lit)
    assert losers == {0, 2}


def test_a_pause_keeps_the_time_that_was_left():
    table, screen = running()
    table.wait(1000)
    screen.does(PlayPause())
    table.wait(30_000)
    assert press(screen, 0) == "stale"
    screen.does(PlayPause())
    table.wait(timing.COUNT_IN)
    assert (screen.scene.lit, screen.clock_left) == (0, 5000)


@pytest.mark.parametrize(("seconds", "why"), [(0, "picked"), (4, "timeout")])
def test_it_sleeps_after_a_minute_and_wakes_where_it_was(seconds, why):
    table, screen = running(turn_seconds=seconds)
    table.until(lambda: screen.scene.why == why)
    table.wait(56_000)
    assert (press(screen, 1), screen.scene.asleep) == ("stale", False)
    table.wait(4000)
    assert (screen.scene.asleep, table.wake, press(screen, 0)) == (True, None, "stale")
    screen.does(PlayPause())
    table.wait(timing.COUNT_IN)
    assert (screen.scene.asleep, screen.scene.lit, screen.scene.why) == (False, 0, why)
    assert press(screen, 0) is None


def test_waking_neither_starts_a_round_nor_ends_a_pause():
    table, screen = unit(buttons=(1, 2))
    table.wait(60_000)
    assert screen.send(Sit(3)) == "stale"
    screen.does(PlayPause())
    assert (screen.scene.asleep, screen.scene.playing) == (False, False)
    screen.does(PlayPause(), PlayPause())
    table.wait(60_000)
    screen.does(PlayPause())
    assert (screen.scene.asleep, screen.timers.pause.reason) == (False, "asked")


@pytest.mark.parametrize(("seconds", "why"), [(0, "picked"), (4, "timeout")])
def test_a_speed_that_is_set_in_a_pause_holds_for_that_turn(seconds, why):
    table, screen = running(turn_seconds=4 - seconds)
    screen.does(PlayPause(), Configure(settings(turn_seconds=seconds)), PlayPause())
    table.wait(timing.COUNT_IN + 5000)
    assert screen.scene.why == why


def test_what_is_stored_does_not_grow_with_the_pad_and_a_duel_stores_nothing():
    table, screen = waiting_for_green()
    table.record.clear()
    table.until(lambda: screen.scene.outcome)
    assert table.record == []
    screen.does(*(EnterRound(place, 1, {2: 1}) for place in range(200)), Rename(1, "Ann"))
    assert screen.send(EnterRound(200, 1, {2: 1})) == "pad_full"
    assert max(map(len, table.record)) < 100


def test_a_reset_clears_players_and_scores_but_not_the_speed():
    _, screen = running(turn_seconds=4)
    screen.does(EnterRound(0, 1, {2: 5, 3: 6}), PlayPause(), Reset())
    scene = screen.scene
    assert (scene.playing, scene.pad.players, scene.pad.rows) == (False, (), [])
    assert scene.settings.rules.turn_seconds == 4


def test_a_restart_keeps_players_speed_scores_and_the_blinking_button():
    table, screen = running(buttons=(2, 5))
    screen.does(
        EnterRound(0, 5, {2: 31}), Rename(5, " Gran "), Configure(settings(turn_seconds=4)), PlayPause()
    )
    table.until(lambda: screen.scene.why == "timeout")
    back = table.restarted().connect(screen.token)
    assert (back.scene.pad.totals, back.scene.pad.names) == ({2: 0, 5: 31}, {5: "Gran"})
    assert (back.scene.lit, back.scene.why) == (screen.scene.lit, "timeout")
    assert (back.scene.settings.rules.turn_seconds, back.timers.pause.reason) == (4, "restart")


def test_a_slap_that_a_lost_connection_cuts_short_is_run_again():
    table, screen = running()
    screen.does("slap")
    hit(screen, 0, 200)
    screen.drop()
    assert table.wake is None
    back = screen.reconnect()
    back.does(PlayPause())
    table.wait(timing.COUNT_IN)
    assert (back.timers.race.stage, back.timers.race.pressed) == ("cued", [])


def test_only_its_own_screen_gets_in_and_the_newest_holds_it():
    table, screen = running()
    stranger = table.connect()
    assert (stranger.farewell, stranger.scene, stranger.send(Join("Eve"))) == ("one_screen", None, "watching")
    assert screen.reconnect().scene.pad.players == (1, 2, 3)
    assert screen.farewell == "replaced"


def test_the_showdown_unit_waits_for_its_timer_and_the_earlier_timestamp_wins():
    table, screen = unit("showdown")
    table.wait(600_000)
    assert (screen.timers.race.stage, hit(screen, 0, 900)) == ("staked", "stale")
    screen.does(Timer(screen.scene.turn))
    assert 1500 <= table.until_cue(screen) <= 3500
    table.wait(2000)  # Lag changes nothing.
    hit(screen, 0, 251, screen.cue.token)
    table.wait(400)
    hit(screen, 1, 250, screen.cue.token)
    assert (screen.scene.outcome.loser, screen.scene.outcome.times) == (0, [251, 250])


def test_the_first_paddle_wins_without_the_second():
    table, screen = waiting_for_green()
    table.until_cue(screen)
    hit(screen, 0, 300, screen.cue.token)
    assert table.until(lambda: screen.scene.outcome) == 500
    assert screen.scene.outcome.loser == 1


@pytest.mark.parametrize("claims", [(700, 690), (9000, 8990), (9000, 500)])
def test_the_earlier_false_start_loses_though_it_arrives_later(claims):
    _, screen = waiting_for_green()
    assert hit(screen, 0, 399) == "stale"
    hit(screen, 0, claims[0])
    assert (screen.timers.race.stage, screen.timers.race.early) == ("stopped", [0])
    hit(screen, 1, claims[1])
    assert (screen.scene.outcome.loser, screen.scene.outcome.cause) == (1, "false_start")


@pytest.mark.parametrize(
    ("scoring", "totals", "winners"),
    [("winner", {1: 130, 2: 70, 3: 0}, [1]), ("lowest", {1: 40, 2: 50, 3: 110}, [1])],
)
def test_the_pad_scores_either_way(scoring, totals, winners):
    _, screen = unit(buttons=(1, 2, 3), target=100)
    screen.does(EnterRound(0, 2, {1: 40, 3: 30}))
    assert screen.scene.pad.winners == []
    screen.does(EnterRound(1, 1, {2: 50, 3: 80}), Configure(settings(target=100, scoring=scoring)))
    assert (screen.scene.pad.totals, screen.scene.pad.winners) == (totals, winners)


def test_any_round_can_be_corrected_or_taken_out():
    _, screen = unit("showdown", target=100)
    screen.does(
        EnterRound(0, 1, {2: 9}),
        EnterRound(1, 2, {1: 7}),
        EnterRound(1, 2, {1: 7}),
        EnterRound(0, 1, {2: 900}),
    )
    assert screen.scene.pad.winners == [1]
    screen.does(EnterRound(0, 1, {2: 90}))
    assert (screen.scene.pad.totals, screen.scene.pad.winners) == ({1: 90, 2: 7}, [])
    screen.does(RemoveRound(0, 2))
    assert screen.send(RemoveRound(0, 2)) == "stale"
    assert screen.scene.pad.totals == {1: 0, 2: 7}
    screen.does(Rematch())
    assert screen.scene.pad.totals == {1: 0, 2: 0}


def test_a_latecomer_gets_the_worst_total_and_a_correction_leaves_the_round_in_play():
    _, screen = running(buttons=(1, 2), scoring="lowest")
    screen.does(EnterRound(0, 1, {2: 30}), Sit(3))
    assert screen.scene.pad.totals == {1: 0, 2: 30, 3: 30}
    screen.does(PlayPause(), EnterRound(0, 1, {2: 35}))
    assert (screen.scene.playing, screen.scene.pad.totals[3]) == (True, 35)


@pytest.mark.parametrize(
    ("message", "refusal"),
    [
        (EnterRound(0, 1, {2: 1241}), "too_many_points"),
        (EnterRound(0, 1, {2: -1}), "too_many_points"),
        (EnterRound(0, 1, {}), "two_needed"),
        (EnterRound(0, 1, {1: 5, 2: 5}), "two_needed"),
        (EnterRound(0, 9, {2: 5}), "no_such_player"),
        (EnterRound(1, 1, {2: 5}), "stale"),
        (Rename(1, "x" * 17), "name_long"),
    ],
)
def test_a_bad_entry_is_refused_and_changes_nothing(message, refusal):
    table, screen = unit(buttons=(1, 2))
    stored = list(table.record)
    assert (screen.send(message), table.record) == (refusal, stored)


@pytest.mark.parametrize("entry", [Lit(2, "picked"), Listed((1, 9)), Tallied(0, 1, {})])
def test_a_damaged_record_is_refused_on_loading(entry):
    table, _ = unit(buttons=(1, 2))
    with pytest.raises(RecordError):
        load([*table.record, encode_entry(entry)])


@pytest.mark.parametrize("edition", ["flash", "showdown"])
@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_pressed_a_restart_shows_the_same_pad_and_the_unit_still_runs(edition, seed):
    random = Random(seed)
    table, screen = unit(edition, seed=seed)
    for _ in range(400):
        turn, number = screen.scene.turn, random.randrange(8)
        token = random.choice([None, screen.cue and screen.cue.token])
        common = [Sit(number), PlayPause(), Act("press", turn, number % 3), Act("slap", turn), Timer(turn)]
        rare = [Stand(number), Reset(), ToLobby(), Hidden(), Act("uno"), Act("catch 0"), Act("draw", turn)]
        pad = [EnterRound(random.randrange(3), number, {1: 9}), RemoveRound(0, 2), Rename(number, "Al")]
        screen.send(random.choice([*common, Hit(turn, token, 500, number % 3)] * 5 + rare + pad))
        table.wait(random.choice([0, 0, 100, 1000, 4000, 4000, 61_000]))
        if random.random() < 0.03:
            before, table = screen.scene, table.restarted()
            screen = table.connect(screen.token)
            assert (screen.scene.pad, screen.scene.playing) == (before.pad, before.playing)
    screen.does(Reset(), Sit(1), Sit(2))
    screen.send(PlayPause())
    table.wait(9000)
    assert screen.scene.lit is not None if edition == "flash" else screen.timers.race.stage == "staked"


def test_with_even_picks_whoever_has_waited_is_next_also_after_a_restart():
    table, screen = running(buttons=(1, 2), even_picks=True, turn_seconds=0)
    table.will_pick(0, 0)
    for _ in range(2):
        screen.does(Act("press", screen.scene.turn, 0))
        table.wait(timing.LIGHT_RACES)
    for seed in range(10):
        again = load(list(table.record), Dice(seed))
        screen = again.connect(screen.token)
        screen.does(PlayPause())
        again.wait(timing.COUNT_IN + timing.LIGHT_RACES)
        screen.does(Act("press", screen.scene.turn, 0))
        assert screen.scene.lit == 1


@pytest.mark.parametrize(("buttons", "racers"), [((1, 2), (0, 1)), ((1, 3, 5), (1, 2))])
def test_the_lit_player_can_sit_their_slap_out_also_after_a_restart(buttons, racers):
    table, screen = running(buttons=buttons, slapper_races=False)
    screen.does("slap")
    table = table.restarted()
    screen = table.connect(screen.token)
    screen.does(PlayPause())
    table.wait(timing.COUNT_IN)
    assert screen.timers.race.racers == racers
    hit(screen, racers[0], 300)
    table.until(lambda: screen.scene.why == "slap")
    assert (screen.scene.lit, screen.scene.outcome.cause) == (racers[1], "no_press")


def test_a_race_that_was_paused_follows_the_switch():
    table, screen = running()
    screen.does("slap")
    table = table.restarted()
    screen = table.connect(screen.token)
    screen.does(Configure(settings("flash", slapper_races=False)), PlayPause())
    table.wait(timing.COUNT_IN)
    assert screen.timers.race.racers == (1, 2)
    assert hit(screen, 0, 200) == "stale"
