"""What is the same for everyone at a table, and seldom changes."""

from flashdown.table.handlers.parts import Parts
from flashdown.table.protocol.updates import Room, SeatInfo, WatcherInfo
from flashdown.table.views.lobby import minutes_of
from flashdown.table.views.sheet import sheet_of


def room_of(table: Parts) -> Room:
    roster, match, join_requests, chronicle = (
        table.roster,
        table.match,
        table.connections.join_requests,
        table.match.chronicle,
    )
    game, host, permanent_host = match.game, roster.hosting.host, roster.hosting.permanent_host
    stage = game.stage
    away_host = permanent_host.id if permanent_host and permanent_host is not host else None
    return Room(  # With more keywords than these, Python would build a dict at every call.
        table.code,
        stage,
        match.settings,
        roster.locked,
        host.id if host else None,
        [
            SeatInfo(
                each.id,
                each.name,
                each.presence,
                each.ready,
                each.level,
                each.head_start,
                each.extra_seconds,
                each.connection is not None and each.connection.slow,
                each.program,
                each.unnamed,
                each.level is None and each.connection is None,
                each.look,
                each.filler,
                each.guest,
                each.help,
            )
            for each in roster.seats
        ],
        [
            WatcherInfo(each.id, each.name, each.seat_request, each.look, each.guest, each.unnamed)
            for each in roster.watchers
            if each.attending
        ],
        len(chronicle.results) + (stage == "round"),
        match.slower_clock,
        sheet_of(chronicle, match.settings.rules, match.play_on_target) if stage == "sheet" else None,
        evened=roster.evened,
        struggling=loser.id if (loser := match.struggling) else None,
        lesson=game.lesson,
        passed=roster.one_screen,
        acting_for=None if roster.hosting.in_charge(host) else away_host,
        away_host=away_host,
        changes=chronicle.lineup.changes,
        join_requests=tuple(map(join_requests.describe, join_requests.waiting.values()))
        if join_requests.waiting
        else (),
        season=chronicle.season.info if match.mode.competitive else None,
        daily=game.daily,
        minutes=minutes_of(match.settings.rules, roster.seats) if stage == "lobby" else (),
    )
