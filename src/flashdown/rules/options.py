"""The options of the rules. Their types are the one description that forms and readers work from."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from flashdown.rules.cards import MAX_STAKE, Card, cards_of, in_order
from flashdown.rules.editions import EDITIONS, EditionName, edition_named
from flashdown.rules.formats.user_values import describe_fields, read_value, tidy_key, tidy_keys, unknown

Scoring = Literal["winner", "lowest"]

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 10
FEWEST_IN_PAIRS: Final = 4
SHORTEST_CLOCK: Final = 3
LONGEST_CLOCK: Final = 60


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    edition: EditionName
    target: Annotated[int, Meta(ge=0)] = 500
    scoring: Scoring = "winner"
    turn_seconds: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK, extra={"least_above_zero": SHORTEST_CLOCK})] = 6
    targeted: bool = False
    draw_by_choice: bool = True
    play_drawn: bool = True
    max_stake: Annotated[int, Meta(ge=1, le=MAX_STAKE)] = 3
    last_card_duel: bool = False
    # House rules
    hand_size: Annotated[int, Meta(ge=3, le=10)] = 7
    stacking: bool = False
    four_on_two: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    draw_to_match: bool = False
    repeat_picks: bool = True
    bluffing: bool = True
    shuffle_hands: bool = False
    partners: bool = False
    multiples: bool = False
    force_play: bool = False
    even_picks: bool = False
    slapper_races: bool = True

    def __post_init__(self) -> None:
        if 0 < self.turn_seconds < SHORTEST_CLOCK:
            raise ValueError(f"turn_seconds must be 0 (no clock) or from {SHORTEST_CLOCK} to {LONGEST_CLOCK}")

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card of the game, sorted as a hand is."""
        return in_order(deck_of(self))


RULE_FIELDS: Final = describe_fields(Rules)

# Options that go together, for editions to choose from.
SCORING: Final = ("target", "scoring")
HOUSE_RULES: Final = (
    "partners",
    "hand_size",
    "stacking",
    "four_on_two",
    "seven_zero",
    "jump_in",
    "multiples",
    "draw_to_match",
    "force_play",
    "bluffing",
    "shuffle_hands",
)
TURN_ORDER_RULES: Final = ("draw_by_choice", "play_drawn", "last_card_duel")

# What editions' presets start from.
FAMILY: Final = {"stacking": True, "bluffing": False}
PARTY: Final = {
    "stacking": True,
    "four_on_two": True,
    "seven_zero": True,
    "jump_in": True,
    "multiples": True,
    "shuffle_hands": True,
}


def check_players(rules: Rules, players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    if rules.partners and (players % 2 or players < FEWEST_IN_PAIRS):
        raise ValueError(f"partners takes 4, 6, 8 or 10 players, not {players}")


def partner_of(rules: Rules, seat: int | None, players: int) -> int | None:
    """The seat opposite, where the game is played in pairs."""
    return (seat + players // 2) % players if rules.partners and seat is not None else None


def slapper_sits_out(rules: Rules, players: int) -> bool:
    """A race needs two, so with two players both always run it."""
    return not rules.slapper_races and players > MIN_PLAYERS


@lru_cache(maxsize=64)
def in_force(rules: Rules) -> Rules:
    """With the options of other editions put back to their defaults."""
    return Rules(rules.edition, **{key: getattr(rules, key) for key in edition_named(rules.edition).options})


@lru_cache(maxsize=64)
def deck_of(rules: Rules) -> tuple[Card, ...]:
    edition = edition_named(rules.edition)
    added = [kind for kind in edition.house_cards if kind.option and getattr(rules, kind.option)]
    return edition.cards + tuple([face for kind in added for face in cards_of(kind) * kind.copies])


def read_rules(typed: Mapping[str, object]) -> Rules:
    """Rules from options as a person typed them. Those of another edition are ignored."""
    options = tidy_keys(typed, tidy_key)
    for key in options:
        if key not in RULE_FIELDS:
            raise ValueError(unknown("option", key, tuple(RULE_FIELDS)))
    if "edition" not in options:
        raise ValueError(f"rules need an edition: {', '.join(EDITIONS[:-1])} or {EDITIONS[-1]}")
    edition: EditionName = read_value(RULE_FIELDS["edition"], options["edition"])
    kept = [key for key in options if key in edition_named(edition).options]
    return Rules(edition, **{key: read_value(RULE_FIELDS[key], options[key]) for key in kept})
