"""What a page sends. The wire is private to our page and server."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from flashdown.bots.levels import Level
from flashdown.rules.options import MAX_PLAYERS
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.settings import Mode, Settings
from flashdown.table.protocol.updates import Emoji, HelpKind

WIRE_VERSION: Final = 2
LONGEST_HEAD_START: Final = 2000  # Milliseconds.
MOST_EXTRA_SECONDS: Final = 30

_Text = Annotated[str, Meta(max_length=200)]
_Day = Annotated[str, Meta(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])\Z")]
_Serial = Annotated[int, Meta(ge=0, le=1_000_000_000)]  # A match's number among all of a table's.
_Place = Annotated[int, Meta(ge=0, le=1000)]


class NewTable(Struct, frozen=True, forbid_unknown_fields=True):
    """Asks for a table. Its maker takes the first seat, unless there is no name."""

    settings: Settings
    name: _Text | None = None
    bots: Annotated[tuple[Level, ...], Meta(max_length=MAX_PLAYERS)] = ()
    start: bool = False  # Deal as soon as someone is looking.
    guided: bool = False  # The lesson of the settings' edition, which brings its own rules and bot.
    mode: Mode = "phones"
    company: Annotated[
        tuple[_Text, ...], Meta(max_length=MAX_PLAYERS)
    ] = ()  # Who else a screen is passed to.
    # Which of these people gave no name, counting the maker as 0. A page calls them what its language does.
    unnamed: Annotated[tuple[int, ...], Meta(max_length=MAX_PLAYERS)] = ()
    looks: Annotated[tuple[Look, ...], Meta(max_length=MAX_PLAYERS)] = ()  # In the same order.
    # Who are partners, in that order too, and then the bots. Without it, they pair up as they sit.
    pairs: Annotated[tuple[tuple[int, int], ...], Meta(max_length=MAX_PLAYERS)] = ()
    daily: _Text | None = None  # A date, YYYY-MM-DD. Its deal brings its own rules and bots.
    helps: Annotated[
        tuple[HelpKind | None, ...], Meta(max_length=MAX_PLAYERS)
    ] = ()  # In the order of `looks`.


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    version: int
    token: _Text | None = None
    screen: bool = False  # Shows the table, and takes no seat.
    returning: bool = False  # Someone who was removed asks to come back.
    today: _Day | None = None  # A table has no calendar, and a server may be in another time zone.
    link: _Text | None = None  # The secret of the host's link.
    deleted: Literal["undo", "erase"] | None = None  # What the host wants done, if the table is deleted.


class Join(_Message, frozen=True):
    name: _Text
    look: Look | None = None
    unnamed: bool = False  # The name is only their picture's, which each page words for itself.


class Restyle(_Message, frozen=True):
    """Changes the name or the look of someone at this screen. At a unit, `player` is their number."""

    player: int
    name: _Text | None = None
    look: Look | None = None


class Claim(_Message, frozen=True):
    """Asks for the seat of someone who has no connection, as that same person."""

    player: int


class LetIn(_Message, frozen=True):
    """Answers a join request."""

    request: int
    accept: bool


class Act(_Message, frozen=True):
    """A move in the notation, without the seat. `due` is whichever of `slap` and `press` is due."""

    action: _Text
    turn: int | None = None
    seat: _Place | None = None  # Only a unit says whose button it was.


class Timer(_Message, frozen=True):
    turn: int


class Hit(_Message, frozen=True):
    """A press in a race. One that came before the cue has no token."""

    turn: int
    token: _Text | None = None
    claimed: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    seat: _Place | None = None  # Only on one screen.


class Lift(_Message, frozen=True):
    """Lifts the cover of a screen that is passed round."""

    seat: int


class PlayPause(_Message, frozen=True):
    """The unit's button, which also wakes it."""


class Ready(_Message, frozen=True):
    pass


class Pause(_Message, frozen=True):
    pass


class Resume(_Message, frozen=True):
    pass


class Hidden(_Message, frozen=True):
    """The page is no longer in view."""


class Tap(_Message, frozen=True):
    """The player is there."""


class Leave(_Message, frozen=True):
    pass


class Gather(_Message, frozen=True):
    """This page is back after hours away, so a kept table may return to its lobby."""


class AskSeat(_Message, frozen=True):
    pass


class React(_Message, frozen=True):
    emoji: Emoji


class Download(_Message, frozen=True):
    """Asks for a finished round, as a file."""

    round: int | None = None  # From 1. Without it, the last.
    match: _Serial | None = None  # Without it, the present one.


class OlderMatches(_Message, frozen=True):
    """Asks for the next page of past matches."""

    before: _Serial


class HostMessage(_Message, frozen=True):
    """Only the host may send one of these."""


class Configure(HostMessage, frozen=True):
    settings: Settings


class AddBot(HostMessage, frozen=True):
    level: Level
    program: _Text | None = None  # The id of a user's bot that the server offers.


class SetBot(HostMessage, frozen=True):
    player: int
    level: Level
    program: _Text | None = None


class Remove(HostMessage, frozen=True):
    player: int


class Confirm(HostMessage, frozen=True):
    """Makes a guest a member."""

    player: int


class MakeHost(HostMessage, frozen=True):
    """The host hands the table over for good. Or an acting host names themselves, to be deputy."""

    player: int


class Lock(HostMessage, frozen=True):
    locked: bool


class Admit(HostMessage, frozen=True):
    """Gives a watcher the seat of a bot, or else a new one between rounds."""

    player: int
    bot: int | None = None


class DeclineSeat(HostMessage, frozen=True):
    player: int


class Slower(HostMessage, frozen=True):
    """Answers the offer of a slower clock."""

    accept: bool


class ChooseHelp(HostMessage, frozen=True):
    """Gives a person all the help of one kind, or takes all of theirs away."""

    player: int
    help: HelpKind | None


class Boost(HostMessage, frozen=True):
    """Gives a seat a head start in races and extra seconds on the clock."""

    player: int
    head_start: Annotated[int, Meta(ge=0, le=LONGEST_HEAD_START)]
    extra_seconds: Annotated[int, Meta(ge=0, le=MOST_EXTRA_SECONDS)]


class EvenUp(HostMessage, frozen=True):
    """Turns automatic head starts on or off. Off also declines the offer of them."""

    accept: bool


class Pair(HostMessage, frozen=True):
    """Makes two seats partners."""

    player: int
    partner: int


class ShufflePairs(HostMessage, frozen=True):
    pass


class Start(HostMessage, frozen=True):
    """Deals the first round, the next one, or a rematch."""


class PlayOn(HostMessage, frozen=True):
    pass


class Reset(HostMessage, frozen=True):
    pass


class ToLobby(HostMessage, frozen=True):
    pass


class Keep(HostMessage, frozen=True):
    """Keeps the table under a name, or renames it."""

    name: _Text


class NewSeason(HostMessage, frozen=True):
    pass


class UndoSeason(HostMessage, frozen=True):
    """Goes back to the season before, with the matches played since."""

    number: int | None = None  # Of the season that the page sees.


class EraseSeasons(HostMessage, frozen=True):
    """Erases the earlier seasons for good."""


class NewLink(HostMessage, frozen=True):
    """Revokes the host's link, and signs out the host's other browsers."""


class DeleteTable(HostMessage, frozen=True):
    pass


class Sit(HostMessage, frozen=True):
    """Joins a unit's game. A player there is a number, from 1."""

    number: int


class Stand(HostMessage, frozen=True):
    number: int


class Rename(HostMessage, frozen=True):
    number: int
    name: _Text


class TakePaddle(HostMessage, frozen=True):
    """Says who is at a paddle of the Showdown unit. Without a number it is anyone's."""

    seat: Annotated[int, Meta(ge=0, le=1)]
    number: int | None


class EnterRound(HostMessage, frozen=True):
    """Enters the next round on the score pad, or corrects an earlier one."""

    place: _Place
    out: int
    left: dict[int, int | None]  # The points in each other player's hand, if it was counted.


class RemoveRound(HostMessage, frozen=True):
    place: _Place
    rounds: int  # How many the page sees.


class Rematch(HostMessage, frozen=True):
    """Clears the score pad, and keeps its players."""


PadMessage = Sit | Stand | Rename | TakePaddle | EnterRound | RemoveRound | Rematch
Pairing = Pair | ShufflePairs
Helping = ChooseHelp | Boost | EvenUp
Arrangement = Pairing | Helping | Configure | AddBot | SetBot | Remove | Lock | Admit | DeclineSeat | Slower
RoleChange = Confirm | MakeHost | NewLink
MatchOrder = Start | PlayOn | Reset | ToLobby
SeasonOrder = Keep | NewSeason | UndoSeason | EraseSeasons | DeleteTable
RoundMessage = Act | Timer | Hit | Lift | Pause | Resume
Message = (
    Hello
    | Join
    | Restyle
    | Claim
    | LetIn
    | Ready
    | Hidden
    | Tap
    | Leave
    | Gather
    | AskSeat
    | React
    | Download
    | OlderMatches
    | RoleChange
    | RoundMessage
    | Arrangement
    | MatchOrder
    | SeasonOrder
    | PlayPause
    | PadMessage
)
