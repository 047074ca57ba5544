"""The mark that a pair shares, and the partner's hand on one row."""

from typing import Final

from flashdown.terminal.play.drawing.canvas import Canvas, length, wrap
from flashdown.terminal.play.drawing.cards import chips
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say

_MARKS: Final = "◆○■◇□"  # None is a colour's shape.
_PAGE_SHOWN: Final = 2000


def pair_mark(session: Session, seat: int) -> str:
    """Empty where each plays alone."""
    return "" if session.partner is None else _MARKS[seat % (len(session.names) // 2)]


def draw_partner_hand(canvas: Canvas, session: Session) -> None:
    hand, partner = session.play.partner_hand, session.partner
    if partner is None or not hand:
        return
    mark, name = (f"{pair_mark(session, partner)} ", "accent"), session.names[partner]
    in_full = [mark, (say("hand.of_partner", name=name, cards=""), "faint")]
    in_short = [mark, (f"{name}: ", "faint")]
    for line in (in_full + chips(hand), in_short + chips(hand), in_short + chips(hand, padded=False)):
        if length(line) <= canvas.width:
            canvas.centre(0, line)
            return
    # The arrows belong to the player's own hand, so these pages turn by themselves.
    pages = wrap(chips(hand, padded=False), canvas.width - length(in_short) - len("9/9 "))
    page = session.now // _PAGE_SHOWN % len(pages)
    canvas.write(0, 0, [*in_short, (f"{page + 1}/{len(pages)} ", "faint"), *pages[page]])
