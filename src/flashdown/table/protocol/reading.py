"""Reads what a page sends, which may be anything."""

from typing import Final

import msgspec
from msgspec import Struct

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.protocol.messages import Message

LONGEST_MESSAGE: Final = 4096  # The longest real one, a change of settings, is under a tenth of it.
_MOST_BRACKETS: Final = 256  # The decoder recurses, and a browser's stack is small.


class Ping(Struct, frozen=True, tag="ping"):
    number: int


class Pong(Struct, frozen=True, tag="pong"):
    number: int


_decoder: Final[msgspec.json.Decoder[Message | Pong]] = msgspec.json.Decoder(Message | Pong)


def decode(data: str | bytes) -> Message | Pong:
    if len(data) > LONGEST_MESSAGE:
        raise IllegalMoveError(Refusal("too_big"))
    if isinstance(data, bytes):  # Our page sends only text.
        raise IllegalMoveError(Refusal("malformed"))
    if data.count("[") + data.count("{") > _MOST_BRACKETS:
        raise IllegalMoveError(Refusal("malformed"))
    try:
        return _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError):
        raise IllegalMoveError(Refusal("malformed")) from None
