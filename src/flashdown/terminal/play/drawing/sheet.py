"""The score sheet: who won, every hand that was left, the totals, and after a match its honours."""

from typing import Final

from flashdown.table.protocol.updates import Sheet, Summary
from flashdown.terminal.play.drawing.bars import Key
from flashdown.terminal.play.drawing.big_type import large
from flashdown.terminal.play.drawing.canvas import Line, hang
from flashdown.terminal.play.drawing.cards import chips
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import (
    Side,
    honour_note,
    in_seconds,
    say,
    side_name,
    side_of,
    sides_of,
    who_wins,
)

_BAR_WIDTH: Final = 10


def sheet_lines(session: Session, sheet: Sheet, width: int) -> list[Line]:
    score, rules, headline = sheet.score, session.room.settings.rules, _headline(session, sheet)
    banner = large(headline) if session.seat in score.winners else [headline]
    lines: list[Line] = [[], *([(row.center(width), "accent")] for row in banner if row)]
    lines += [[(_scored(session, sheet).center(width), "")], []]
    sides = sides_of(rules, len(score.totals))
    sides.sort(key=lambda side: score.totals[side[0]] * (1 if rules.scoring == "lowest" else -1))
    for side in sides:
        lines += _side_lines(session, sheet, side, width)
        if len(score.totals) <= 4:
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
    rules, names, winners = session.room.settings.rules, session.names, sheet.score.winners
    side = side_of(rules, winners[0] if winners else sheet.score.out, len(names))
    if len(winners) > len(side):
        return who_wins(rules, winners, names)
    key = "sheet.wins" if winners else "sheet.wins_round"
    key += (".pair" if rules.partners else "") + (".you" if session.seat in side else "")
    others = tuple(seat for seat in side if seat != session.seat)
    return say(key, names=side_name(others, names), count=len(side), round=session.room.round)


def _scored(session: Session, sheet: Sheet) -> str:
    rules, out = session.room.settings.rules, sheet.score.out
    key = "sheet.lowest" if rules.scoring == "lowest" else "sheet.scores"
    if rules.partners:
        key += ".pair"
    elif out == session.seat and rules.scoring == "winner":
        key += ".you"
    return say(key, seat=session.names[out], count=sheet.score.gained[out])


def _side_lines(session: Session, sheet: Sheet, side: Side, width: int) -> list[Line]:
    """A pair has one total, with its two hands below."""
    score, names = sheet.score, session.names
    total, gain = score.totals[side[0]], score.gained[side[0]]
    full = _BAR_WIDTH * total // max(session.room.settings.rules.target, *score.totals, 1)
    start: Line = [
        ("★ " if side[0] in score.winners else "  ", "accent"),
        (
            side_name(side, names).ljust(6 if len(side) == 1 else 16),
            "accent" if session.seat in side else "strong",
        ),
        ("━" * full, "green"),
        ("·" * (_BAR_WIDTH - full), "line"),
        (f"{total:>5}", "strong"),
        (f" {f'+{gain}' if gain else '':<6}", "green"),
    ]
    if len(side) == 1:
        return _hand_lines(start, sheet, side[0], width)
    hands = (_hand_lines([(f"    {names[seat]:<7}", "")], sheet, seat, width) for seat in side)
    return [start, *(line for hand in hands for line in hand)]


def _hand_lines(start: Line, sheet: Sheet, seat: int, width: int) -> list[Line]:
    if not sheet.hands[seat]:
        return [[*start, (say("sheet.went_out"), "accent")]]
    points = (f"{say('seats.points', count=sheet.score.left[seat]):>7} ", "faint")
    return hang([*start, points], chips([card for card, _ in sheet.hands[seat]]), width)


def _summary_lines(session: Session, summary: Summary) -> list[Line]:
    lines: list[Line] = []
    if honour := summary.honours[session.seat]:
        title, note = say(f"honour.{honour.title}"), honour_note(honour)
        lines.append([(f"  {say('summary.honours')}  ", "accent"), (title, "strong"), (f"  {note}", "faint")])
    if own := summary.reflexes[session.seat]:
        lines.append([(f"  {say('record.quickest')}: {in_seconds(own.best)}", "faint")])
    return lines
