"""What stands between a game and an agent: views go in as arrays, and actions come out as moves."""

from operator import index
from typing import Final, SupportsIndex

from flashdown.lab.encoding import Observation, Observer, actions_by_seat
from flashdown.rules.compiling import mypyc_attr, reduced
from flashdown.rules.editions import PLAINEST_EDITION, EditionName, edition_named
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import SCORING, Rules
from flashdown.rules.play.match import Match
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.view import View

_MAY_DIFFER: Final = (*SCORING, "turn_seconds")  # An agent trained on single rounds can sit at any table.


@mypyc_attr(allow_interpreted_subclasses=True)
class Encoder:
    """The environments' observations and action numbers, for any seat of any match with these rules.

    There is an action for each card with each of its colours, victims and stakes, so their number depends
    on the rules and the players. `observe` takes views of any seat, round or match, in any order. A view's
    history grows, so use `copy.deepcopy` on one that is kept for later.

    In an observation:

    - Colours are in the order red, yellow, green, blue.
    - Phases are in the order turn, drawn, answering, naming, pressing, racing, over. Attack adds owing,
      and `multiples` adds run after that.
    - `partner_hand` is there only with `partners`.
    - `drew_on` is 1 if the seat drew on that colour, and has since neither played it nor taken a penalty.
    """

    def __init__(self, rules: Rules | EditionName = PLAINEST_EDITION, players: SupportsIndex = 2) -> None:
        match = Match(rules, players)  # Which checks both.
        self._rules = self._accepted = match.rules
        self._players = count = match.players
        self._moves = actions_by_seat(self._rules, count)
        self._actions = {move: action for moves in self._moves for action, move in enumerate(moves)}
        self._observers = [Observer(self._rules, count, seat) for seat in range(count)]
        self.layout = dict(self._observers[0].layout)
        self.observation_size, self.action_count = self._observers[0].size, len(self._moves[0])

    def __reduce__(self) -> tuple[object, ...]:
        return reduced(self)

    def observe(self, view: View) -> Observation:
        """Raises ValueError if the view is of other rules, or of another number of players."""
        if type(view) is not View or view.rules is not self._accepted or len(view.counts) != self._players:
            self._accept(view)
        if view.seat is None:
            raise ValueError("a watcher's view has no observation: give that of a seat")
        return self._observers[view.seat].encode(view)

    def _accept(self, view: object) -> None:
        if not isinstance(view, View):
            raise TypeError(f"observe takes a View, such as match.view(seat), not {type(view).__name__}")
        ours, theirs = self._rules, view.rules
        options = edition_named(ours.edition).options if ours.edition == theirs.edition else ("edition",)
        compared = {"players": (self._players, len(view.counts))} | {
            key: (getattr(ours, key), getattr(theirs, key)) for key in options if key not in _MAY_DIFFER
        }
        if keys := [key for key, (wanted, found) in compared.items() if wanted != found]:
            wanted, found = (", ".join(f"{key}={compared[key][side]!r}" for key in keys) for side in (0, 1))
            raise ValueError(f"this agent is for {wanted}, but the game has {found}")
        self._accepted = theirs

    def move_of(self, action: SupportsIndex, seat: int | None) -> SeatMove:
        """The move that a number stands for, when that seat makes it."""
        number = index(action)
        if seat is None or not 0 <= seat < self._players:
            raise ValueError(f"there is no seat {seat}, only 0 to {self._players - 1}")
        if not 0 <= number < self.action_count:
            raise ValueError(f"there is no action {number}, only 0 to {self.action_count - 1}")
        return self._moves[seat][number]

    def action_of(self, move: SeatMove | str) -> int:
        """The number of any seat's move, given as an object or in the notation."""
        wanted = "action_of takes a move, such as Draw(0) or '0 draw'"
        try:
            read = parse_move(move) if isinstance(move, str) else move
        except IllegalMoveError as error:
            raise ValueError(f"{wanted}, not {move!r} ({error.refusal.code.replace('_', ' ')})") from None
        if not isinstance(read, SeatMove):
            raise (ValueError if isinstance(move, str) else TypeError)(f"{wanted}, not {move!r}")
        if (action := self._actions.get(read)) is None:
            raise ValueError(
                f"{move!r} has no action: it is never legal for {self._players} players with these rules"
                f" of {self._rules.edition}. A play needs a card of the deck, and just its choices"
            )
        return action
