"""What a view proves about the hidden cards. It goes by the rules, and never by how people tend to play."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random
from typing import Final, assert_never

from flashdown.rules import events
from flashdown.rules.cards import FACES, Card, Color
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.events import Event
from flashdown.rules.options import deck_of
from flashdown.rules.play.play_options import matching, starts_run
from flashdown.rules.search.hidden_cards import ContradictionError, Deck, Slot, fill, single_out
from flashdown.rules.search.history_queries import Layout, last_play, without_catches, without_later_events
from flashdown.rules.view import View

_BETWEEN_MOVES: Final = (events.Called, events.Reshuffled)


class Deduction:
    def __init__(self, view: View) -> None:
        """Raises ValueError if the view cannot be of a round with these rules' deck."""
        self._view, self._deck = view, Deck(deck_of(view.rules))
        try:
            try:
                self._follow_round()
                self._see_present()
                self.layout(Random(0))
            except ContradictionError:  # A set position can begin in a way that no deal does.
                self._forget_round()
                self._see_present()
                self.layout(Random(0))
        except ContradictionError:
            raise ValueError(f"the view's cards are not those of one {view.rules.edition} deck") from None

    def layout(self, random: Random) -> Layout:
        places, cards = fill(self._slots, len(self._deck.cards), random), self._deck.cards
        piles = (self._draw, self._discard, self._stake, self._drawn, self._rest, *self._hands)
        draw, discard, stake, drawn, rest, *hands = [[cards[places[slot]] for slot in pile] for pile in piles]
        return Layout(hands, draw, discard, stake, drawn, rest)

    # The round so far

    def _lay_out(self, counts: Sequence[int], draw: int) -> None:
        """Starts with every card unknown. Those in no hand and not in the draw pile are discards."""
        self._slots = [Slot(self._deck.all) for _ in self._deck.cards]
        if min(*counts, draw, len(self._slots) - 1 - sum(counts) - draw) < 0:
            raise ContradictionError
        unplaced = iter(self._slots)
        self._hands = [[next(unplaced) for _ in range(count)] for count in counts]
        self._draw = deque([next(unplaced) for _ in range(draw)])
        self._discard = list(unplaced)
        self._stake: list[Slot] = []
        self._drawn: list[Slot] = []
        self._rest: list[Slot] = []

    def _follow_round(self) -> None:
        view = self._view
        self._lay_out(*_counts_at_start(view, len(self._deck.cards)))
        self._hands_before = iter(view.hands_before)
        self._color: Color | None = None
        self._color_before: Color | None = None
        for place, event in enumerate(view.history):
            self._note(event, place)
        self._stake = self._take(len(self._draw) - view.draw_count)
        if tuple(map(len, self._hands)) != view.counts:
            raise ContradictionError

    def _forget_round(self) -> None:
        """Starts again from the present counts, and knows only the discard pile."""
        view = self._view
        self._lay_out(view.counts, view.draw_count)
        self._see_discards(view.discards)
        self._stake = [
            self._discard.pop(0) for _ in range(min(_staked(view, len(self._slots)), len(self._discard) - 1))
        ]
        self._rest = self._hands[last_play(view).seat][:]

    def _see_present(self) -> None:
        view, hand = self._view, self._hands[self._view.turn or 0]
        self._show_own(view.hand, view.partner_hand)
        if view.phase == "drawn":
            took = next(event for event in reversed(view.history) if isinstance(event, events.Took))
            fitting = (
                self._deck.copies[took.cards[-1]] if took.cards else self._playable(view.color, view.top)
            )
            self._drawn = [single_out(hand if took.cards else self._drawn or hand, fitting)]
        elif view.phase == "run":
            single_out(hand, self._of_symbol(view.top))

    def _note(self, event: Event, place: int) -> None:
        hands = self._hands
        match event:
            case events.Turned(card):
                self._see_discards((*self._view.first_discards, card))
                self._color = card.color
            case events.Played(seat, card, color):
                self._discard += self._give_up(seat, [card], among=self._drawn or hands[seat])
                self._color_before, self._color = self._color, color or card.color
                if starts_run(self._view.rules, card) and not self._drawn and self._ran_out(seat, place):
                    self._rule_out(hands[seat], self._of_symbol(card))
                self._rest, self._drawn = hands[seat][:], []
                if card.symbol == WILD_DRAW_FOUR and not self._view.rules.bluffing:
                    self._rule_out(self._rest, self._of_color(self._color_before))
            case events.Shed(seat, shed):
                self._discard[-1:-1] = self._give_up(seat, shed, among=hands[seat])
                self._rule_out(hands[seat], self._of_color(self._color))
            case events.Took(seat, count, cause, cards):
                taken, self._drawn = self._take(count), []
                if cause in events.BY_CHOICE and self._color:
                    self._note_choice(event, taken, place)
                for slot, card in zip(taken, cards or (), strict=False):
                    self._identify([slot], [card])
                hands[seat] += taken
            case events.Named(_, color):
                self._color = color
            case events.Challenged(_, _, bluff, shown):
                self._identify(self._rest, shown or ())
                if bluff and self._color_before:
                    single_out(self._rest, self._of_color(self._color_before))
                else:
                    self._rule_out(self._rest, self._of_color(self._color_before))
            case events.Reshuffled(count):
                if count >= len(self._discard):
                    raise ContradictionError
                self._draw += self._mix(self._discard[-1 - count : -1])
                self._discard = self._discard[-1:]
            case events.HandsMoved():
                self._show_own(*next(self._hands_before, ((), ())))
                hands[:] = event.rearrange(hands, self._mix)
            case events.Kept(seat):
                if self._view.rules.force_play:  # Only a bluff need not be played.
                    single_out(self._drawn or hands[seat], self._of_symbol(FACES[WILD_DRAW_FOUR]))
                    single_out(hands[seat], self._of_color(self._color))
                self._drawn = []
            case events.Stopped(seat):
                single_out(hands[seat], self._of_symbol(self._deck.card_in(self._discard[-1])))
            case events.Picked() | events.Jumped():
                self._drawn = []
            case events.Skipped() | events.Reversed() | events.Out() | events.Called() | events.Caught():
                pass
            case events.Stacked() | events.Raced() | events.Unslapped():
                pass  # Any cards that they cost come as `Took`.
            case _:
                assert_never(event)

    def _note_choice(self, took: events.Took, taken: list[Slot], place: int) -> None:
        """A draw in place of a play. What follows it shows whether the card fitted."""
        view, rules = self._view, self._view.rules
        playable = self._playable(self._color, self._deck.card_in(self._discard[-1]))
        # These two kinds can be unplayable though they match.
        surely = playable & self._deck.where(
            lambda card: card.kind.may_be_last and (rules.bluffing or card.symbol != WILD_DRAW_FOUR)
        )
        if not rules.draw_by_choice:
            self._rule_out(self._hands[took.seat], surely)
        if took.cause != "choice" or not taken:
            return
        self._rule_out(taken[:-1], surely)
        later = (
            each for each in islice(view.history, place + 1, None) if not isinstance(each, _BETWEEN_MOVES)
        )
        following = next(later, None)
        if isinstance(following, events.Took) and following.cause == "timeout":
            return
        own_move = isinstance(following, (events.Kept, events.Played)) and following.seat == took.seat
        fitted = own_move if following else view.phase == "drawn"
        if fitted:
            self._drawn = [single_out(taken[-1:], playable)]
        elif rules.play_drawn:
            self._rule_out(taken[-1:], surely)

    def _ran_out(self, seat: int, place: int) -> bool:
        """Whether the card played at `place` in the history was surely the seat's last of its number."""
        later = islice(self._view.history, place + 1, None)
        following = next(without_catches(later), None)
        if following is None:
            return self._view.phase != "run"
        if isinstance(following, events.Took) and following.cause == "timeout":
            return False
        return not (isinstance(following, (events.Played, events.Stopped)) and following.seat == seat)

    # Steps

    def _of_symbol(self, like: Card) -> int:
        return self._deck.where(lambda card: card.symbol == like.symbol)

    def _playable(self, color: Color | None, top: Card) -> int:
        return self._deck.where(matching(color, top.symbol).__contains__)

    def _of_color(self, color: Color | None) -> int:
        return self._deck.where(lambda card: card.color == color) if color else 0

    def _take(self, count: int) -> list[Slot]:
        if not 0 <= count <= len(self._draw):
            raise ContradictionError
        return [self._draw.popleft() for _ in range(count)]

    def _give_up(self, seat: int, cards: Iterable[Card], among: list[Slot]) -> list[Slot]:
        slots = self._identify(among, cards)
        self._hands[seat] = [slot for slot in self._hands[seat] if slot not in slots]
        return slots

    def _see_discards(self, cards: Sequence[Card]) -> None:
        for place, card in enumerate(reversed(cards), 1):
            self._identify(self._discard[-place:][:1], [card])

    def _show_own(self, hand: Sequence[Card], partner_hand: Sequence[Card]) -> None:
        for seat, cards in ((self._view.seat, hand), (self._view.partner, partner_hand)):
            if seat is not None:
                self._identify(self._hands[seat], cards)

    def _identify(self, among: list[Slot], cards: Iterable[Card]) -> list[Slot]:
        """These cards are in those slots, and so in no other."""
        found: list[Slot] = []
        for card in cards:
            slot = single_out([each for each in among if each not in found], self._deck.copies.get(card, 0))
            twins, copy = slot.may_be, slot.may_be & -slot.may_be
            for other in self._slots:
                if other.may_be & copy:  # It may have been a twin, and then this copy is still to be found.
                    other.may_be = (other.may_be | twins) ^ copy
            slot.may_be = copy
            found.append(slot)
        return found

    @staticmethod
    def _rule_out(slots: Iterable[Slot], cards: int) -> None:
        for slot in slots:
            slot.may_be &= ~cards

    @staticmethod
    def _mix(slots: list[Slot]) -> list[Slot]:
        may_be = 0
        for slot in slots:
            may_be |= slot.may_be
        for slot in slots:
            slot.may_be = may_be
        return slots


def _staked(view: View, deck: int) -> int:
    """No event tells what a Wild Showdown has staked, but those cards are missing from the piles."""
    if view.phase != "racing" or not view.direction:
        return 0
    missing = deck - sum(view.counts) - view.draw_count - len(view.discards)
    last = view.rules.last_card_duel and not view.counts[last_play(view).seat]
    return max(min(missing, 1 if last else view.top.stake or view.rules.max_stake), 0)


def _counts_at_start(view: View, deck: int) -> tuple[list[int], int]:
    """How many cards each hand and the draw pile had, worked out backwards."""
    counts, draw = list(view.counts), view.draw_count + _staked(view, deck)
    seats, redealt = range(len(counts)), False
    for event in reversed(view.history):
        if isinstance(event, events.Discarded):
            counts[event.seat] += len(event.discards())
        elif isinstance(event, events.Took):
            counts[event.seat] -= event.count
            draw += event.count
        elif isinstance(event, events.Reshuffled):
            draw -= event.count
        elif isinstance(event, events.HandsMoved):
            came_from = event.rearrange([[seat] for seat in seats], list)
            counts = [counts[came_from.index([seat])] for seat in seats]
            redealt |= isinstance(event, events.Redealt)
    # After a redeal only the total is known, so assume that the hands began equal.
    return [sum(counts) // len(counts)] * len(counts) if redealt else counts, draw


_latest: list[tuple[View, Deduction]] = []


def deduce(view: View) -> Deduction:
    """Caches the latest answer, since a search asks about the same view many times."""
    for known, deduction in _latest:
        if known is view:
            return deduction
    if view.discards[-1:] != (view.top,):
        raise ValueError("the view's history does not lead to its top card")
    deduction = Deduction(without_later_events(view))
    _latest[:] = [(view, deduction)]
    return deduction
