"""Runs a live round between its pauses, and says what it is waiting for."""

from collections.abc import Callable

from flashdown.table.clock import Now
from flashdown.table.play.live import LiveRound
from flashdown.table.play.pause import Pauses
from flashdown.table.protocol.updates import ClockInfo, Launch, Timers


def run_round(
    live: LiveRound, pauses: Pauses, now: Now, deserted: Callable[[], bool], only_host_resumes: bool = False
) -> None:
    """`deserted` is asked again after the moves that were due, since one of them may make someone away."""
    _pause_if_wanted(live, pauses, now.ms, deserted())
    if pauses.advance(now, only_host_resumes):
        live.turn.top_up(pauses.play_time(now.ms))
    if pauses.held:
        return
    play_now = Now(pauses.play_time(now.ms), pauses.lost)
    live.advance(play_now)
    if _pause_if_wanted(live, pauses, now.ms, deserted()):
        pauses.advance(now, only_host_resumes)
    elif play_now.wake is not None:
        now.wake_at(play_now.wake + pauses.lost)


def _pause_if_wanted(live: LiveRound, pauses: Pauses, now: int, deserted: bool) -> bool:
    if deserted:
        pauses.want("asleep")
    if pauses.wanted is None or (live.race and not live.race.gives_way_to(pauses.wanted.reason)):
        return False
    live.interrupt()
    pauses.begin(now)
    return True


def timers_of(live: LiveRound | None, pauses: Pauses, now: int) -> Timers:
    if live is None:
        return Timers()
    clock, info = live.turn.clock, None
    if clock and not pauses.opening:
        if clock.ends is None or pauses.held:
            info = ClockInfo(clock.length, left=max(clock.left(pauses.play_time(now)), 0))
        else:
            info = ClockInfo(clock.length, ends=clock.ends + pauses.lost)
    launch = owed_at = None
    if live.waiting.launcher and live.waiting.seat is not None and not pauses.held:
        turn = live.turn
        launch = None if turn.shoots_at is None else Launch(live.waiting.seat, turn.shoots_at + pauses.lost)
        owed_at = turn.owed.ends + pauses.lost if turn.owed and turn.owed.ends is not None else None
    return Timers(
        launch=launch,
        owed_at=owed_at,
        clock=info,
        race=live.race.info(pauses.lost) if live.race else None,
        pause=pauses.info,
        pause_wanted=pauses.wanted is not None,
        count_ends=pauses.count_ends,
        uno_wait=live.uno_wait,
        waiting_for=() if pauses.held else live.waiting_for,
    )
