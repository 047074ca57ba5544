"""Answers a file that anyone may have sent: with its replay, or with why it has none."""

from typing import Final

from msgspec.structs import replace

from flashdown.rules.cards import cards
from flashdown.rules.formats.saved_match import Guess, what_was_played
from flashdown.rules.formats.saved_round import NewerFormatError, SavedRound, read_round_file
from flashdown.rules.formats.text_input import (
    AmbiguousError,
    NotTextError,
    TooLargeError,
    UnreadableError,
    WrongKindError,
)
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.protocol.updates import Refused, encode
from flashdown.table.views.review.frames import replay_of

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
