"""The race light, and the times afterwards."""

from flashdown.rules.events import Raced
from flashdown.rules.race import RACES
from flashdown.table.protocol.updates import RaceInfo
from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing.big_type import huge
from flashdown.terminal.play.drawing.canvas import DOUBLE, Canvas, wrap
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import race_time, say


def draw_light(canvas: Canvas, controls: Controls, race: RaceInfo) -> None:
    """Without colour, red is an empty frame and green a solid block."""
    names, rules = controls.session.names, RACES[race.kind]
    stake = say("race.for", count=race.count) if rules.staked else say(rules.words.watch)
    match race.stage:
        case "staked":
            ink, word, caption = "card.back", say(rules.words.title), stake
        case "lot":
            ink, word, caption = "card.back", say(rules.words.title), say("race.by_lot")
        case _ if rules.everyone_runs and not controls.racer.race:
            ink, word, caption = "card.back", say(rules.words.title), say("unit.sits_out")
        case "waiting":
            ink, word, caption = "stop", say(rules.words.wait), stake
        case "stopped":
            early = ", ".join(names[seat] for seat in race.early)
            ink, word, caption = "stop", say("race.false_start"), early
        case "cued":
            pressed = "  ".join(f"✓ {names[seat]}" for seat in race.pressed)
            ink, word, caption = "go", say(rules.words.go), pressed
    canvas.frame(ink, DOUBLE)
    canvas.centre_rows(1, huge(word), ink)
    if controls.racer.locked:
        canvas.centre(6, f" {say('race.false_start')} ", "lit")
    else:
        canvas.centre(6, caption, ink)


def draw_times(canvas: Canvas, session: Session, result: Raced) -> None:
    canvas.frame("line")
    canvas.centre(0, f" {say(RACES[result.kind].words.title)} ", "accent")
    times = sorted(result.times, key=lambda pair: (pair[0] == result.seat, pair[1] is None, pair[1]))
    if session.room.settings.races == "luck":
        times = []
    verdict = wrap(session.phrases.tell(result), canvas.width - 2)
    rows = canvas.height - 3
    columns = 1 if len(times) <= rows else 2
    width = (canvas.width - 3) // columns
    longest = max([1, *(time or 0 for _, time in times)])
    for place, (seat, time) in enumerate(times):
        column, row = divmod(place, rows)
        ink = "red" if seat == result.seat else "strong" if seat == session.seat else ""
        taken = "-" if time is None and result.cause == "false_start" else race_time(time)
        words = f"{'✗' if seat == result.seat else ' '} {session.names[seat]:<6}{taken:>9} "
        if head_start := session.play.head_starts[seat]:
            words += f"»{head_start} "
        bar = "━" * (max(time or 0, 0) * (width - len(words) - 1) // longest)
        canvas.write(2 + column * width, 1 + row, [(words, ink), (bar, "red" if ink == "red" else "green")])
    canvas.centre_rows(canvas.height - 1 - len(verdict) if times else 3, verdict)
