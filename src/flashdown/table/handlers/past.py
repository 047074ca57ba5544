"""Answers a page that asks for a finished round, or for older matches."""

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.protocol.messages import Download, OlderMatches
from flashdown.table.protocol.updates import PastMatches, RoundFile
from flashdown.table.record.archive import decode_archive, rounds_of
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.record.lineup import face_of
from flashdown.table.record.season import MATCHES_ON_A_PAGE
from flashdown.table.views.review.download import round_text


def serials_for(wanted: Download | OlderMatches, game: Chronicle) -> range:
    """The past matches that it takes to answer."""
    if isinstance(wanted, OlderMatches):
        end = min(wanted.before, game.put_away + 1)
        return range(max(end - MATCHES_ON_A_PAGE, game.season.first_serial), end)
    if wanted.match is None or wanted.match > game.put_away:
        return range(0)
    return range(wanted.match, wanted.match + 1)


def answer(
    wanted: Download | OlderMatches, game: Chronicle, archive: dict[int, bytes], code: str
) -> RoundFile | PastMatches:
    """`archive` has what the store holds of those matches."""
    known = decode_archive(archive) | game.shelf
    serials = serials_for(wanted, game)
    found = [known[each] for each in reversed(serials) if each in known and each >= game.season.first_serial]
    if isinstance(wanted, OlderMatches):
        return PastMatches(wanted.before, [game.season.as_shown(each.match) for each in found])
    if not serials:
        round_ = game.finished_round(_place(wanted.round, len(game.results)))
    elif found and (rounds := rounds_of(found[0])):
        round_ = rounds[_place(wanted.round, len(rounds))]
    else:
        raise IllegalMoveError(Refusal("stale"))
    name = f"flashdown-{code}-{round_.deal}.json"
    return RoundFile(name, round_text(round_), [*map(face_of, round_.players)])


def _place(number: int | None, rounds: int) -> int:
    """Of the round with this number, from 1, or else of the last."""
    if not rounds:
        raise IllegalMoveError(Refusal("not_finished"))
    if number is not None and not 1 <= number <= rounds:
        raise IllegalMoveError(Refusal("round_not_played", count=rounds))
    return (number or rounds) - 1
