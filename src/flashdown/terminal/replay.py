"""A saved round, told move by move with all hands open."""

from collections.abc import Iterator
from random import Random
from typing import Final

from rich.text import Text

from flashdown.rules.cards import Card, cards, in_order
from flashdown.rules.chance import RandomChance, RecordedChance, ScriptError
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.formats.phrases import one_line
from flashdown.rules.formats.saved_match import open_round, what_was_played
from flashdown.rules.formats.saved_round import Result, SavedRound
from flashdown.rules.moves import Slap
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.scoring import Score
from flashdown.terminal.narrator import Narrator
from flashdown.terminal.words import (
    card_name,
    explain,
    house_rules,
    say,
    side_name,
    sides_of,
    who_wins,
)

_MARGIN: Final = 6  # The width of the column of move numbers.
_WARNING: Final = "bold yellow"


class ReplayNarrator:
    """Raises ValueError for a position that the referee could not play either."""

    def __init__(self, saved: SavedRound) -> None:
        self._position, self._guess = what_was_played(saved)
        self._stored = saved.result
        self._names = [
            one_line(name) or say("seat.number", number=seat).capitalize()
            for seat, name in enumerate(saved.names or [""] * len(saved.position.hands))
        ]
        self._narrator = Narrator(self._names)
        self._sides = sides_of(self._position.rules, len(self._names))
        self._luck = RecordedChance(RandomChance(Random(0)))  # Seeded, so a file always replays the same way.
        self._round = open_round(self._position, self._guess, self._luck)
        self._events_told = len(self._round.history) if self._guess else 0
        self._hands_shown = self._hands()

    def lines(self) -> Iterator[Text]:
        yield Text(say("replay.title", edition=say(f"edition.{self._position.rules.edition}")), "bold")
        if changed := [name for name, _ in house_rules(self._position.rules)]:
            yield Text(f"{say('house.label')}: {', '.join(changed)}")
        if self._position.rules.partners:
            pairs = ", ".join(side_name(side, self._names) for side in self._sides)
            yield Text(f"{say('option.partners')}: {pairs}")
        if self._guess:
            yield Text(say("replay.from_view"))
        for seat, hand in enumerate(self._hands_shown):
            yield self._narrator.tell_hand(seat, hand)
        yield Text()
        if self._guess:
            yield from _numbered("", iter([Text(say("pile.top", card=card_name(self._round.top)))]))
        yield from _numbered("", self._news())
        for number, move in enumerate(self._position.moves):
            try:
                yield from _numbered(str(number), self._make(move))
            except (IllegalMoveError, ScriptError) as error:
                if isinstance(error, ScriptError) and not self._stored:
                    raise ScriptError(f"move {number} ({move.strip()}): {error}") from None
                reason = explain(error.refusal) if isinstance(error, IllegalMoveError) else f"{error}."
                refusal = say("replay.refused", move=one_line(move), reason=reason)
                yield from _numbered(str(number), iter([Text(refusal, _WARNING)]))
                if self._stored:  # The moves after it were made in a game that today's rules cannot reach.
                    yield from self._stored_ending(self._stored)
                    return
        yield from self._ending()

    def _make(self, text: str) -> Iterator[Text]:
        move = parse_move(text)
        self._round.apply(move)
        if isinstance(move, Slap):  # That move has no event.
            yield Text(say("replay.slap", seat=self._names[move.seat]))
        yield from self._news()

    def _news(self) -> Iterator[Text]:
        """What has happened since the last call, and the hands that it changed."""
        if any(self._luck.take()):
            yield Text(say("replay.luck"), _WARNING)
        for event in self._round.history[self._events_told :]:
            yield from self._narrator.tell(event)
        self._events_told = len(self._round.history)
        for seat, hand in enumerate(self._hands()):
            if hand and hand != self._hands_shown[seat]:
                yield Text("  ") + self._narrator.tell_hand(seat, hand)
            self._hands_shown[seat] = hand

    def _hands(self) -> list[tuple[Card, ...]]:
        return [in_order(hand) for hand in self._round.hands]

    def _ending(self) -> Iterator[Text]:
        score, stored = self._round.score, self._stored
        if score:
            yield from self._score(score, self._hands())
        else:
            yield Text("\n" + say("replay.unfinished"))
            for seat, hand in enumerate(self._hands()):
                yield self._narrator.tell_hand(seat, hand)
        if stored and (score, self._hands()) != (stored.score, _hands_of(stored)):
            yield from self._stored_ending(stored)

    def _stored_ending(self, stored: Result) -> Iterator[Text]:
        yield Text("\n" + say("replay.stored"), _WARNING)
        yield Text(say("event.out", seat=self._names[stored.out]), "bold")
        yield from self._score(stored.score, _hands_of(stored))

    def _score(self, score: Score, hands: list[tuple[Card, ...]]) -> Iterator[Text]:
        yield Text("\n" + say("demo.left"))
        yield from self._narrator.tell_score(score, hands, self._position.rules)
        totals = ", ".join(f"{side_name(side, self._names)} {score.totals[side[0]]}" for side in self._sides)
        yield Text(say("replay.totals", totals=totals))
        if score.winners:
            yield Text(who_wins(self._position.rules, score.winners, self._names), "bold")


def _hands_of(result: Result) -> list[tuple[Card, ...]]:
    return [in_order(cards(hand)) for hand in result.hands]


def _numbered(number: str, lines: Iterator[Text]) -> Iterator[Text]:
    for line in lines:
        yield Text.assemble((f"{number}  ".rjust(_MARGIN), "dim"), line)
        number = ""
