"""The single rows round the table: the title, the clock, the prompt and the keys."""

from collections.abc import Iterable
from typing import NamedTuple

from flashdown.rules.moves import CallUno, Catch, Draw, Pass, Press, Slap
from flashdown.rules.race import RACES
from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing.canvas import Canvas, Line, length
from flashdown.terminal.play.drawing.hand import hand_pages
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say, say_in


class Key(NamedTuple):
    name: str
    does: str
    works: bool = True
    due: bool = False


def draw_title(canvas: Canvas, session: Session) -> None:
    rules = session.room.settings.rules
    canvas.write(0, 0, " " * canvas.width, "bar")
    edition = say(f"edition.{rules.edition}").upper()
    canvas.write(1, 0, [(edition, "bar.strong"), (f"  {goal(session)}", "bar")])
    keys = [("P", "control.pause")] if session.room.stage == "round" else []
    line: Line = []
    for key, does in [*keys, ("?", "terminal.help"), ("Q", "terminal.quit")]:
        line += [(f" {key}", "bar.strong"), (f" {say(does)} ", "bar")]
    canvas.write(canvas.width - length(line), 0, line)


def goal(session: Session) -> str:
    rules = session.room.settings.rules
    return say(f"sheet.goal_{rules.scoring}", count=rules.target) if rules.target else say("length.round")


def draw_clock(canvas: Canvas, session: Session) -> None:
    clock = session.play.timers.clock
    if clock is None:
        return
    left = min(max((clock.left or 0) if clock.ends is None else clock.ends - session.now, 0), clock.length)
    width, share = canvas.width - 11, left / clock.length
    ink = "green" if share > 1 / 2 else "yellow" if share > 1 / 4 else "red"
    mine = session.play.actor == session.seat
    full = round(width * share)
    bar = [(("▄" if mine else "━") * full, ink if mine else "faint"), ("·" * (width - full), "line")]
    canvas.write(2, 0, [*bar, (f" {left / 1000:4.1f} s", ink if mine else "faint")])


def draw_prompt(canvas: Canvas, session: Session) -> None:
    prompt, pause = session.play.prompt, session.play.timers.pause
    words = say("pause.asleep") if pause and pause.reason == "asleep" else session.phrases.ask(prompt)
    if session.notice:
        canvas.centre(0, f" {session.notice} ", "alarm")
    else:
        canvas.centre(0, f" {words} ", "lit" if prompt.mine else "")


def draw_keys(canvas: Canvas, keys: Iterable[Key]) -> None:
    line: Line = []
    for key in keys:
        key_ink, word_ink = ("lit", "lit") if key.due else ("key", "") if key.works else ("faint", "faint")
        line += [(f" {key.name} ", key_ink), (f" {key.does}", word_ink), (" ", "lit" if key.due else "")]
        line.append((" ", ""))
    # The gaps go first, when there is no room.
    canvas.centre(0, line if length(line) <= canvas.width else [run for run in line if run != (" ", "")])


def keys_in_round(controls: Controls, width: int) -> list[Key]:
    session, play = controls.session, controls.session.play
    if play.timers.pause:
        return [Key("P", say("control.resume"), due=True)]
    edition, can_play = session.edition, session.has_honest_play
    keys = [Key("1-9 ←→ ⏎", say("terminal.play"), bool(controls.choice.options))]
    if (pages := len(hand_pages(controls, width))) > 1:
        keys = [Key("←→ ⏎", f"{controls.scroll + 1}/{pages}")]
    keys.append(
        Key(
            "D",
            say_in(session.room.settings.rules.edition, "control.draw"),
            session.may(Draw),
            session.may(Draw) and not can_play,
        )
    )
    stops = session.may(Pass) and play.phase == "run"
    if "play_drawn" in edition.options and not stops:
        keys.append(Key("K", say("control.pass"), session.may(Pass)))
    elif session.room.settings.rules.multiples and not edition.clocked:
        keys.append(Key("K", say("control.stop"), stops, stops))
    if edition.race:
        keys.append(_space_bar(controls))
    calls = session.may(CallUno) and (can_play or play.open_seat == session.seat or len(play.legal) == 1)
    keys.append(Key("U", say("control.uno"), session.may(CallUno), calls))
    return [*keys, Key("C", say("control.catch"), session.may(Catch), session.may(Catch))]


def _space_bar(controls: Controls) -> Key:
    session, race, space = controls.session, controls.racer.race, say("keys.space_bar")
    if race and race.stage != "lot":
        doing = {"staked": "control.timer", "cued": RACES[race.kind].words.go}
        return Key(space, say(doing.get(race.stage, "control.wait")), due=True)
    if not session.edition.clocked:
        return Key(space, say("race.duel"), False)
    if session.may(Slap):
        return Key(space, say("control.slap"), due=True)
    due = session.may(Press) and (session.play.phase == "run" or not session.has_honest_play)
    main = say("control.pass" if session.play.phase == "drawn" else "control.press")
    return Key(space, main, session.may(Press), due)
