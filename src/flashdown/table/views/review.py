"""A saved round that anyone may have sent, made ready to be watched again, or why it cannot be."""

from random import Random
from typing import Final

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from flashdown.rules.cards import Card, Color, cards
from flashdown.rules.chance import RandomChance, ScriptError
from flashdown.rules.events import Event
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.formats.saved_match import Guess, open_round, what_was_played
from flashdown.rules.formats.saved_round import NewerFormatError, SavedLook, SavedRound, read_round_file
from flashdown.rules.formats.text_input import (
    AmbiguousError,
    NotTextError,
    TooLargeError,
    UnreadableError,
    WrongKindError,
)
from flashdown.rules.options import Rules
from flashdown.rules.play.round import Round
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import Score
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.updates import Refused, encode
from flashdown.table.views.moments import Moment, Step, moments_of

LARGEST_ROUND: Final = 250_000  # Bytes.
# The work, and the size of the answer, grow with the product of these two.
MOST_MOVES: Final = 6000
MOST_CARDS: Final = 200
TOO_LARGE: Final = Refusal("round_too_large", count=LARGEST_ROUND // 1000)
_LONGEST_DETAIL: Final = 200


def review(file: bytes) -> bytes:
    """A Replay or a Refused, as JSON."""
    try:
        return encode(replay_of(*_read(file)))
    except IllegalMoveError as error:
        refusal = error.refusal
    except UnreadableError as error:
        refusal = _refusal_of(error)
    except NewerFormatError:
        refusal = Refusal("round_newer")
    except ValueError as error:
        refusal = Refusal("round_invalid", detail=str(error))
    # A detail may quote the file, and JSON can spell half a character, which could not be sent.
    detail = refusal.detail and refusal.detail[:_LONGEST_DETAIL].encode(errors="replace").decode()
    return encode(Refused(Refusal(refusal.code, count=refusal.count, detail=detail)))


def _refusal_of(error: UnreadableError) -> Refusal:
    match error:
        case WrongKindError():
            return Refusal(f"file_is_{error.found}" if error.found else "not_a_round")
        case TooLargeError():
            return TOO_LARGE
        case NotTextError():
            return Refusal("file_not_text", count=error.line)
        case AmbiguousError():
            return Refusal("round_invalid", detail=error.cause)
        case _:
            return Refusal("round_not_json", count=error.line) if error.line else Refusal("round_empty")


def _read(file: bytes) -> tuple[SavedRound, Guess | None]:
    saved = read_round_file(file, LARGEST_ROUND)
    position, guess = what_was_played(saved)
    if len(position.moves) > MOST_MOVES:
        raise IllegalMoveError(Refusal("round_too_long", count=MOST_MOVES))
    if guess:
        layout = guess.layout
        count = sum(map(len, (*layout.hands, layout.draw, layout.discard, layout.stake)))
    else:
        count = len(cards(" ".join((*position.hands, position.draw, position.discard))))
    if count > MOST_CARDS:
        raise IllegalMoveError(Refusal("round_too_many_cards", count=MOST_CARDS))
    return replace(saved, position=position), guess


class Frame(Struct, frozen=True, rename="camel"):
    hands: list[tuple[Card, ...]]
    top: Card
    color: Color | None
    direction: int
    draw_count: int
    scores: tuple[int, ...]
    phase: str
    actor: int | None
    events: list[Event]  # What led to it, with nothing hidden.


class Replay(Struct, frozen=True, omit_defaults=True, rename="camel"):
    rules: Rules
    names: tuple[str, ...]  # Empty texts, if the file has none.
    looks: list[Look | None]
    frames: list[Frame]  # The deal, and one after each move.
    moments: list[Moment]
    result: Score | None
    cut_short: bool = False  # Today's rules refuse the next move, so only the stored result is left.


def replay_of(saved: SavedRound, guess: Guess | None) -> Replay:
    """Plays the round through with all hands open, and finds the moments that mattered.

    Raises IllegalMoveError for a move that is refused, and ValueError if the round cannot start.
    """
    position, stored = saved.position, saved.result
    # All chance is seeded, so a file always tells the same tale.
    round_ = open_round(position, guess, RandomChance(Random(0)))
    frames = [_frame(round_, len(round_.history) if guess else 0)]
    steps: list[Step] = []
    cut_short = False
    for number, text in enumerate(position.moves, 1):
        before, told, phase, options = frames[-1], len(round_.history), round_.phase, round_.turn_moves()
        try:
            move = parse_move(text)
            round_.apply(move)
        except (IllegalMoveError, ScriptError):
            if not stored:
                raise IllegalMoveError(Refusal("round_bad_move", count=number, detail=text)) from None
            cut_short = True
            break
        frames.append(after := _frame(round_, told))
        steps.append(
            Step(move, phase, options, before.color, before.top, before.hands, after.hands, after.events)
        )
    names = saved.names or ("",) * len(position.hands)
    looks = [*map(_known_look, saved.looks or [None] * len(names))]
    people = {seat for seat, look in enumerate(looks) if look and look.picture}
    moments = moments_of(steps, round_.rules, round_.score.out, people) if round_.score and steps else []
    result = stored.score if stored else round_.score
    return Replay(position.rules, names, looks, frames, moments, result, cut_short)


def _known_look(saved: SavedLook | None) -> Look | None:
    """A picture that this Flashdown lacks is no reason to refuse the round."""
    try:
        return convert(saved, Look, from_attributes=True)
    except ValidationError:
        return None


def _frame(round_: Round, told: int) -> Frame:
    view = round_.view(None)
    return Frame(
        hands=[tuple(hand) for hand in round_.hands],
        top=view.top,
        color=view.color,
        direction=view.direction,
        draw_count=view.draw_count,
        scores=view.scores,
        phase=view.phase,
        actor=view.turn,
        events=round_.history[told:],
    )
