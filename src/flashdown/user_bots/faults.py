"""What a bot did wrong, in words that are safe to print."""

import traceback
from pathlib import Path
from types import FrameType
from typing import Final

from flashdown.rules.formats.text_input import printable

_LONGEST_CAUSE: Final = 4000
_LONGEST_SUMMARY: Final = 200
_OURS: Final = (
    str(Path(__file__).parents[1] / "_")[:-1],
    "<frozen",
    str(Path(traceback.__file__).parent / "importlib"),
)


class BotFault(Exception):  # noqa: N818
    """Both texts follow the bot's name. The summary is one line, the same for a mistake in any position."""

    def __init__(self, cause: str, summary: str = "") -> None:
        self.cause = plain_cause(cause)
        self.summary = printable(" ".join((summary or cause).split()))[:_LONGEST_SUMMARY]
        super().__init__(self.cause)


class BotInterrupted(KeyboardInterrupt):
    """Ctrl-C while a bot was running. Its cause follows the bot's name, and says where it was."""

    def __init__(self, cause: str) -> None:
        self.cause = plain_cause(cause)
        super().__init__(self.cause)


def plain_cause(text: str) -> str:
    """Both ends of a long one are kept, since a traceback ends with its error."""
    if len(text) > _LONGEST_CAUSE:
        kept = _LONGEST_CAUSE // 2 - len("\n...\n")
        text = f"{text[:kept]}\n...\n{text[-kept:]}"
    return "\n".join(map(printable, text.expandtabs().splitlines()))


def fault_of(error: BaseException, folder: Path) -> BotFault:
    """For an exception that came out of the code of the bot in `folder`."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_OURS):
        frames = frames.tb_next
    told = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(frames)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    own = [place for place in places if Path(place[0]).is_relative_to(folder)] or places[:1]
    where = f" at line {own[-1][1]} of {Path(own[-1][0]).name}" if own else ""
    if isinstance(error, SystemExit):
        return BotFault(f"tried to exit:\n{told}", f"tried to exit{where}")
    # Other errors' messages are left out, since they are apt to quote a card or a number.
    missing = f" for {error.name}" if isinstance(error, ModuleNotFoundError) and error.name else ""
    return BotFault(f"raised an error:\n{told}", f"raised {type(error).__name__}{missing}{where}")


def own_stack(frame: FrameType) -> str:
    """Where a running bot is, without the frames that led into its code."""
    stack = traceback.extract_stack(frame)
    ours = [each.filename.startswith(_OURS) for each in stack]
    entered = [place for place in range(1, len(stack)) if ours[place - 1] and not ours[place]]
    return "".join(traceback.format_list(stack[entered[0] :])).rstrip() if entered else ""
