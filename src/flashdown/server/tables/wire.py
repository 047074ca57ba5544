"""A socket's frames, and the clock that stamps its messages."""

import time


def text_frame(payload: bytes) -> bytes:
    """A WebSocket frame (RFC 6455, 5.2). aiohttp's own sending would need a task for each socket."""
    size = len(payload)
    if size < 126:
        return bytes((0x81, size)) + payload
    return (b"\x81\x7e" + size.to_bytes(2) if size < 65536 else b"\x81\x7f" + size.to_bytes(8)) + payload


def stamp() -> int:
    """Milliseconds that never go back. `time.monotonic` ticks only every 16 ms on some Windows Pythons."""
    return time.perf_counter_ns() // 1_000_000
