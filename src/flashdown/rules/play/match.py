"""A match for programs. It has no clock, so it asks one seat at a time."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import index
from random import Random
from typing import Any, Final, Self, SupportsIndex

from msgspec.structs import asdict, replace

from flashdown.rules.cards import spell
from flashdown.rules.chance import QuickChance, RecordedChance, seeded
from flashdown.rules.compiling import mypyc_attr, reduced, twin_of
from flashdown.rules.editions import EditionName
from flashdown.rules.events import Event
from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.formats.position import Position, RoundStart, check_seat
from flashdown.rules.formats.saved_match import Guess, SavedMatch, Source, read_saved_match, write_saved_match
from flashdown.rules.formats.saved_round import LONGEST_NAME, Result, SavedRound, write_saved_round
from flashdown.rules.moves import CallUno, Catch, Decline, Move, Play, Race, SeatMove, Slap, Timeout
from flashdown.rules.options import Rules, check_players, read_rules
from flashdown.rules.phases import Answering, Drawn, Owing, Pressing, Racing, Run, Turn
from flashdown.rules.play.choices import MOVE_KINDS, read_choice
from flashdown.rules.play.dealing import deal_cards, next_dealer, scripted, start_round
from flashdown.rules.play.reasons import explain
from flashdown.rules.play.reflexes import Reflexes
from flashdown.rules.play.round import Round
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import Score
from flashdown.rules.search.deduction import deduce
from flashdown.rules.search.history_queries import without_later_events
from flashdown.rules.view import View

_USUAL_REFLEXES: Final = Reflexes()
_CHOOSING: Final = frozenset({Turn, Drawn, Run, Answering})
_MOST_GUESSES: Final = 1000


@lru_cache(maxsize=64)
def _checked(rules: Rules | EditionName) -> Rules:
    return read_rules({"edition": rules} if isinstance(rules, str) else asdict(rules))


def _position(start: RoundStart, chance: RecordedChance, moves: Sequence[Move]) -> Position:
    return replace(
        start.as_position(),
        picks=tuple(chance.picks),
        shuffles=tuple(chance.shuffles),
        shots=tuple(chance.rolls),
        moves=tuple(map(spell_move, moves)),
    )


@mypyc_attr(allow_interpreted_subclasses=True)
class Match:
    """Rounds are dealt one after another until someone has won.

    Presses, calls and catches are made for every seat but those in `manual`. Races, and any clocks
    that run out, are settled from `reflexes`: one for all, or one for each seat.

    A manual seat finds `Press`, `Slap` and `CallUno` among its moves, and can forget them. It also makes
    the presses that it owes in Attack. Moves out of turn are offered in seat order, from whoever moved
    last. Any seat can be offered a jump-in, and a manual one a late call or a catch. Meanwhile
    `view.turn` still names the seat whose turn it is.

    With `partners` it takes 4, 6, 8 or 10 players. Partners have the same total, and both win.
    Any integer is a seed, NumPy's too.
    """

    asking: int
    """The seat whose move it is. It may be out of turn, and can then decline."""
    legal_moves: tuple[SeatMove, ...]
    """What that seat may do. There are none once the match is over."""
    over: bool

    def __init__(
        self,
        rules: Rules | EditionName,
        players: SupportsIndex = 2,
        seed: SupportsIndex | None = None,
        *,
        manual: Collection[SupportsIndex] | bool = (),
        reflexes: Reflexes | Sequence[Reflexes] = _USUAL_REFLEXES,
        dealer: SupportsIndex | None = None,
    ) -> None:
        count = index(players)  # Compiled code would refuse NumPy's integers.
        by_hand = range(count if manual else 0) if isinstance(manual, bool) else [*map(index, manual)]
        self._set_up(_checked(rules), count, seeded(seed), by_hand, reflexes)
        first = next_dealer(self.rules, count, None, self._source) if dealer is None else index(dealer)
        check_seat("dealer", first, count)
        self._deal(first, (0,) * count)
        self._move_on(first)

    def _set_up(
        self,
        rules: Rules,
        players: int,
        random: Random,
        manual: Collection[int],
        reflexes: Reflexes | Sequence[Reflexes],
    ) -> None:
        check_players(rules, players)
        self._reflexes = (reflexes,) * players if isinstance(reflexes, Reflexes) else tuple(reflexes)
        if len(self._reflexes) != players:
            raise ValueError(f"reflexes: {players} seats need {players}, not {len(self._reflexes)}")
        for seat in manual:
            check_seat("manual", seat, players)
        self.rules, self.players, self.over = rules, players, False
        self.results: list[Score] = []
        self.finished_history: Sequence[Event] = ()  # Of the last round that has ended.
        self._finished: tuple[Round, RoundStart, RecordedChance, list[Move]] | None = None
        self._random, self._source, self._manual = random, QuickChance(random), frozenset(manual)
        self._may_time_out = any([each.timeouts for each in self._reflexes])  # noqa: C419
        self._may_be_interrupted = bool(manual) or rules.jump_in or self._may_time_out

    @property
    def scores(self) -> tuple[int, ...]:
        return self.results[-1].totals if self.results else self._round.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.results[-1].winners if self.results else ()

    @property
    def history(self) -> Sequence[Event]:
        """The latest round's events, with every hidden card. A player's are in their view."""
        return self._round.history

    def view(self, seat: SupportsIndex | None) -> View:
        """All that the seat may know. None is a watcher."""
        number = None if seat is None else index(seat)
        if number == self.asking:
            return self._round.view(number, self.legal_moves)
        if number is not None:
            check_seat("view", number, self.players)
        return self._round.view(number, ())

    def apply(self, move: SeatMove | str) -> None:
        """Makes one of `legal_moves`, or raises IllegalMoveError and changes nothing."""
        try:
            offered = type(move) in MOVE_KINDS and move in self.legal_moves
        except Exception:  # A field that cannot be compared, such as an array.
            offered = False
        legal: Any = move if offered else self._read(move)
        round_ = self._round
        if type(legal) is Decline:
            self._offers.pop(0)
            self._move_on(None)
            return
        round_.make(legal)
        self._moves.append(legal)
        if not self._may_be_interrupted:  # Most moves end here.
            if round_.open_seat == legal.seat and not round_.score:
                self._moves.append(call := CallUno(legal.seat))
                round_.make(call)
            phase = round_.phase
            if type(phase) in _CHOOSING and round_.open_seat is None and (seat := phase.seat) is not None:
                self.asking, self.legal_moves = seat, round_.turn_moves()
                return
        self._move_on(legal.seat)

    def _read(self, given: object) -> SeatMove:
        try:
            return read_choice(given, self.legal_moves, self.view(self.asking))
        except IllegalMoveError as error:
            # Only the round knows the exact refusal. Where a move's fields make no sense, it has none.
            with suppress(Exception):
                error.refusal = self._reason(parse_move(given) if isinstance(given, str) else given)
            raise

    def _reason(self, move: object) -> Refusal:
        if self.over or not isinstance(move, SeatMove):
            return Refusal("round_over" if self.over else "unreadable")
        if move.seat != self.asking or move in self._round.legal_moves(move.seat):
            return Refusal("not_asked", seat=self.asking)
        return explain(self._round, move)

    # What happens between two questions

    def _deal(self, dealer: int, scores: Sequence[int]) -> None:
        self._dealer = dealer
        self._start(deal_cards(self.rules, scores, dealer, self._source), RecordedChance(self._source))

    def _start(self, start: RoundStart, chance: RecordedChance) -> None:
        self._started, self._chance = start, chance
        self._guess: Guess | None = None  # Set if the round was resumed from a view.
        self._round = start_round(start, chance)
        self._moves: list[Move] = []
        self._offers: list[int] = []  # The seats that have yet to be offered a move out of turn.
        self._clock_tried = (0, 0)

    def _move_on(self, mover: int | None) -> None:
        """Plays on until a seat must choose. `mover` made the last move, or is None after a decline."""
        while not self.over:
            round_ = self._round
            if round_.score:
                self._finish_round(round_.score)
                mover = self._dealer
                continue
            if mover is not None and (self._may_be_interrupted or round_.open_seat is not None):
                self._offers = self._may_interject(mover)
            move = self._offer(self._offers[0]) if self._offers else self._automatic_move()
            if move is None:
                return
            self._offers = []
            round_.make(move)
            self._moves.append(move)
            mover = self._dealer if isinstance(move, (Race, Timeout)) else move.seat

    def _may_interject(self, first: int) -> list[int]:
        return [
            seat for seat in (*range(first, self.players), *range(first)) if self._round.interjections(seat)
        ]

    def _offer(self, seat: int) -> Move | None:
        moves = self._round.interjections(seat)
        if seat not in self._manual and isinstance(moves[-1], (CallUno, Catch)):
            return moves[-1]
        self.asking, self.legal_moves = seat, (*moves, Decline(seat))
        return None

    def _automatic_move(self) -> Move | None:
        round_ = self._round
        phase = round_.phase
        if isinstance(phase, Racing):
            times = {seat: self._reflexes[seat].time(phase.kind, self._random) for seat in phase.racers}
            last = round_.judge(times).last
            return Race(tuple(times.items()), self._random.choice(last) if last[1:] else None)
        assert phase.seat is not None
        if self._may_time_out and self._times_out(phase.seat):
            return Timeout()
        moves = round_.turn_moves()
        if phase.seat in self._manual:
            moves += round_.early_call()
        elif isinstance(phase, (Pressing, Owing)):
            return moves[0]
        self.asking, self.legal_moves = phase.seat, moves
        return None

    def _times_out(self, seat: int) -> bool:
        """Whether the seat's clock runs out. That is decided once, when the clock starts."""
        round_ = self._round
        before, self._clock_tried = self._clock_tried, (round_.turn_number, round_.fresh_clocks)
        fresh = round_.clocked and before != self._clock_tried
        return fresh and self._random.random() < self._reflexes[seat].timeouts

    def _finish_round(self, score: Score) -> None:
        self.results.append(score)
        self.finished_history = self._round.history
        self._finished = None if self._guess else (self._round, self._started, self._chance, self._moves)
        if score.winners:
            self.over, self.legal_moves, self.asking, self._offers = True, (), score.out, []
        else:
            self._deal((self._dealer + 1) % self.players, score.totals)

    # Searching

    @classmethod
    def from_view(cls, view: View, seed: SupportsIndex | None = None) -> Self:
        """A match that gives the seat this view, with the hidden cards dealt at random.

        It takes any view, however old, and raises ValueError if its cards cannot come from one deck.
        The guess agrees with what the rules let the seat know, and assumes nothing about how people play:

        - Cards that the seat gave away, or was shown in a challenge, are followed through swaps and
          reshuffles.
        - A drawn card fits only if it was offered. The end of a run shows whether its number is still held.
        - A challenge, or a Wild Draw Four where bluffing is off, tells whether a hand had a colour.
        - A draw tells that nothing fitted only without `draw_by_choice`.

        When a hand plays a card that two clues could explain, both are loosened, so the true cards are
        never ruled out. The possible deals are not exactly equally likely.

        The match has the view's history, usual reflexes and no earlier `results`. The view's seat is
        manual if its moves show that, and no other is.
        """
        if not isinstance(view, View):
            raise TypeError(f"from_view takes a View, such as match.view(seat), not {type(view).__name__}")
        random, deduction = seeded(seed), deduce(view)
        view = without_later_events(view)
        by_hand = view.phase in ("pressing", "owing") and view.legal and type(view.legal[-1]) is not Decline
        manual = by_hand or any(isinstance(move, (CallUno, Catch, Slap)) for move in view.legal)
        match = cls.__new__(cls)
        match._set_up(
            view.rules, len(view.counts), random, [view.legal[0].seat] if manual else [], _USUAL_REFLEXES
        )
        match._dealer = random.randrange(match.players)
        for _ in range(_MOST_GUESSES):  # More than one only if someone else must be able to jump in.
            if match._resume(Guess(view, deduction.layout(random)), RecordedChance(match._source)):
                return match
        raise ValueError("nobody is being asked in this view, so it is not one of a match")

    def _resume(self, guess: Guess, chance: RecordedChance) -> bool:
        """Resumes a round from a view and guessed cards. Returns whether there is a seat to ask."""
        view, layout = guess.view, guess.layout
        self._start(guess.start(self.rules), chance)
        self._guess, round_ = guess, self._round
        round_.resume(view, layout)
        self._clock_tried = (round_.turn_number, round_.fresh_clocks)
        if round_.score:
            if not round_.score.winners:  # A match deals the next round at once.
                return False
            self._finish_round(round_.score)
        elif view.legal:
            self.asking, self.legal_moves = view.legal[0].seat, view.legal
            if type(view.legal[-1]) is Decline:
                self._offers = self._may_interject(self.asking)
        elif view.turn is not None and view.turn != view.seat:
            self.asking, self.legal_moves = view.turn, round_.turn_moves()
        elif others := [seat for seat in self._may_interject(0) if seat != view.seat]:
            self._offers, self.asking = others, others[0]
            self.legal_moves = (*round_.interjections(self.asking), Decline(self.asking))
        else:
            return False
        self._may_be_interrupted |= bool(self._offers)
        return True

    def copy(self, seed: SupportsIndex | None = None) -> Self:
        """An independent copy. Without a seed, its future shuffles, picks and races are the same too."""
        twin = twin_of(self)
        twin._random = twin_of(self._random) if seed is None else seeded(seed)
        twin._source = QuickChance(twin._random)
        twin._chance = self._chance.copy(twin._source, with_script=seed is None)
        twin._round = self._round.copy(twin._chance)
        twin.results, twin._moves, twin._offers = self.results[:], self._moves[:], self._offers[:]
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return reduced(self)

    # Saving and loading

    def save(self, names: Sequence[str] = ()) -> str:
        """JSON for `load`. `flashdown replay` tells its last round."""
        position = _position(self._started, self._chance, self._moves)
        earlier = self.results[:-1] if self.over else self.results
        state = SavedMatch(earlier, self._dealer, sorted(self._manual), self._reflexes, self._offers)
        return write_saved_match(position, self._shown(names), state, self._random, self._guess)

    def save_finished(self, names: Sequence[str] = ()) -> str:
        """The last round that ended, with its result, as a file for "Watch again" and `flashdown replay`."""
        if self._finished is None:
            raise ValueError("no round has been played from its deal to its end")
        round_, start, chance, moves = self._finished
        hands = tuple([spell(round_.view(seat, ()).hand) for seat in range(self.players)])
        result = Result(**asdict(self.results[-1]), hands=hands)
        return write_saved_round(SavedRound(_position(start, chance, moves), self._shown(names), result))

    def _shown(self, names: Sequence[str]) -> tuple[str, ...]:
        if len(names) not in (0, self.players):
            raise ValueError(f"names: {self.players} seats need {self.players}, not {len(names)}")
        return tuple([name[-LONGEST_NAME:] for name in names])

    @classmethod
    def load(cls, text: Source, seed: SupportsIndex | None = None) -> Self:
        """From `save`, a downloaded round or any position. Raises ValueError with the cause."""
        try:
            return cls._load(text, seed)
        except ValueError as error:
            if isinstance(text, (str, bytes, Mapping)):
                raise
            raise ValueError(f"{text}: {error}") from None  # It is a path, so the error names the file.

    @classmethod
    def _load(cls, text: Source, seed: SupportsIndex | None) -> Self:
        position, state, random, guess = read_saved_match(text)
        match = cls.__new__(cls)
        players = len(position.hands)
        random = random if seed is None else seeded(seed)
        match._set_up(position.rules, players, random, state.manual, state.reflexes or _USUAL_REFLEXES)
        match.results, match._dealer = state.results, state.dealer
        chance = RecordedChance(scripted(position, then=match._source))
        if guess is None:
            match._start(RoundStart.of(position), chance)
        elif not match._resume(guess, chance):
            raise ValueError("match.guess is damaged: nobody is being asked in its view")
        elif not position.moves and match._offers == state.offers:
            return match
        for number, spelled in enumerate(position.moves):
            try:
                match._moves.append(parse_move(spelled))
                match._round.apply(match._moves[-1])
            except IllegalMoveError as error:
                raise ValueError(f"move {number} ({spelled}) is refused: {error.refusal.code}") from None
        if seed is not None:
            chance.source = match._source
        if state.offers is None:
            plays = [move.seat for move in match._moves if isinstance(move, Play)]
            match._move_on(plays[-1] if plays else 0)
        else:
            match._offers = [seat for seat in state.offers if match._round.interjections(seat)]
            match._clock_tried = (match._round.turn_number, match._round.fresh_clocks)
            match._move_on(None)
        return match
