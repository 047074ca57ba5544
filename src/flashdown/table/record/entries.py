"""A table's record: a numbered log of all that a restart needs.

Cues, readiness and requests to be let in are not stored.
"""

from collections.abc import Sequence
from typing import Final, Literal

import msgspec
from msgspec import Struct, field

from flashdown.bots.levels import Level
from flashdown.rules.editions import EditionName
from flashdown.rules.formats.position import Position
from flashdown.rules.scoring import Score
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.settings import Mode, Settings
from flashdown.table.protocol.updates import HelpKind, Why

# Raise it with any change to what is stored. A test checks that.
RECORD_VERSION: Final = 3


class RecordError(ValueError):
    """The record is damaged, or from a newer version."""


class NewerRecordError(RecordError):
    pass


class _Entry(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Opened(_Entry, frozen=True):
    version: int
    guided: bool = False
    mode: Mode = "phones"
    start: bool = False  # It deals as soon as someone is looking.
    daily: str | None = None  # The date whose deal is its first.


class Configured(_Entry, frozen=True):
    settings: Settings


class StoredSeat(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    seniority: int
    level: Level | None = None
    token_hash: str | None = None
    head_start: int = 0
    extra_seconds: int = 0
    reactions: tuple[int, ...] = ()
    losses: int = 0
    program: str | None = None
    borrowed_hashes: tuple[str, ...] = field(default=(), name="later_hashes")
    unnamed: bool = False
    look: Look | None = None
    filler: bool = False
    linked_hashes: tuple[str, ...] = ()
    guest: bool = False
    help: HelpKind | None = None

    @property
    def own_hashes(self) -> tuple[str, ...]:
        return (self.token_hash, *self.linked_hashes) if self.token_hash else ()


class Seated(_Entry, frozen=True):
    """The whole seating, as it is from now on."""

    seats: list[StoredSeat]
    permanent_host: int | None = field(name="owner")
    locked: bool
    evened: bool = False
    promised: list[StoredSeat] = []  # Watchers who will be dealt in.
    screens: tuple[str, ...] = ()  # The token hashes of shared screens.
    asking: list[StoredSeat] = []  # Watchers who want a seat, in the order that they came.
    watching: list[StoredSeat] = []  # The other watchers.
    resting: list[StoredSeat] = []  # People who were not there for the deal, and keep their place.
    deputy: int | None = None  # Who has taken over while the permanent host is away.
    link_number: int = 0  # How often the host's link has been replaced.

    @property
    def everyone(self) -> list[StoredSeat]:
        return self.seats + self.promised + self.asking + self.watching

    @property
    def with_resting(self) -> list[StoredSeat]:
        return self.everyone + self.resting


VoidReason = Literal["removed", "left", "moved"]


class Voided(_Entry, frozen=True):
    """A token that no longer works."""

    token_hash: str
    why: VoidReason = "removed"
    name: str | None = None  # Of someone removed, once the seatings that had it are folded away.


class Cleared(_Entry, frozen=True):
    """The match ends, and joins the past ones. At a unit, the round ends."""


class Halted(_Entry, frozen=True):
    """The players have paused the round or left it, or have ended such a pause."""

    paused: bool
    by: str | None = None  # Who asked for it.


class Dealt(_Entry, frozen=True):
    dealer: int
    position: Position
    day: str | None = None  # YYYY-MM-DD, where the players are.


class Moved(_Entry, frozen=True):
    move: str
    picks: list[int] = []
    shuffles: list[str] = []
    stand_ins: list[int] = []  # The seats for which a bot made this move, or ran this race.
    shots: list[int] = []


class Forgave(_Entry, frozen=True):
    """A player has had the one press that `forgive_press` makes for them in a match."""

    player: int


class PlayerStats(Struct, omit_defaults=True):
    reactions: list[int] = []
    bot_reactions: list[int] = []  # Kept apart, since a bot may stand in for a person.
    bluffs: int = 0  # Those that were accepted.
    exposures: int = 0  # Challenges won.
    catches: int = 0
    cards_played: int = 0


class Stint(Struct, frozen=True):
    """Part of a round, played by someone whose seat then went to another."""

    seat: int
    player: int
    feats: PlayerStats  # "feats" is the stored key.


class Scored(_Entry, frozen=True):
    score: Score
    hands: list[str]
    feats: list[PlayerStats] = []  # Of whoever held each seat at the end.
    stints: list[Stint] = []  # Of those who played part of the round before them.


class Titled(_Entry, frozen=True):
    """The table is kept, under this name."""

    name: str


class Renewed(_Entry, frozen=True):
    """A new season begins."""

    day: str | None = None


class Rejoined(_Entry, frozen=True):
    """The season is joined to the one before it, which undoes `Renewed`."""


class Erased(_Entry, frozen=True):
    """The earlier seasons are gone for good."""


class Deleted(_Entry, frozen=True):
    """The table is deleted, or is brought back. Its record stays until it is erased."""

    deleted: bool


class StoredStanding(Struct, frozen=True):
    who: StoredSeat
    wins: int
    played: int


class StoredMatch(Struct, frozen=True):
    serial: int = field(name="number")  # Its number among all of the table's.
    edition: EditionName
    players: list[StoredSeat]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    rounds: int = 0  # How many can be watched again.
    day: str | None = None  # Of its last deal.
    in_pairs: bool = False


class EndedSeason(Struct, frozen=True):
    number: int
    matches: int
    standings: list[StoredStanding]
    before: int
    ended: str | None


class StoredSeason(Struct, frozen=True):
    number: int = 1
    matches: int = 0
    standings: list[StoredStanding] = []
    recent: list[StoredMatch] = []  # Of any season, newest first.
    before: int = 0  # How many matches were played before this season.
    earlier: list[EndedSeason] = []  # Oldest first.


class Folded(_Entry, frozen=True):
    """Replaces the entries of earlier matches. It keeps their counts, so no number is given out twice."""

    season: StoredSeason
    deals: int
    steps: int  # Deals and moves.
    highest_number: int


class Shelved(_Entry, frozen=True):
    """The rounds of a past match, which format 2 kept in the record. A fold moves them to the archive."""

    match: int
    rounds: msgspec.Raw


class Lit(_Entry, frozen=True):
    """The Flash unit's lit button. After a timeout or a lost slap it blinks."""

    seat: int
    why: Why


class Listed(_Entry, frozen=True):
    """The players on a unit's score pad from now on. They are numbers, from 1."""

    players: tuple[int, ...]
    names: dict[int, str] = {}
    looks: dict[int, Look] = {}  # Empty until one is chosen.
    wins: dict[int, int] = {}  # Of the matches before this one.
    helps: dict[int, HelpKind] = {}
    paddles: tuple[int | None, int | None] = (None, None)  # Who was last said to be at each.


class Tallied(_Entry, frozen=True):
    """A round on the score pad: the next one, or a correction."""

    place: int
    out: int
    left: dict[int, int | None]  # None for a hand that nobody counted.


class Struck(_Entry, frozen=True):
    """Rounds are taken off the score pad."""

    place: int
    count: int


_UnitEntry = Lit | Listed | Tallied | Struck
_MatchEntry = Cleared | Halted | Dealt | Moved | Forgave | Scored
SeasonChange = Titled | Renewed | Rejoined | Erased
_SeasonEntry = SeasonChange | Deleted | Folded | Shelved
Entry = Opened | Configured | Seated | Voided | _MatchEntry | _SeasonEntry | _UnitEntry

encode_entry: Final = msgspec.json.Encoder().encode
_decoder: Final = msgspec.json.Decoder(Entry)
DECODE_ERRORS: Final = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Heading(Struct):
    """The one field that the first entry has in every format."""

    version: int


def _newer_version(stored: Sequence[bytes]) -> int | None:
    try:
        version = msgspec.json.decode(stored[0], type=_Heading).version if stored else 0
    except DECODE_ERRORS:
        return None
    return version if version > RECORD_VERSION else None


def is_from_newer_version(stored: Sequence[bytes]) -> bool:
    return _newer_version(stored) is not None


def mentions_token(stored: Sequence[bytes], token_hash: str) -> bool:
    """Whether the token was given out at this table. Every entry spells a hash out, so none is decoded."""
    spelled = f'"{token_hash}"'.encode()
    return any(spelled in entry for entry in stored)


def decode_record(stored: Sequence[bytes]) -> list[Entry]:
    if version := _newer_version(stored):
        raise NewerRecordError(f"it has format {version}, and this Flashdown reads up to {RECORD_VERSION}")
    entries: list[Entry] = []
    for number, data in enumerate(stored):
        try:
            entries.append(_decoder.decode(data))
        except DECODE_ERRORS as error:
            raise RecordError(f"entry {number} is damaged: {error}") from None
    return entries


def opening_of(entries: Sequence[Entry]) -> Opened:
    if not entries or not isinstance(entries[0], Opened):
        raise RecordError("it has no opening entry")
    return entries[0]


def highest_number(entries: Sequence[Entry]) -> int:
    """The highest number given out as a player's id or seniority."""
    players = (each for entry in entries if isinstance(entry, Seated) for each in entry.with_resting)
    folded = (entry.highest_number for entry in entries if isinstance(entry, Folded))
    return max([0, *folded, *(max(each.id, each.seniority) for each in players)])


def names_of_removed(entries: Sequence[Entry]) -> dict[str, str]:
    """The names of removed players, by the hashes of their tokens."""
    voided = {each.token_hash: each for each in entries if isinstance(each, Voided)}
    names = {token_hash: each.name for token_hash, each in voided.items() if each.name}
    for seating in (each for each in entries if isinstance(each, Seated)):
        for each in seating.with_resting:
            names |= dict.fromkeys((*each.own_hashes, *each.borrowed_hashes), each.name)
    return {each: name for each, name in names.items() if each in voided and voided[each].why == "removed"}


def settings_of(entries: Sequence[Entry]) -> Settings:
    for entry in reversed(entries):
        if isinstance(entry, Configured):
            return entry.settings
    raise RecordError("it has no settings")
