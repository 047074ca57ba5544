"""What is the same for everyone at a table, and seldom changes."""

from flashdown.table.handlers.parts import Parts
from flashdown.table.protocol.updates import Room, SeatInfo, WatcherInfo
from flashdown.table.views.sheet import sheet_of


def room_of(table: Parts) -> Room:
    roster, match, knocks, chronicle = (
        table.roster,
        table.match,
        table.connections.knocks,
        table.match.chronicle,
    )
    game, host, owner = match.game, roster.hosting.host, roster.hosting.owner
    stage = game.stage
    away_host = owner.id if owner and owner is not host else None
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
                each.link is not None and each.link.slow,
                each.program,
                each.unnamed,
                each.level is None and each.link is None,
                each.look,
                each.filler,
                each.guest,
            )
            for each in roster.seats
        ],
        [
            WatcherInfo(each.id, each.name, each.seat_request, each.look, each.guest)
            for each in roster.watchers
            if each.attending
        ],
        len(chronicle.results) + (stage == "round"),
        match.slower_clock,
        sheet=sheet_of(chronicle, match.settings.rules, match.play_on_target) if stage == "sheet" else None,
        evened=roster.evened,
        struggling=loser.id if (loser := match.struggling) else None,
        lesson=game.lesson,
        passed=roster.one_screen,
        stands_in_for=None if roster.hosting.in_charge(host) else away_host,
        away_host=away_host,
        changes=chronicle.lineup.changes,
        knocks=tuple(map(knocks.describe, knocks.waiting.values())) if knocks.waiting else (),
        season=chronicle.season.info if match.mode.competitive else None,
        daily=game.daily,
    )
