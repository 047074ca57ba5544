"""Plays the moves of a position and reports where they lead."""

from msgspec import Struct

from flashdown.rules.cards import Color, spell
from flashdown.rules.chance import Chance, ScriptError
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.formats.position import Position
from flashdown.rules.formats.saved_match import Guess, open_round
from flashdown.rules.refusal import IllegalMoveError, Refusal


class Ruling(Struct, frozen=True):
    hands: list[str]
    top: str
    color: Color | None
    draw: int
    turn: int | None
    out: int | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    refused: dict[int, Refusal]  # By the index of the move.


def referee(position: Position, chance: Chance, guess: Guess | None = None) -> Ruling:
    """Raises ValueError if the position cannot start, or its picks or shuffles could not happen."""
    round_ = open_round(position, guess, chance)
    refused = {}
    for index, text in enumerate(position.moves):
        try:
            round_.apply(parse_move(text))
        except IllegalMoveError as error:
            refused[index] = error.refusal
        except ScriptError as error:
            raise ScriptError(f"move {index} ({text.strip()}): {error}") from None
    score = round_.score
    return Ruling(
        hands=[spell(hand) for hand in round_.hands],
        top=round_.top.name,
        color=round_.color,
        draw=len(round_.piles.draw),
        turn=round_.turn,
        out=score.out if score else None,
        scores=score.totals if score else round_.scores,
        winners=score.winners if score else (),
        refused=refused,
    )
