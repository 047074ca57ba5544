"""Answers a file that anyone may have sent: with its replay, or with why it has none."""

from io import BytesIO
from typing import Final

from flashdown.rules.cards import cards
from flashdown.rules.json_input import NotOneValueError, read_only_value
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.saved_round import NewerFormatError, SavedRound, read_saved_round
from flashdown.table.protocol.updates import Refused, encode
from flashdown.table.review.frames import replay_of

LARGEST_ROUND: Final = 250_000  # Bytes.
# The work, and the size of the answer, grow with the product of these two.
MOST_MOVES: Final = 6000
MOST_CARDS: Final = 200
TOO_LARGE: Final = Refusal("round_too_large", count=LARGEST_ROUND // 1000)
_LONGEST_DETAIL: Final = 200


def review(file: bytes) -> bytes:
    """A Replay or a Refused, as JSON."""
    try:
        return encode(replay_of(_read(file)))
    except IllegalMoveError as error:
        refusal = error.refusal
    except NotOneValueError as error:
        refusal = Refusal("round_not_json", count=error.line) if error.line else Refusal("round_empty")
    except NewerFormatError:
        refusal = Refusal("round_newer")
    except ValueError as error:
        refusal = Refusal("round_invalid", detail=str(error))
    # A detail may quote the file, and JSON can spell half a character, which could not be sent.
    detail = refusal.detail and refusal.detail[:_LONGEST_DETAIL].encode(errors="replace").decode()
    return encode(Refused(Refusal(refusal.code, count=refusal.count, detail=detail)))


def _read(file: bytes) -> SavedRound:
    if len(file) > LARGEST_ROUND:
        raise IllegalMoveError(TOO_LARGE)
    saved = read_saved_round(read_only_value(BytesIO(file)))
    position = saved.position
    if len(position.moves) > MOST_MOVES:
        raise IllegalMoveError(Refusal("round_too_long", count=MOST_MOVES))
    if len(cards(" ".join((*position.hands, position.draw, position.discard)))) > MOST_CARDS:
        raise IllegalMoveError(Refusal("round_too_many_cards", count=MOST_CARDS))
    return saved
