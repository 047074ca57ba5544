"""Everyone at the table in order, with the seat that must act lit, and the partner's hand on one row."""

from typing import Final

from flashdown.rules.events import Called, Caught, Jumped, Skipped, Took
from flashdown.terminal.play.drawing.canvas import DOUBLE, ROUND, Canvas, length, wrap
from flashdown.terminal.play.drawing.cards import chips
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say

HEIGHT: Final = 4
_WIDEST: Final = 22
_ROOMY: Final = 15  # From this width, a seat has room for a bot's level.
_SHOUT_SHOWN: Final = 1500
_SHOUTS: Final = (
    (Caught, "shout.caught"),
    (Called, "control.uno"),
    (Jumped, "shout.jumped"),
    (Skipped, "shout.skipped"),
)
_ARROWS: Final = {1: "→", -1: "←", 0: ""}
_MARKS: Final = "◆○■◇□"  # None is a colour's shape.
_PAGE_SHOWN: Final = 2000


def draw_seats(canvas: Canvas, session: Session) -> None:
    count = len(session.room.seats)
    step = min(canvas.width // count, _WIDEST)
    width = step - 1 if step > 9 else step
    left = (canvas.width - step * (count - 1) - width) // 2
    for seat in range(count):
        _draw_seat(canvas.area(left + seat * step, 0, width, canvas.height), session, seat)


def _draw_seat(canvas: Canvas, session: Session, seat: int) -> None:
    play, info = session.play, session.room.seats[seat]
    lit = seat in play.timers.race.racers if play.timers.race else seat == play.actor

    def ink(unlit: str) -> str:
        return "lit" if lit else unlit

    canvas.frame(ink("line"), DOUBLE if lit else ROUND)
    title = [(f" {info.name} " if len(info.name) + 4 <= canvas.width else info.name, ink("strong"))]
    if info.level and canvas.width >= _ROOMY:
        kind = info.program or say(f"level.{info.level}").lower()
        title.append((f"{kind[: canvas.width - len(info.name) - 5]} ", ink("faint")))
    canvas.centre(0, title)
    for x in (0, canvas.width - 1):
        ours = seat in (session.seat, session.partner)
        canvas.write(x, 0, pair_mark(session, seat), ink("accent" if ours else "strong"))
    held = play.counts[seat]
    backs = "▮" * min(held, canvas.width - 5 - len(str(held)), 12)
    canvas.centre(1, [(backs, ink("red" if held == 1 else "wild")), (f" {held}", ink("strong"))])
    points = say("seats.points", count=play.scores[seat])
    foot, bottom = _ARROWS[play.direction], canvas.height - 1
    if canvas.height == HEIGHT:
        canvas.centre(2, points if len(points) <= canvas.width - 2 else str(play.scores[seat]), ink("faint"))
    else:
        foot = f"{points if canvas.width >= _ROOMY else play.scores[seat]} {foot}".rstrip()
    if shout := _shout(session, seat):
        canvas.centre(bottom, f" {shout} " if len(shout) + 2 <= canvas.width else shout, "alarm")
    elif foot:
        canvas.centre(bottom, f" {foot} " if len(foot) + 4 <= canvas.width else foot, ink("faint"))


def _shout(session: Session, seat: int) -> str:
    for kind, key in _SHOUTS:
        if getattr(session.recent(kind, _SHOUT_SHOWN), "seat", None) == seat:
            return say(key)
    took = session.recent(Took, _SHOUT_SHOWN)
    if isinstance(took, Took) and took.seat == seat and took.count:
        return f"+{took.count}"
    if session.play.counts[seat] == 1:
        return say("seats.one_card" if session.play.open_seat == seat else "control.uno")
    return ""


def pair_mark(session: Session, seat: int) -> str:
    """The mark that a pair shares. It is empty where each plays alone."""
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
