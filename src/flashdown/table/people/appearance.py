"""A change of someone's name or look."""

from flashdown.table.names import distinct_name
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.looks import Look, check_is_free


def restyle(roster: Roster, person: Player, name: str | None, look: Look | None) -> None:
    if look and person in (holders := roster.look_holders):
        check_is_free(look, (each.look for each in holders if each is not person and not each.level))
    if name is not None:
        others = (each.name for each in roster.everyone if each is not person)
        person.name, person.unnamed = distinct_name(name, others), False
    person.look = look or person.look
    roster.save()
