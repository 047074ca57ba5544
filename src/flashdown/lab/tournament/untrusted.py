"""Makes text that an entrant chose fit for a terminal, for JSON and for a file's name."""

import re
from typing import Final

from flashdown.rules.formats.text_input import printable

_LONGEST_CAUSE: Final = 4000
_LONGEST_IN_FILE_NAME: Final = 16  # Bytes. A file may be named after ten entrants.


def plain_cause(text: str) -> str:
    """Both ends of a long one are kept, since a traceback ends with its error."""
    if len(text) > _LONGEST_CAUSE:
        text = f"{text[: _LONGEST_CAUSE // 2]}\n...\n{text[-_LONGEST_CAUSE // 2 :]}"
    return "\n".join(map(printable, text.expandtabs().splitlines()))


def for_file_name(name: str) -> str:
    return re.sub(r"\W+", "_", name).encode()[:_LONGEST_IN_FILE_NAME].decode(errors="ignore")
