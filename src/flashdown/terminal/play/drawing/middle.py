"""The middle of the table: the piles, and beside them whatever matters most just now."""

from typing import Final

from flashdown.rules.events import Challenged, Picked, Raced
from flashdown.table import timing
from flashdown.terminal.editions import parts_of
from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing import cards
from flashdown.terminal.play.drawing.big_type import huge
from flashdown.terminal.play.drawing.canvas import Canvas, Line, wrap
from flashdown.terminal.play.drawing.question import draw_question
from flashdown.terminal.play.drawing.race import draw_light, draw_times
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say

HEIGHT: Final = 8
_PILES_WIDTH: Final = 25


def draw_middle(canvas: Canvas, controls: Controls) -> None:
    session, timers = controls.session, controls.session.play.timers
    if timers.race:
        draw_light(canvas.area(1, 0, canvas.width - 2, HEIGHT), controls, timers.race)
        return
    if timers.pause:
        canvas.centre_rows(2, huge(say("pause.title")), "wild")
        return
    _draw_piles(canvas, session)
    side = canvas.area(_PILES_WIDTH, 0, canvas.width - _PILES_WIDTH - 1, HEIGHT)
    challenge = session.recent(Challenged, timing.LOOK_AT_CHALLENGED)
    if timers.count_ends is not None:
        seconds = -((session.now - timers.count_ends) // 1000)
        side.centre_rows(1, huge(str(max(seconds, 1))), "accent")
    elif answers := [option for option in controls.choice.options if option.topic != "card"]:
        draw_question(side, controls, answers)
    elif isinstance(result := session.recent(Raced, timing.RESULT_SHOWN), Raced):
        draw_times(side, session, result)
    elif isinstance(challenge, Challenged) and challenge.cards:
        _draw_challenged_hand(side, session, challenge)
    elif not parts_of(session).draw_over_log(side, session):
        _draw_log(side, session)


def _draw_piles(canvas: Canvas, session: Session) -> None:
    play = session.play
    parts_of(session).draw_pile(canvas.area(2, 0, cards.WIDTH, cards.HEIGHT), session)
    canvas.area(2, cards.HEIGHT, cards.WIDTH, 1).centre(
        0, say("choice.cards", count=play.draw_count), "faint"
    )
    cards.draw_card(canvas.area(13, 0, cards.WIDTH, cards.HEIGHT), play.top)
    if play.color:
        label = cards.color_label(play.color).center(cards.WIDTH + 2)
        canvas.write(12, cards.HEIGHT, label, f"card.{play.color}")


def _draw_challenged_hand(canvas: Canvas, session: Session, challenge: Challenged) -> None:
    canvas.frame("line")
    canvas.centre(0, f" {say('challenge.shown', seat=session.names[challenge.target])} ", "accent")
    canvas.centre_rows(1, wrap(cards.chips(challenge.cards or ()), canvas.width - 2)[: HEIGHT - 3])
    canvas.centre(HEIGHT - 2, session.phrases.tell(challenge))


def _draw_log(canvas: Canvas, session: Session) -> None:
    """The latest line is at the bottom, and only what came with it is bright."""
    events = [(time, event) for time, event in session.history[-HEIGHT * 3 :] if type(event) is not Picked]
    rows: list[Line] = []
    for time, event in events:
        if phrase := session.phrases.tell(event):
            plain = "strong" if time == events[-1][0] else "faint"
            rows += wrap([(words, ink or plain) for words, ink in phrase], canvas.width - 1)
    for y, row in enumerate(rows[1 - HEIGHT :]):
        canvas.write(1, y, row)
    if session.play.stack:
        canvas.write(1, HEIGHT - 1, f" {say('stack.coming', count=session.play.stack)} ", "alarm")
    elif seconds := session.room.slower:
        offer = [(f"{say('offer.too_fast')} ", "accent"), (" S ", "key")]
        canvas.write(1, HEIGHT - 1, [*offer, (f" {say('offer.slower', count=seconds)}", "")])
