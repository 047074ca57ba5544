"""Messages as bytes, and the clock that stamps them."""

import time
from typing import Final

import msgspec
from msgspec import Struct

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.protocol import updates
from flashdown.table.protocol.messages import Message

LONGEST_MESSAGE: Final = 4096  # The longest real one, a change of settings, is under a tenth of it.


class Ping(Struct, frozen=True, tag="ping"):
    number: int


class Pong(Struct, frozen=True, tag="pong"):
    number: int


encode: Final = updates.encode
_decoder: Final[msgspec.json.Decoder[Message | Pong]] = msgspec.json.Decoder(Message | Pong)


def text_frame(payload: bytes) -> bytes:
    """A WebSocket frame (RFC 6455, 5.2). aiohttp's own sending would need a task for each socket."""
    size = len(payload)
    if size < 126:
        return bytes((0x81, size)) + payload
    return (b"\x81\x7e" + size.to_bytes(2) if size < 65536 else b"\x81\x7f" + size.to_bytes(8)) + payload


def decode(data: str | bytes) -> Message | Pong:
    if len(data) > LONGEST_MESSAGE:
        raise IllegalMoveError(Refusal("too_big"))
    if isinstance(data, bytes):  # Our page sends only text.
        raise IllegalMoveError(Refusal("malformed"))
    try:
        return _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise IllegalMoveError(Refusal("malformed")) from None


def stamp() -> int:
    """Milliseconds that never go back. `time.monotonic` ticks only every 16 ms on some Windows Pythons."""
    return time.perf_counter_ns() // 1_000_000
