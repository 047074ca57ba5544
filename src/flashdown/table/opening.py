"""Opens or loads a table of the right kind."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.base import BaseTable
from flashdown.table.editions import unit_of
from flashdown.table.modes.unit.unit import UnitTable
from flashdown.table.people.tokens import hash_token, new_token
from flashdown.table.protocol.messages import NewTable
from flashdown.table.record.entries import RECORD_VERSION, RecordError, decode_record, opening_of, settings_of
from flashdown.table.record.table_file import read_table_file
from flashdown.table.table import Table


def open_table(code: str, request: NewTable, random: Random, now: int) -> tuple[BaseTable, str | None]:
    """A new table, and its maker's token. Raises IllegalMoveError if there can be no such table."""
    if request.mode == "unit" and request.daily is None:
        if unit := _unit_for(request.settings.rules, random):
            return unit, unit.open()
        raise IllegalMoveError(Refusal("malformed"))
    return Table.open(code, request, random, now)


class Reopened(NamedTuple):
    record: list[bytes]
    archive: dict[int, bytes]
    token: str  # Of its host.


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
    table: BaseTable
    if opening.mode != "unit":
        table = Table.load(code, entries, random, now, held_up)
    elif unit := _unit_for(settings_of(entries).rules, random):
        unit.restore(entries, now, held_up)
        table = unit
    else:
        raise RecordError("its game has no unit")
    if opening.version < RECORD_VERSION:
        table.upgrade_at_next_write()
    return table


def _unit_for(rules: Rules, random: Random) -> UnitTable | None:
    kind = unit_of(rules.edition)
    return kind(rules, random) if kind else None
