"""A kept table as a file: its people, rules and finished matches, with no token and no round in play."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from flashdown.rules.formats.json_input import only_value
from flashdown.rules.formats.text_input import decode, kind_of
from flashdown.rules.formats.user_values import plainly
from flashdown.rules.options import FEWEST_IN_PAIRS, MAX_PLAYERS, MIN_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.names import LONGEST_TABLE_NAME, MOST_CODE_POINTS, tidy_name
from flashdown.table.protocol.messages import LONGEST_HEAD_START, MOST_EXTRA_SECONDS
from flashdown.table.protocol.settings import Settings
from flashdown.table.record.archive import FinishedRound, archived, decode_archive, rounds_of
from flashdown.table.record.entries import (
    RECORD_VERSION,
    Cleared,
    Configured,
    EndedSeason,
    Folded,
    Opened,
    Seated,
    StoredMatch,
    StoredSeason,
    StoredSeat,
    StoredStanding,
    Titled,
    decode_record,
    encode_entry,
    opening_of,
    settings_of,
)
from flashdown.table.record.folding import fold
from flashdown.table.record.outline import outline_of
from flashdown.table.record.season import MATCHES_ON_A_PAGE
from flashdown.table.record.validation import check_match

KIND: Final = "flashdown table"
FILE_VERSION: Final = 1
LARGEST_TABLE_FILE: Final = 32_000_000  # Bytes.
_LARGEST_PART: Final = 2_000_000  # Of the record, or of one match. Decoding one blocks other tables.
_MOST_RESTING: Final = 70
_MOST_IN_STANDINGS: Final = 4000  # Comparing their names blocks other tables.
_HIGHEST_NUMBER: Final = 100_000_000


class _Match(Struct, frozen=True):
    match: StoredMatch
    rounds: list[FinishedRound]


class TableFile(Struct, frozen=True):
    kind: str
    version: int
    name: str
    mode: Literal["phones", "passed"]
    settings: Settings
    host: int  # Whoever opens the file becomes this player.
    seats: Annotated[list[StoredSeat], Meta(max_length=MAX_PLAYERS)]
    resting: Annotated[list[StoredSeat], Meta(max_length=_MOST_RESTING)]
    evened: bool
    season: StoredSeason  # Its recent matches are among those below.
    matches: list[_Match]  # Newest first.


# Saving


def write_table_file(stored: Sequence[bytes], archive: Mapping[int, bytes]) -> bytes:
    """A file that would be too large to open leaves out the rounds of its oldest matches."""
    folding = fold([*stored, encode_entry(Cleared())])
    entries = decode_record(folding.record)
    mode, name = opening_of(entries).mode, outline_of(stored).name
    seating = next((each for each in entries if isinstance(each, Seated)), None)
    if name is None or mode == "unit" or seating is None or seating.permanent_host is None:
        raise IllegalMoveError(Refusal("not_kept"))
    season = next(each.season for each in entries if isinstance(each, Folded))
    past = decode_archive({**archive, **folding.archive})
    # The archive was read after the record, so it may be ahead of it.
    played = season.before + season.matches
    serials = sorted((each for each in past if folding.erase_before <= each <= played), reverse=True)
    watching = seating.promised + seating.asking + seating.watching
    file = TableFile(
        KIND,
        FILE_VERSION,
        name,
        mode,
        settings_of(entries),
        seating.deputy or seating.permanent_host,
        [*map(_without_tokens, seating.seats)],
        [_without_tokens(each) for each in seating.resting + watching if each.seniority],
        seating.evened,
        replace(season, recent=[]),
        [_Match(replace(past[each].match, rounds=0), []) for each in serials],
    )
    room = LARGEST_TABLE_FILE - len(msgspec.json.encode(file))
    for place, serial in enumerate(serials):
        with suppress(IllegalMoveError):  # Rounds that are damaged must not cost the others their backup.
            whole = _Match(past[serial].match, rounds_of(past[serial]))
            if (size := len(msgspec.json.encode(whole))) <= min(room, _LARGEST_PART):
                file.matches[place], room = whole, room - size
    return msgspec.json.encode(file)


def _without_tokens(seat: StoredSeat) -> StoredSeat:
    return replace(seat, token_hash=None, linked_hashes=(), borrowed_hashes=(), program=None)


# Opening


def read_table_file(data: bytes, host_hash: str) -> tuple[list[bytes], dict[int, bytes]]:
    """A new table's record and archive. Anyone may have written the file. Raises IllegalMoveError."""
    if len(data) > LARGEST_TABLE_FILE:
        raise IllegalMoveError(Refusal("table_file_large", count=LARGEST_TABLE_FILE // 1_000_000))
    try:
        file = _decoded(data)
        record = _record_of(file, host_hash)
        archive = {
            each.match.serial: msgspec.json.encode(archived(_checked(each.match), each.rounds))
            for each in file.matches
        }
        if max([sum(map(len, record)), *map(len, archive.values())]) > _LARGEST_PART:
            raise ValueError("a part of it is too large")
    except IllegalMoveError:
        raise
    except (ValueError, OverflowError) as error:
        detail = plainly(error) if isinstance(error, msgspec.ValidationError) else str(error)
        detail = detail[:200].encode(errors="replace").decode()
        raise IllegalMoveError(Refusal("table_file_damaged", detail=detail)) from None
    return record, archive


def _decoded(data: bytes) -> TableFile:
    kind = kind_of(data)
    if kind not in (None, "table"):
        raise IllegalMoveError(Refusal(f"file_is_{kind}"))
    try:
        typed = only_value(decode(data))
    except ValueError:
        if kind:
            raise
        typed = None
    if not isinstance(typed, dict) or typed.get("kind") != KIND:
        raise IllegalMoveError(Refusal("table_file_other"))
    if isinstance(version := typed.get("version"), int) and version > FILE_VERSION:
        raise IllegalMoveError(Refusal("table_file_newer"))
    return msgspec.convert(typed, TableFile)


def _record_of(file: TableFile, host_hash: str) -> list[bytes]:
    _check_seating(file)
    seats, resting = (
        [_person(each, host_hash if each.id == file.host else None) for each in group]
        for group in (file.seats, file.resting)
    )
    season = _season_of(file)
    seasons: list[StoredSeason | EndedSeason] = [season, *season.earlier]
    ranked = [row.who for each in seasons for row in each.standings]
    numbers = [number for each in seats + resting + ranked for number in (each.id, each.seniority)]
    counts = [count for each in seasons for count in (each.number, each.before, each.matches)]
    if len({each.name for each in ranked}) > _MOST_IN_STANDINGS:
        raise ValueError("its standings have too many people")
    if not all(0 <= each < _HIGHEST_NUMBER for each in numbers + counts):
        raise ValueError("a number in it is out of range")
    passed = file.mode == "passed"
    entries = (
        Opened(RECORD_VERSION, mode=file.mode, start=passed),
        Titled(_name(file.name, LONGEST_TABLE_NAME)),
        Configured(file.settings),
        Seated(seats, file.host, passed, file.evened, resting=resting),
        Folded(season, 0, 0, max(numbers)),
    )
    return [*map(encode_entry, entries)]


def _check_seating(file: TableFile) -> None:
    everyone, seats = file.seats + file.resting, len(file.seats)
    if len({each.id for each in everyone}) < len(everyone):
        raise ValueError("someone is in it twice")
    if not any(each.id == file.host and not each.level for each in everyone):
        raise ValueError("it has no host")
    if any(each.level for each in file.resting) or any(each.filler and not each.level for each in everyone):
        raise ValueError("it mixes up people and bots")
    if (file.settings.rules.partners and (seats % 2 or seats < FEWEST_IN_PAIRS)) or (
        file.mode == "passed" and (seats < MIN_PLAYERS or file.resting)
    ):
        raise ValueError("its seats do not suit its game")


def _season_of(file: TableFile) -> StoredSeason:
    season = file.season
    serials = [each.match.serial for each in file.matches]
    if serials != sorted(
        {each for each in serials if 0 < each <= season.before + season.matches}, reverse=True
    ):
        raise ValueError("its matches are not numbered in order")
    return replace(
        season,
        standings=_rows(season.standings),
        recent=[_checked(each.match) for each in file.matches[:MATCHES_ON_A_PAGE]],
        earlier=[replace(each, standings=_rows(each.standings)) for each in season.earlier],
    )


def _rows(standings: list[StoredStanding]) -> list[StoredStanding]:
    return [replace(each, who=_person(each.who)) for each in standings]


def _checked(match: StoredMatch) -> StoredMatch:
    check_match(match)
    return replace(match, players=[*map(_person, match.players)])


def _person(seat: StoredSeat, token_hash: str | None = None) -> StoredSeat:
    if not (0 <= seat.head_start <= LONGEST_HEAD_START and 0 <= seat.extra_seconds <= MOST_EXTRA_SECONDS):
        raise ValueError("a head start or extra time is out of range")
    name = _name(seat.name[:MOST_CODE_POINTS], MOST_CODE_POINTS)  # It may have been given a number.
    guest = seat.guest and not token_hash
    return replace(_without_tokens(seat), name=name, token_hash=token_hash, guest=guest, reactions=())


def _name(typed: str, longest: int) -> str:
    try:
        return tidy_name(typed, longest)
    except IllegalMoveError:
        raise ValueError("a name in it is empty or too long") from None
