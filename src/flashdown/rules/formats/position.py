"""A position: how a round starts and what happens in it, written in the notation."""

from collections.abc import Mapping
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from flashdown.rules.cards import COLORS, Card, Color, cards, spell
from flashdown.rules.formats.user_values import (
    check_choice,
    check_thousands,
    plainly,
    tidy,
    tidy_keys,
    unknown,
)
from flashdown.rules.options import Rules, check_players, read_rules

BIGGEST_SHOT: Final = 8


class Position(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    hands: tuple[str, ...]
    draw: str = ""
    discard: str = ""
    color: Color | None = None
    turn: int = 0
    picks: tuple[int, ...] = ()
    shuffles: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()
    head_starts: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    moves: tuple[str, ...] = ()
    shots: tuple[Annotated[int, Meta(ge=0, le=BIGGEST_SHOT)], ...] = ()  # What a launcher's presses roll.


class RoundStart(Struct, frozen=True):
    """How a round starts, with cards in place of their names. A position adds what happens in it."""

    rules: Rules
    hands: list[list[Card]]
    draw: list[Card]  # Top card first.
    discard: list[Card]  # Top card last. With none, one is turned up.
    color: Color | None
    turn: int
    scores: tuple[int, ...]
    head_starts: tuple[int, ...]

    @classmethod
    def of(cls, position: Position) -> "RoundStart":
        hands = [cards(hand) for hand in position.hands]
        piles = cards(position.draw), cards(position.discard)
        return cls(
            position.rules,
            hands,
            *piles,
            position.color,
            position.turn,
            position.scores,
            position.head_starts,
        )

    def as_position(self) -> Position:
        hands, draw, discard = tuple(map(spell, self.hands)), spell(self.draw), spell(self.discard)
        return Position(
            self.rules,
            hands,
            draw,
            discard,
            self.color,
            self.turn,
            scores=self.scores,
            head_starts=self.head_starts,
        )


def read_position(typed: Mapping[str, object], other_keys: tuple[str, ...] = ()) -> Position:
    """A position from decoded JSON or TOML. Raises ValueError with the cause if it makes no sense."""
    fields = tidy_keys(typed)
    known = Position.__struct_fields__ + other_keys  # The others are left to the caller.
    for key in fields:
        if key not in known:
            raise ValueError(unknown("key", key, known))
    for key in ("turn", "picks", "scores", "head_starts", "shots"):
        check_thousands(fields.get(key), key)
    if not isinstance(rules := fields.get("rules"), Mapping):
        raise ValueError('a position needs rules, such as "rules": {"edition": "flash"}')
    fields["rules"] = read_rules(rules)
    if isinstance(color := fields.get("color"), str):
        fields["color"] = tidy(color)
    check_choice("color", fields, COLORS)
    try:
        position = msgspec.convert(fields, Position, strict=False)  # "10" and 10.0 both mean 10.
    except msgspec.ValidationError as error:
        raise ValueError(plainly(error)) from None
    check_seats(position)
    _check_cards(position)
    return position


def check_seat(key: str, seat: int, players: int) -> None:
    if not 0 <= seat < players:
        raise ValueError(f"{key}: there is no seat {seat}, only 0 to {players - 1}")


def check_seats(position: Position) -> None:
    players = len(position.hands)
    try:
        check_players(position.rules, players)
    except ValueError as error:
        raise ValueError(f"hands: {error}") from None
    for key, seats in (("turn", [position.turn]), ("picks", position.picks)):
        for seat in seats:
            check_seat(key, seat, players)
    for key, numbers in (("scores", position.scores), ("head_starts", position.head_starts)):
        if numbers and len(numbers) != players:
            raise ValueError(f"{key}: {players} seats need {players} numbers, not {len(numbers)}")
    if position.rules.partners and position.scores[: players // 2] != position.scores[players // 2 :]:
        raise ValueError("scores: partners sit opposite each other, and share one total")


def _check_cards(position: Position) -> None:
    piles = {
        "hands": " ".join(position.hands),
        "draw": position.draw,
        "discard": position.discard,
        "shuffles": " ".join(position.shuffles),
    }
    for key, pile in piles.items():
        try:
            cards(pile)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    for seat, hand in enumerate(position.hands):
        if not cards(hand):
            raise ValueError(f"hands: seat {seat} has no cards, so the round would be over already")
    discard = cards(position.discard)
    if discard and discard[-1].color is None and position.color is None:
        raise ValueError(f"a {discard[-1]} tops the discard pile, so the position needs a color")
