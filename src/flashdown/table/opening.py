"""Opens or loads a table of the right kind."""

from collections.abc import Sequence
from random import Random

from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.base import BaseTable
from flashdown.table.editions import unit_of
from flashdown.table.modes.unit.table import UnitTable
from flashdown.table.protocol.messages import NewTable
from flashdown.table.record.entries import RecordError, decode_record, opening_of, settings_of
from flashdown.table.table import Table


def open_table(code: str, request: NewTable, random: Random, now: int) -> tuple[BaseTable, str | None]:
    """A new table, and its maker's token. Raises IllegalMoveError if there can be no such table."""
    if request.mode == "unit" and request.daily is None:
        if unit := _unit_for(request.settings.rules, random):
            return unit, unit.open()
        raise IllegalMoveError(Refusal("malformed"))
    return Table.open(code, request, random, now)


def load_table(
    code: str, stored: Sequence[bytes], random: Random, now: int, held_up: bool = False
) -> BaseTable:
    """The table that a record describes, paused. Raises RecordError if it cannot be read.

    One that was only `held_up`, by the store or a change of server, resumes once its players are back.
    """
    entries = decode_record(stored)
    if opening_of(entries).mode != "unit":
        return Table.load(code, entries, random, now, held_up)
    if not (unit := _unit_for(settings_of(entries).rules, random)):
        raise RecordError("its game has no unit")
    unit.restore(entries, now, held_up)
    return unit


def _unit_for(rules: Rules, random: Random) -> UnitTable | None:
    kind = unit_of(rules.edition)
    return kind(rules, random) if kind else None
