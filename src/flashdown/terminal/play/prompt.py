"""What the table is waiting for, in one sentence."""

from typing import NamedTuple

from flashdown.rules.moves import Catch, Challenge, Pass, Slap
from flashdown.table.protocol.updates import RaceInfo
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say


class Prompt(NamedTuple):
    words: str
    mine: bool = False  # Whether it is the player who must act.


def prompt(session: Session) -> Prompt:
    play, timers, names = session.play, session.play.timers, session.names
    if play.phase == "over":
        return Prompt(say("refused.round_over"))
    if timers.pause:
        return Prompt(say("pause.asleep" if timers.pause.reason == "asleep" else "refused.paused"))
    if timers.count_ends is not None:
        return Prompt(say("prompt.count"))
    if timers.race:
        return _in_race(timers.race, session)
    if timers.uno_wait and play.open_seat is not None:
        if play.open_seat == session.seat:
            return Prompt(say("prompt.call"), mine=True)
        catches = session.may(Catch)
        return Prompt(
            say("prompt.catch" if catches else "prompt.one_card", seat=names[play.open_seat]), catches
        )
    if play.actor is None:
        return Prompt(say("prompt.race_coming"))
    if play.actor == session.seat:
        return Prompt(_own_turn(session), mine=True)
    if session.plays:
        return Prompt(say("prompt.jump_in"), mine=True)
    if play.stack and play.attack:
        return Prompt(say("stack.faced", seat=names[play.actor], count=play.stack))
    key = "prompt.answering" if play.phase == "answering" else "prompt.turn_of"
    return Prompt(say(key, seat=names[play.actor]))


def attacker(session: Session) -> str:
    attack = session.play.attack
    return session.names[attack.seat] if attack and attack.seat is not None else ""


def _in_race(race: RaceInfo, session: Session) -> Prompt:
    if race.stage == "lot":
        return Prompt(say("prompt.lot"))
    if session.seat not in race.racers:
        first, second = (session.names[racer] for racer in race.racers[:2])
        return Prompt(say(f"prompt.watch_{race.kind}", first=first, second=second))
    return Prompt(say("prompt.timer" if race.stage == "staked" else f"prompt.{race.kind}"), mine=True)


def _own_turn(session: Session) -> str:
    play = session.play
    if play.phase == "naming":
        return say("prompt.name")
    if play.phase == "answering" and play.stack:
        return say("terminal.stack" if session.plays else "prompt.no_stack", count=play.stack)
    if play.phase == "answering":
        return say("prompt.answer" if session.may(Challenge) else "prompt.own_card", seat=attacker(session))
    if play.phase == "pressing":
        return say("refused.slap_now" if session.may(Slap) else "refused.press_now")
    if play.phase == "drawn":
        return say("prompt.drawn_pass" if session.may(Pass) else "prompt.drawn_press")
    if not session.has_honest_play:
        return say("prompt.draw")
    if not any(each.card.color for each in session.plays):
        return say("prompt.play_wild")
    color = say(f"color.{play.color}")
    if play.top.color:
        return say("prompt.play", color=color, symbol=say(f"a.{play.top.symbol}"))
    return say("prompt.play_color", color=color)
