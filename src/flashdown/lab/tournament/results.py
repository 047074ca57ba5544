"""What a contest found, as figures. They are its JSON."""

from msgspec import Struct


class Fault(Struct, frozen=True):
    """One mistake of an entrant's, however often it was made."""

    summary: str  # One line.
    cause: str  # In full, of the first time.
    count: int
    record: dict[str, object] | None  # That round, up to the question. None if it failed to load.
    file: str | None  # The same round, as a path with "/" from the contest's folder.


class EntrantResult(Struct, frozen=True):
    place: int  # Equal results share one: 1, 2, 2, 4.
    name: str
    rating: float
    interval: tuple[float, float]
    rounds: int  # Never 0.
    wins: int
    forfeits: int
    no_winner: int  # Its rounds that nobody won.
    cause: str | None  # Of its first forfeit.
    record: dict[str, object] | None
    faults: list[Fault]


class Unranked(Struct, frozen=True):
    name: str
    broken: bool  # False for one that works but has no result, as when it had nobody to play.
    reason: str  # One line that follows the name, such as "failed to load: ...".
    faults: list[Fault]  # Empty for what is no bot at all.


class Standings(Struct, frozen=True):
    edition: str
    rules: dict[str, object]
    seed: int
    seats: int
    rounds: int  # For each seating.
    finished: bool
    rounds_planned: int  # In the whole contest. 0 until the entrants have been tried.
    rounds_played: int
    no_winner: int  # Of the rounds played.
    ranking: list[EntrantResult]  # It may be empty.
    unranked: list[Unranked]
    head_to_head: dict[str, dict[str, int]]  # How often the first beat the second. Only the ranked.
