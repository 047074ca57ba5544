"""What a connection is told before it is let in."""

from flashdown.table.handlers import door
from flashdown.table.handlers.parts import Parts
from flashdown.table.protocol.updates import Face, Greeting, JoinPending


def shown_outside(table: Parts, connection: int) -> Greeting | JoinPending:
    join_requests, roster = table.connections.join_requests, table.roster
    if request := join_requests.waiting.get(connection):
        asked = join_requests.who_answers(request)
        return JoinPending(
            join_requests.describe(request), asked.name if asked and asked.connection else None
        )
    edition, host = table.match.settings.rules.edition, roster.hosting.host
    if door.nobody_home(table):
        return Greeting(edition, None, closed="nobody_home")
    return Greeting(
        edition,
        host.name if host and not host.unnamed else None,
        tuple(Face(each.id, each.name, None, each.unnamed, each.look) for each in join_requests.claimable),
        door.reason_to_refuse(table, wants_seat=True),
        tuple(each.look for each in roster.look_holders if each.look and not each.level),
        table.match.chronicle.season.name,
    )
