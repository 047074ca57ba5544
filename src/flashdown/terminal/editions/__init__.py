"""What an edition may change in a terminal: `NAME.py` here has its `PARTS`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from flashdown.rules.editions import EditionName
from flashdown.terminal.play.drawing import cards
from flashdown.terminal.play.drawing.canvas import Canvas
from flashdown.terminal.play.session import Session


class Parts:
    """The usual ones, for an edition to override."""

    space_action: str | None = None  # The move that Space makes outside a race.

    def draw_pile(self, canvas: Canvas, session: Session) -> None:
        cards.draw_back(canvas)

    def draw_over_log(self, canvas: Canvas, session: Session) -> bool:
        """Returns whether it drew something in place of the log."""
        return False


def parts_of(session: Session) -> Parts:
    return _found(session.room.settings.rules.edition)


@cache
def _found(edition: EditionName) -> Parts:
    module = f"{__name__}.{edition}"
    parts: Parts = import_module(module).PARTS if find_spec(module) else Parts()
    return parts
