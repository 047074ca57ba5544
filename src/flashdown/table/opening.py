"""Opens or loads a table of the right kind."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from flashdown.rules.editions import edition_named
from flashdown.rules.options import MIN_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.base import BaseTable
from flashdown.table.editions import lesson_of, unit_of
from flashdown.table.modes.daily import DAILY_BOTS, DailyMode, check_date, daily_settings
from flashdown.table.modes.guided import GuidedMode
from flashdown.table.modes.passing import PassingMode
from flashdown.table.names import tidy_name
from flashdown.table.people import fairness, members, seating
from flashdown.table.people.roster import Roster
from flashdown.table.people.tokens import hash_token, new_token
from flashdown.table.play.mode import Mode
from flashdown.table.protocol.messages import NewTable
from flashdown.table.protocol.settings import Settings
from flashdown.table.record.entries import (
    RECORD_VERSION,
    Opened,
    RecordError,
    decode_record,
    opening_of,
    settings_of,
)
from flashdown.table.record.table_file import read_table_file
from flashdown.table.table import Table
from flashdown.table.unit_table import UnitTable


class Reopened(NamedTuple):
    record: list[bytes]
    archive: dict[int, bytes]
    token: str  # Of its host.


def open_table(code: str, request: NewTable, random: Random, now: int) -> tuple[BaseTable, str | None]:
    """A new table, and its maker's token. Raises IllegalMoveError if there can be no such table."""
    request = _in_full(request)
    opening = Opened(RECORD_VERSION, request.guided, request.mode, request.start, request.daily)
    table = _table_for(code, opening, request.settings, random)
    if table is None:
        raise IllegalMoveError(Refusal("malformed"))
    if isinstance(table, UnitTable):
        return table, table.open()
    table.parts.outbox.store(opening)
    table.parts.match.configure(request.settings)
    return table, _seat_everyone(table.parts.roster, request, now)


def open_table_file(data: bytes, random: Random) -> Reopened:
    """All that is to be stored of a new table, from a saved one. Raises IllegalMoveError."""
    token = new_token(random)
    return Reopened(*read_table_file(data, hash_token(token)), token)


def load_table(
    code: str, stored: Sequence[bytes], random: Random, now: int, held_up: bool = False
) -> BaseTable:
    """The table that a record describes, paused. Raises RecordError if it cannot be read.

    One that was only `held_up`, by the store or a change of server, resumes once its players are back.
    """
    entries = decode_record(stored)
    opening = opening_of(entries)
    if not (table := _table_for(code, opening, settings_of(entries), random)):
        raise RecordError("its game has no unit")
    table.restore(entries, now, held_up)
    if opening.version < RECORD_VERSION:
        table.upgrade_at_next_write()
    return table


def _table_for(code: str, opening: Opened, settings: Settings, random: Random) -> Table | UnitTable | None:
    edition = settings.rules.edition
    if opening.mode == "unit":
        kind = unit_of(edition)
        return UnitTable(kind, settings.rules, random) if kind else None
    mode = Mode()
    if opening.mode == "passed":
        mode = PassingMode()
    elif opening.guided and (lesson := lesson_of(edition)):
        mode = GuidedMode(lesson)
    elif opening.daily:
        mode = DailyMode(opening.daily)
    return Table(code, mode, settings, opening.start or opening.guided, random)


def _in_full(request: NewTable) -> NewTable:
    """The request with all that its kind of table brings along."""
    edition = request.settings.rules.edition
    alone = NewTable(request.settings, request.name or "", unnamed=request.unnamed, looks=request.looks)
    if request.daily is not None:
        check_date(request.daily)
        alone = replace(alone, settings=daily_settings(edition), helps=request.helps)
        return replace(alone, bots=DAILY_BOTS, start=True, daily=request.daily)
    if request.mode == "unit":
        return request
    if request.guided and (lesson := lesson_of(edition)):
        return replace(alone, settings=lesson.settings, bots=("easy",), start=True, guided=True)
    if request.mode == "passed" and edition_named(edition).passable and not request.guided:
        return replace(request, name=request.name or "", start=True)
    if request.mode == "passed" or request.company or request.guided:
        raise IllegalMoveError(Refusal("malformed"))
    return request


def _seat_everyone(roster: Roster, request: NewTable, now: int) -> str | None:
    """Returns the maker's token."""
    looks, token = dict(enumerate(request.looks)), None
    if request.name is not None:
        maker, token = members.add_watcher(roster, tidy_name(request.name), now, looks.get(0))
        maker.unnamed = 0 in request.unnamed
        seating.seat(roster, maker)
    for place, name in enumerate(request.company, 1):
        members.add_screen_sharer(roster, tidy_name(name), place in request.unnamed, now, looks.get(place))
    for person, kind in zip(roster.people, request.helps, strict=False):
        fairness.choose_help(roster, person, kind)
    for level in request.bots:
        seating.add_bot(roster, level)
    seating.play_in_pairs(roster, request.settings.rules.partners)
    by_place = dict(enumerate(roster.seats))
    for one, other in request.pairs:
        if not (request.settings.rules.partners and one in by_place and other in by_place):
            raise IllegalMoveError(Refusal("malformed"))
        seating.pair(roster, by_place[one], by_place[other])
    if request.guided:
        members.lock(roster, True)
    if request.start and len(roster.seats) < MIN_PLAYERS:
        raise IllegalMoveError(Refusal("too_few"))
    return token
