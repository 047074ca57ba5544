"""What the table is waiting for, as one seat should be told it. The page and the terminal only word it."""

from collections.abc import Sequence
from itertools import takewhile

from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.events import Played, Took
from flashdown.rules.moves import Catch, Challenge, Pass, Play, Press, SeatMove, Slap
from flashdown.rules.race import RACES
from flashdown.rules.view import View
from flashdown.table.protocol.updates import Prompt, RaceInfo, Timers


def prompt_for(view: View, moves: Sequence[SeatMove], timers: Timers, auto_press: bool) -> Prompt:
    """`moves` are those that the table allows just now. With `auto_press`, it ends this seat's turns."""
    if view.phase == "over":
        return Prompt("refused.round_over")
    if timers.pause:
        return Prompt("refused.paused")
    if timers.count_ends is not None:
        return Prompt("prompt.count")
    if timers.waiting_for:
        return Prompt("prompt.waiting_for", seats=timers.waiting_for)
    if timers.race:
        return _in_race(timers.race, view.seat)
    if timers.uno_wait and view.open_seat is not None:
        if view.open_seat == view.seat:
            return Prompt("prompt.call", mine=True)
        catches = _has(moves, Catch)
        return Prompt("prompt.catch" if catches else "prompt.one_card", catches, (view.open_seat,))
    if view.turn is None:
        return Prompt("prompt.race_coming")
    if timers.delayed:
        return Prompt("prompt.delayed")
    if view.phase == "owing":
        if view.turn != view.seat:
            return Prompt("prompt.owed_by", seats=(view.turn,))
        return Prompt("prompt.owed_again" if _has_drawn(view) else "prompt.owed", True, card=view.top)
    if view.turn == view.seat:
        ends_itself = auto_press and view.phase == "pressing"
        return Prompt("prompt.ends_itself", True) if ends_itself else _own_turn(view, moves)
    if moves and _has(moves, Play):
        return Prompt("prompt.jump_in", mine=True)
    if view.attack and view.rules.stacking:
        return Prompt("stack.faced", seats=(view.turn,), count=view.stack)
    return Prompt("prompt.answering" if view.attack else "prompt.turn_of", seats=(view.turn,))


def _has_drawn(view: View) -> bool:
    since_the_card = takewhile(lambda event: not isinstance(event, Played), reversed(view.history))
    return any(isinstance(event, Took) and event.seat == view.seat for event in since_the_card)


def _in_race(race: RaceInfo, seat: int | None) -> Prompt:
    if race.stage == "lot":
        return Prompt("prompt.lot")
    words = RACES[race.kind].words
    if seat not in race.racers:
        return Prompt(words.watch, seats=race.racers)
    return Prompt("prompt.timer" if race.stage == "staked" else words.prompt, mine=True)


def _own_turn(view: View, moves: Sequence[SeatMove]) -> Prompt:
    cards = [move.card for move in moves if type(move) is Play]
    if view.phase == "naming":
        return Prompt("prompt.name", True)
    if view.attack and view.rules.stacking:
        key = "prompt.stack" if cards else "prompt.no_stack"
        return Prompt(key, True, card=cards[0] if cards else None, count=view.stack)
    if view.attack:
        attacker = () if view.attack.seat is None else (view.attack.seat,)
        unchallenged = "prompt.own_card" if view.attack.seat == view.seat else "prompt.partners_card"
        return Prompt("prompt.answer" if _has(moves, Challenge) else unchallenged, True, attacker)
    if view.phase == "pressing":
        return Prompt("refused.slap_now" if _has(moves, Slap) else "refused.press_now", True)
    if view.phase == "drawn":
        keeps = _has(moves, Pass) or _has(moves, Press)
        return Prompt("prompt.drawn" if keeps else "prompt.drawn_forced", True)
    if view.phase == "run":
        return Prompt("prompt.run", True, symbol=view.top.symbol)
    if any(card.color for card in cards):
        symbol = view.top.symbol if view.top.color else None
        return Prompt("prompt.play" if symbol else "prompt.play_color", True, color=view.color, symbol=symbol)
    honest = any(card.symbol != WILD_DRAW_FOUR for card in cards) or (cards and not view.would_bluff)
    return Prompt("prompt.play_wild" if honest else "prompt.draw", True)


def _has(moves: Sequence[SeatMove], kind: type[SeatMove]) -> bool:
    return kind in map(type, moves)
