"""A saved round that anyone may have sent, made ready to be watched again, or why it cannot be."""

from random import Random
from typing import Final

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from flashdown.bots.hard import HardBot
from flashdown.rules.cards import Card, Color, cards
from flashdown.rules.chance import RandomChance, ScriptError
from flashdown.rules.events import Event
from flashdown.rules.formats.notation import parse_move, spell_action
from flashdown.rules.formats.saved_match import Guess, open_round, what_was_played
from flashdown.rules.formats.saved_round import NewerFormatError, SavedLook, SavedRound, read_round_file
from flashdown.rules.formats.text_input import (
    AmbiguousError,
    NotTextError,
    TooLargeError,
    UnreadableError,
    WrongKindError,
)
from flashdown.rules.moves import Move, Race, Timeout
from flashdown.rules.options import Rules
from flashdown.rules.phases import Pressing
from flashdown.rules.play.round import Round
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import Score
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.updates import Refused, encode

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


class Decision(Struct, frozen=True):
    seat: int
    action: str
    advice: str  # What the hard bot would do, from that seat's view alone.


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
    next: Decision | None


class Replay(Struct, frozen=True, omit_defaults=True, rename="camel"):
    rules: Rules
    names: tuple[str, ...]  # Empty texts, if the file has none.
    looks: list[Look | None]
    frames: list[Frame]  # The deal, and one after each move.
    result: Score | None
    cut_short: bool = False  # Today's rules refuse the next move, so only the stored result is left.


def replay_of(saved: SavedRound, guess: Guess | None) -> Replay:
    """Plays the round through with all hands open, and asks the hard bot at each decision.

    Raises IllegalMoveError for a move that is refused, and ValueError if the round cannot start.
    """
    position, stored = saved.position, saved.result
    # All chance is seeded, so a file always tells the same tale.
    round_ = open_round(position, guess, RandomChance(Random(0)))
    advisers = [HardBot(Random(seat)) for seat in round_.seats]
    frames: list[Frame] = []
    told, cut_short = len(round_.history) if guess else 0, False
    for number, text in enumerate(position.moves, 1):
        frame, told = _frame(round_, told), len(round_.history)
        try:
            move = parse_move(text)
            decision = _decision(round_, move, advisers)
            round_.apply(move)
        except (IllegalMoveError, ScriptError):
            if not stored:
                raise IllegalMoveError(Refusal("round_bad_move", count=number, detail=text)) from None
            cut_short = True
            frames.append(frame)
            break
        frames.append(replace(frame, next=decision))
    else:
        frames.append(_frame(round_, told))
    names = saved.names or ("",) * len(position.hands)
    looks = [*map(_known_look, saved.looks or [None] * len(names))]
    return Replay(position.rules, names, looks, frames, stored.score if stored else round_.score, cut_short)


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
        next=None,
    )


def _decision(round_: Round, move: Move, advisers: list[HardBot]) -> Decision | None:
    """Only a choice within one's turn is a decision. Presses, calls, catches and races test speed."""
    if isinstance(move, (Race, Timeout)) or isinstance(round_.phase, Pressing):
        return None
    options = round_.turn_moves()
    if len(options) < 2 or move not in options:
        return None
    advice = advisers[move.seat].choose(round_.view(move.seat, options))
    return Decision(move.seat, spell_action(move), spell_action(advice))
