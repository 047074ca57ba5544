"""The parts of a table with dealt cards, as its handlers and views are given them."""

from dataclasses import dataclass

from flashdown.table.handlers.connections import Connections
from flashdown.table.outbox import Outbox
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch


@dataclass(frozen=True, slots=True)
class Parts:
    code: str
    roster: Roster
    match: TableMatch
    connections: Connections
    outbox: Outbox
