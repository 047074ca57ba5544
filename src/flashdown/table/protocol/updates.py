"""What a page is sent. Times are on the server's clock, to be read against `State.now`."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Final, Literal

from msgspec import UNSET, Struct
from msgspec.json import Encoder

from flashdown.bots.levels import Level
from flashdown.rules.cards import Card, Color
from flashdown.rules.editions import EditionName
from flashdown.rules.events import Event
from flashdown.rules.phases import RaceKind
from flashdown.rules.race import Defeat
from flashdown.rules.refusal import Refusal
from flashdown.rules.scoring import Score
from flashdown.rules.view import Attack
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.settings import Settings

Stage = Literal["lobby", "round", "sheet"]
Presence = Literal["here", "dropped", "away"]
SeatRequest = Literal["watch", "ask", "promised"]
HelpKind = Literal["child", "unhurried"]
HonourTitle = Literal[
    "fastest_hand",
    "best_bluff",
    "sharpest_eye",
    "lie_detector",
    "round_winner",
    "so_close",
    "card_whizz",
    "quick_hand",
    "good_sport",
]
PauseReason = Literal["asked", "asleep", "restart", "redealt", "held_up", "frozen"]
Farewell = Literal[
    "no_table",
    "unreadable",
    "newer",
    "locked",
    "full",
    "removed",
    "left",
    "moved",
    "kept_out",
    "replaced",
    "outdated",
    "server_full",
    "too_many_codes",
    "too_many_sockets",
    "wrong_origin",
    "one_screen",
    "deleted",
    "erased",
    "bad_link",
    "declined",
    "stepped_out",
]
RequestKind = Literal["seat", "return", "join", "screen"]
Why = Literal["picked", "timeout", "racing", "slap"]  # A unit's button is lit.
RaceStage = Literal["staked", "waiting", "cued", "stopped", "lot"]
Emoji = Literal["thumbs_up", "laugh", "wow", "cry", "fire", "clap"]


class _Part(Struct, frozen=True, omit_defaults=True, rename="camel", gc=False):
    pass


class SeatInfo(_Part, frozen=True):
    id: int
    name: str
    presence: Presence
    ready: bool
    level: Level | None = None
    head_start: int = 0
    extra_seconds: int = 0
    slow_connection: bool = False  # Too slow for its races to be fair.
    program: str | None = None
    unnamed: bool = False
    offline: bool = False  # Someone who is away may still have a connection.
    look: Look | None = None
    filler: bool = False  # A bot that only makes up a pair.
    guest: bool = False  # At a kept table, someone who is not yet a member.
    help: HelpKind | None = None


class Face(_Part, frozen=True):
    """Enough to show someone who may no longer be at the table."""

    id: int
    name: str
    level: Level | None = None
    unnamed: bool = False
    look: Look | None = None


class Change(_Part, frozen=True):
    """Someone came, left or was given a seat, once the round had had so many events."""

    events: int
    kind: Literal["came", "left", "seated", "took_over"]
    who: Face
    seat: int | None = None
    before: Face | None = None


class JoinRequestInfo(_Part, frozen=True):
    id: int
    name: str
    wants: RequestKind
    asks: int | None  # The player who can answer.
    look: Look | None = None
    unnamed: bool = False


class WatcherInfo(_Part, frozen=True):
    id: int
    name: str
    seat_request: SeatRequest
    look: Look | None = None
    guest: bool = False
    unnamed: bool = False


class ReactionTimes(Struct, frozen=True):
    best: int
    median: int


class Honour(Struct, frozen=True):
    title: HonourTitle
    count: int


class Summary(Struct, frozen=True):
    reflexes: list[ReactionTimes | None]  # By place among the sheet's players.
    honours: list[Honour | None]  # Likewise. Every person has one, and no bot.


class Sheet(_Part, frozen=True):
    score: Score
    hands: list[list[tuple[Card, int]]]  # Each card left, with its points.
    rounds: list[tuple[int, ...]]  # The totals after each round.
    play_on: int | None
    summary: Summary | None  # Once the match is over.
    players: list[Face]  # Who finished this round, by seat, and then the others who played in the match.
    played_by: list[list[int]]  # For each round and seat, a place among those.
    newcomers_total: int


class LessonInfo(_Part, frozen=True):
    step: int
    steps: int
    words: str


class SeasonStanding(_Part, frozen=True):
    who: Face
    wins: int
    played: int


class PastMatch(_Part, frozen=True):
    serial: int  # Its number among all of the table's matches.
    season: int
    number: int  # In that season.
    edition: EditionName
    players: list[Face]
    totals: tuple[int, ...]
    winners: tuple[int, ...]  # Places among those players.
    rounds: int  # How many can be watched again.
    day: str | None
    in_pairs: bool


class PastSeason(_Part, frozen=True):
    number: int
    matches: int
    standings: list[SeasonStanding]
    ended: str | None  # YYYY-MM-DD


class SeasonInfo(_Part, frozen=True):
    name: str | None  # Once the table is kept.
    number: int
    matches: int
    standings: list[SeasonStanding]  # Most wins first.
    recent: list[PastMatch]  # Newest first.
    resting: list[Face]
    played: int  # In all seasons, and so the latest match's serial.
    link: int  # Goes up when the host's link is replaced.
    previous: PastSeason | None = None


class MinutesInfo(_Part, frozen=True):
    """About eight matches in ten to this target take from `short` to `long` minutes."""

    target: int
    short: int
    long: int


class Room(_Part, frozen=True):
    """What is the same for everyone and seldom changes."""

    code: str
    stage: Stage
    settings: Settings
    locked: bool
    host: int | None
    seats: list[SeatInfo]
    watchers: list[WatcherInfo]
    round: int
    slower: int | None  # The slower clock on offer, in seconds.
    sheet: Sheet | None
    evened: bool
    struggling: int | None  # The player who keeps losing races, while "Even it up" is on offer.
    lesson: LessonInfo | None
    passed: bool = False  # One screen goes round.
    acting_for: int | None = None  # The permanent host's id, while an acting host is not yet deputy.
    away_host: int | None = None  # The permanent host's id, while anyone else is host.
    changes: tuple[Change, ...] = ()
    join_requests: tuple[JoinRequestInfo, ...] = ()
    season: SeasonInfo | None = None
    daily: str | None = None  # The date, while its deal is in play or on the sheet.
    minutes: tuple[MinutesInfo, ...] = ()  # Only in the lobby.


class ClockInfo(_Part, frozen=True):
    length: int
    ends: int | None = None  # While it runs.
    left: int | None = None  # While it is held.


class RaceInfo(_Part, frozen=True):
    kind: RaceKind
    racers: tuple[int, ...]
    count: int
    stage: RaceStage
    since: int  # When the stake was shown, and then when the wait began.
    pressed: list[int]
    early: list[int]


class PauseInfo(_Part, frozen=True):
    reason: PauseReason
    by: str | None
    anyone_resumes: bool


class DelayedMove(_Part, frozen=True):
    """A move that has been asked for, and has yet to land."""

    seat: int
    ends: int


class Timers(_Part, frozen=True):
    """What the round is waiting for in real time."""

    clock: ClockInfo | None = None
    race: RaceInfo | None = None
    pause: PauseInfo | None = None
    pause_wanted: bool = False
    count_ends: int | None = None
    uno_wait: bool = False
    waiting_for: tuple[int, ...] = ()
    delayed: DelayedMove | None = None
    owed_at: int | None = None  # When an owed press is made automatically.
    unattended: bool = False  # The pause waits for the page that runs the table to come into view.


class Prompt(_Part, frozen=True):
    """An entry of the catalogue, with its values."""

    key: str
    mine: bool = False  # Whether it is the reader who must act.
    seats: tuple[int, ...] = ()
    card: Card | None = None
    color: Color | None = None
    symbol: str | None = None
    count: int | None = None


class PlayInfo(_Part, frozen=True):
    deal: int  # Tells one round at this table from the next.
    turn: int
    hand: tuple[Card, ...]
    bluffs: tuple[Card, ...]
    counts: tuple[int, ...]
    scores: tuple[int, ...]
    head_starts: tuple[int, ...]
    top: Card
    color: Color | None
    direction: int
    draw_count: int
    phase: str
    actor: int | None
    open_seat: int | None
    attack: Attack | None
    legal: list[str]
    timers: Timers
    prompt: Prompt
    stack: int = 0
    partner_hand: tuple[Card, ...] = ()


class StoodIn(_Part, frozen=True):
    """What a bot did for a person in their latest absence."""

    cards: tuple[str, ...]  # Those that it played, in order.
    moves: dict[str, int]  # How many of each other kind it made, by their word in the notation.
    back: bool  # The person has played a card since.


class Scene(_Part, frozen=True):
    """What one connection sees."""

    you: int | None
    seat: int | None
    missed_turn: bool  # They have timed out since their last tap.
    idle_ends: int | None  # Set once the warning is due.
    play: PlayInfo | None
    cover: int | None = None  # The seat that may lift the cover of a screen that is passed round.
    stood_in: StoodIn | None = None
    full_rights: bool = False  # This page has one of the host's own tokens.
    borrowed: bool = False  # Another player let this page into the host's seat.


class Outcome(_Part, frozen=True):
    """How a race at a unit ended."""

    loser: int
    cause: Defeat
    times: list[int | None]  # By seat.
    head_starts: list[int]


class PadRow(_Part, frozen=True):
    out: int
    left: dict[int, int | None]
    gained: dict[int, int]


class PadInfo(_Part, frozen=True):
    """By the players' numbers. A Flash unit's seats are its `players`, in order."""

    players: tuple[int, ...]
    names: dict[int, str]
    rows: list[PadRow]
    totals: dict[int, int]
    winners: list[int]
    strikes: int  # Counts removals of rounds, since each changes what a row's index means.
    looks: dict[int, Look]  # Of every number.
    wins: dict[int, int]  # Of earlier matches.
    sides: list[tuple[int, ...]]  # Who scores together: pairs, or each alone.
    helps: dict[int, HelpKind]
    paddles: list[int | None]  # Who is at each, on a unit that has them. None is anyone.


class UnitScene(_Part, frozen=True):
    settings: Settings
    pad: PadInfo
    playing: bool
    asleep: bool
    turn: int
    lit: int | None
    why: Why | None
    outcome: Outcome | None
    timers: Timers
    shot: int | None = None  # How many cards a launcher last said to take.


class _Update(_Part, frozen=True, tag=str.lower):
    pass


class Greeting(_Update, frozen=True):
    """Asks a newcomer for a name."""

    edition: EditionName
    host: str | None
    absent: tuple[Face, ...] = ()  # Whose seats can be claimed.
    closed: Farewell | Literal["nobody_home"] | None = None  # Why no name is asked for.
    taken: tuple[Look, ...] = ()  # The looks of the people who are seated.
    title: str | None = None  # Of a kept table.


class JoinPending(_Update, frozen=True):
    """Someone at the table is being asked to let this connection in."""

    request: JoinRequestInfo
    asked: str | None  # Their name.


class Welcome(_Update, frozen=True):
    token: str
    name: str | None = None  # Of the person whose seat this page has been given.
    look: Look | None = None


class Patch(_Part, frozen=True):
    """A new value for one part of the room. Without one, that field goes back to being left out."""

    path: tuple[str | int, ...]  # Such as ("seats", 3).
    value: object = UNSET


class State(_Update, frozen=True):
    now: int
    first_event: int
    events: Sequence[Event]  # Only those that this connection has not been sent.
    scene: Scene | None = None  # Left out if only the room has changed.
    room: Room | None = None  # In a connection's first state,
    patches: tuple[Patch, ...] = ()  # and in later ones what has changed in it.


class UnitState(_Update, frozen=True):
    now: int
    scene: UnitScene


class Cue(_Update, frozen=True):
    turn: int
    token: str


class SteppedIn(_Update, frozen=True):
    """A bot moved for a player whose idle time ran out."""

    seat: int


class Forgiven(_Update, frozen=True):
    """A player's clock ran out, and the press that they forgot was made for them."""

    seat: int
    button: Literal["done", "keep", "race"]


class Reacted(_Update, frozen=True):
    player: int
    emoji: Emoji


class RoundFile(_Update, frozen=True):
    """A finished round, for the page to save or to play back."""

    name: str
    text: str
    players: list[Face]


class PastMatches(_Update, frozen=True):
    before: int
    matches: list[PastMatch]  # Newest first.


class Refused(_Update, frozen=True):
    refusal: Refusal


class Stalled(_Update, frozen=True):
    """The store cannot be written. The socket closes once it can, and the page reconnects."""


class Goodbye(_Update, frozen=True):
    """The last update on a connection. The page does not reconnect by itself."""

    reason: Farewell
    undoable: bool = False  # This page may bring the deleted table back,
    erasable: bool = False  # or erase it.


Update = (
    Greeting
    | JoinPending
    | Welcome
    | State
    | UnitState
    | Cue
    | SteppedIn
    | Forgiven
    | Reacted
    | RoundFile
    | PastMatches
    | Refused
    | Stalled
    | Goodbye
)

encode: Final = Encoder(enc_hook=attrgetter("name")).encode  # Only a card needs the hook.
