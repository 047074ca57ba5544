"""The launcher, in place of the draw pile, and what it does when it is pressed."""

from typing import Final

from flashdown.rules.editions.attack import SUSPENSE
from flashdown.rules.events import Took
from flashdown.terminal.editions import Parts
from flashdown.terminal.play.drawing.big_type import huge
from flashdown.terminal.play.drawing.canvas import DOUBLE, ROUND, Canvas
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say

_SHOT_SHOWN: Final = 1100
_SHAKE: Final = 80


class LauncherParts(Parts):
    space_action = "draw"

    def draw_pile(self, canvas: Canvas, session: Session) -> None:
        pressed = session.play.timers.delayed is not None
        ink = "alarm" if pressed else "card.back"
        canvas.frame(ink, DOUBLE if pressed else ROUND)
        slot = ("▟███▙", "▜███▛")[pressed and session.now // _SHAKE % 2]
        canvas.centre_rows(1, ["▲ ▲ ▲", slot, "", "▁▁▁" if pressed else "▄█▄", "▔▔▔▔▔"], ink)

    def draw_over_log(self, canvas: Canvas, session: Session) -> bool:
        """The suspense of a press, and then its shot."""
        if launch := session.play.timers.delayed:
            gone = 1 - max(launch.ends - session.now, 0) / SUSPENSE
            canvas.centre(2, session.names[launch.seat], "strong")
            canvas.centre(4, ("█" * round(24 * gone)).ljust(24, "·"), "yellow")
            return True
        took = session.recent(Took, _SHOT_SHOWN)
        if not isinstance(took, Took) or session.history[-1][1] is not took:
            return False
        canvas.centre_rows(
            1,
            huge(f"+{took.count}" if took.count else say("launcher.click")),
            "red" if took.count else "green",
        )
        canvas.centre(7, session.names[took.seat], "strong")
        return True


PARTS: Final = LauncherParts()
