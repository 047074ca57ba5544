"""The score sheet: who won, every hand that was left, the totals, and after a match its honours."""

from typing import Final

from flashdown.table.play.player_stats import Summary
from flashdown.table.protocol.updates import Sheet
from flashdown.terminal.play.drawing.bars import Key
from flashdown.terminal.play.drawing.big_type import large
from flashdown.terminal.play.drawing.canvas import Line, hang
from flashdown.terminal.play.drawing.cards import chips
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say

_BAR_WIDTH: Final = 10


def sheet_lines(session: Session, sheet: Sheet, width: int) -> list[Line]:
    score, lowest = sheet.score, session.room.settings.rules.scoring == "lowest"
    headline, gain = _headline(session, sheet), score.gained[score.out]
    own = "sheet.scores.you" if score.out == session.seat else "sheet.scores"
    scored = say("sheet.lowest") if lowest else say(own, seat=session.names[score.out], count=gain)
    banner = large(headline) if session.seat in score.winners else [headline]
    lines: list[Line] = [[], *([(row.center(width), "accent")] for row in banner if row)]
    lines += [[(scored.center(width), "")], []]
    seats = sorted(range(len(score.totals)), key=lambda seat: score.totals[seat] * (1 if lowest else -1))
    for seat in seats:
        lines += _seat_lines(session, sheet, seat, width)
        if len(seats) <= 4:
            lines.append([])
    return lines + (_summary_lines(session, sheet.summary) if sheet.summary else [])


def keys_on_sheet(session: Session, sheet: Sheet) -> list[Key]:
    keys = [Key("N", say("sheet.rematch" if sheet.score.winners else "sheet.next"), due=True)]
    if sheet.play_on:
        keys.append(Key("O", say("sheet.play_on", count=sheet.play_on)))
    if session.room.struggling is not None:
        keys.append(Key("E", say("offer.even_up")))
    return keys


def _headline(session: Session, sheet: Sheet) -> str:
    winners, out = sheet.score.winners, sheet.score.out
    if winners == (session.seat,):
        return say("sheet.wins.you")
    if winners:
        return say("sheet.wins", names=", ".join(session.names[seat] for seat in winners), count=len(winners))
    key = "sheet.wins_round.you" if out == session.seat else "sheet.wins_round"
    return say(key, names=session.names[out], round=session.room.round)


def _seat_lines(session: Session, sheet: Sheet, seat: int, width: int) -> list[Line]:
    score = sheet.score
    total, gain = score.totals[seat], score.gained[seat]
    full = _BAR_WIDTH * total // max(session.room.settings.rules.target, *score.totals, 1)
    start: Line = [
        ("★ " if seat in score.winners else "  ", "accent"),
        (f"{session.names[seat]:<6}", "accent" if seat == session.seat else "strong"),
        ("━" * full, "green"),
        ("·" * (_BAR_WIDTH - full), "line"),
        (f"{total:>5}", "strong"),
        (f" {f'+{gain}' if gain else '':<6}", "green"),
    ]
    if not sheet.hands[seat]:
        return [[*start, (say("sheet.went_out"), "accent")]]
    start.append((f"{say('seats.points', count=score.left[seat]):>7} ", "faint"))
    return hang(start, chips([card for card, _ in sheet.hands[seat]]), width)


def _summary_lines(session: Session, summary: Summary) -> list[Line]:
    lines: list[Line] = [[(f"  {say('summary.honours')}", "accent")]] if summary.honours else []
    for honour in summary.honours:
        title, note = say(f"honour.{honour.title}"), say(f"honour.{honour.title}.note", count=honour.count)
        names = ", ".join(session.names[seat] for seat in honour.seats)
        lines.append([(f"  {title:<18}", ""), (names, "strong"), (f"  {note}", "faint")])
    if own := summary.reflexes[session.seat]:
        lines.append([(f"  {say('best.so_far', count=own.best)}", "faint")])
    return lines
