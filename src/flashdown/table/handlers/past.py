"""Answers a page that asks for a finished round, or for older matches."""

from msgspec.structs import replace

from flashdown.rules.formats.saved_round import SavedLook, write_saved_round
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.commands import ReadArchive
from flashdown.table.handlers.parts import Parts
from flashdown.table.people.player import Player
from flashdown.table.protocol.messages import Download, OlderMatches
from flashdown.table.protocol.updates import PastMatches, RoundFile
from flashdown.table.record.archive import FinishedRound, decode_archive, rounds_of
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.record.lineup import face_of
from flashdown.table.record.season import MATCHES_ON_A_PAGE


def fetch_past(table: Parts, player: Player, wanted: Download | OlderMatches, now: int) -> None:
    assert player.connection is not None
    if isinstance(wanted, Download) and table.match.game.stage == "round":
        raise IllegalMoveError(Refusal("not_finished"))
    if serials := _serials_for(wanted, table.match.chronicle):
        table.outbox.read(ReadArchive(player.connection.id, wanted, serials[0], serials[-1]))
    else:
        answer(table, player.connection.id, wanted, {})


def _serials_for(wanted: Download | OlderMatches, chronicle: Chronicle) -> range:
    """The serials of the archived matches that the answer needs."""
    if isinstance(wanted, OlderMatches):
        end = min(wanted.before, chronicle.last_past_serial + 1)
        return range(max(end - MATCHES_ON_A_PAGE, chronicle.season.first_serial), end)
    if wanted.match is None or wanted.match > chronicle.last_past_serial:
        return range(0)
    return range(wanted.match, wanted.match + 1)


def answer(table: Parts, connection: int, wanted: Download | OlderMatches, archive: dict[int, bytes]) -> None:
    """`archive` has what the store holds of the matches that were asked for."""
    if connection not in table.connections.players:
        return
    chronicle, season = table.match.chronicle, table.match.chronicle.season
    known = decode_archive(archive) | chronicle.unarchived
    serials = _serials_for(wanted, chronicle)  # Again, since a match may have ended while the store was read.
    found = [known[each] for each in reversed(serials) if each in known and each >= season.first_serial]
    if isinstance(wanted, OlderMatches):
        matches = [season.as_shown(each.match) for each in found]
        table.outbox.send(connection, PastMatches(wanted.before, matches))
        return
    if not serials:
        round_ = chronicle.finished_round(_place(wanted.round, len(chronicle.results)))
    elif found and (rounds := rounds_of(found[0])):
        round_ = rounds[_place(wanted.round, len(rounds))]
    else:
        raise IllegalMoveError(Refusal("stale"))
    name = f"flashdown-{table.code}-{round_.deal}.json"
    table.outbox.send(connection, RoundFile(name, _round_text(round_), [*map(face_of, round_.players)]))


def _round_text(finished: FinishedRound) -> str:
    """Each seat has the picture of whoever held it as the round ended."""
    looks = tuple(each.look and SavedLook(each.look.picture, each.look.tint) for each in finished.players)
    return write_saved_round(replace(finished.saved, looks=looks))


def _place(number: int | None, rounds: int) -> int:
    """The index of the round with this number (from 1), or else of the last round."""
    if not rounds:
        raise IllegalMoveError(Refusal("not_finished"))
    if number is not None and not 1 <= number <= rounds:
        raise IllegalMoveError(Refusal("round_not_played", count=rounds))
    return (number or rounds) - 1
