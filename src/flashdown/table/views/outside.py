"""What a connection is told before it is let in."""

from flashdown.table.handlers import door
from flashdown.table.handlers.parts import Parts
from flashdown.table.protocol.updates import Face, Greeting, Knocked


def shown_outside(table: Parts, connection: int) -> Greeting | Knocked:
    knocks, roster = table.connections.knocks, table.roster
    if knock := knocks.waiting.get(connection):
        asked = knocks.who_answers(knock)
        return Knocked(knocks.describe(knock), asked.name if asked and asked.link else None)
    edition, host = table.match.settings.rules.edition, roster.hosting.host
    if door.nobody_home(table):
        return Greeting(edition, None, closed="nobody_home")
    return Greeting(
        edition,
        host.name if host and not host.unnamed else None,
        tuple(Face(each.id, each.name, None, each.unnamed, each.look) for each in knocks.claimable),
        door.reason_to_refuse(table, wants_seat=True),
        tuple(each.look for each in roster.look_holders if each.look and not each.level),
        table.match.chronicle.season.name,
    )
