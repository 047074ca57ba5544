"""The one place where a file's bytes become text, and where text is made fit for a terminal."""

import codecs
import json


class UnreadableError(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.cause, self.line = cause, line


class TooLargeError(UnreadableError):
    def __init__(self, largest: int, line: int | None = None) -> None:
        super().__init__(f"too large: it may take {largest:,} bytes", line)


class NotTextError(UnreadableError):
    def __init__(self, line: int) -> None:
        super().__init__("this is not text in UTF-8 or UTF-16. Save the file as UTF-8", line)


class AmbiguousError(UnreadableError):
    """It could be read in more than one way."""


def decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    """For a file that starts so. It is strict, since a guess at another code page would garble names."""
    return codecs.getincrementaldecoder(json.detect_encoding(start))()


def decode(data: bytes, largest: int | None = None) -> str:
    if largest is not None and len(data) > largest:
        raise TooLargeError(largest)
    try:
        return decoder_for(data).decode(data, final=True)
    except UnicodeDecodeError as error:
        raise NotTextError(error.object.count(b"\n", 0, error.start) + 1) from None


def printable(text: str, keep: str = "") -> str:
    """With nothing that a terminal would obey."""
    return "".join(each if each.isprintable() or each in keep else "?" for each in text)
