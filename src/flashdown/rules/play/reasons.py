"""Why a move is not among the legal ones. It decides nothing: it only finds the most helpful reason."""

from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Decline,
    Draw,
    NameColor,
    Pass,
    Play,
    Press,
    SeatMove,
    Slap,
)
from flashdown.rules.phases import Answering, Drawn, Naming, Over, Owing, Pressing, Racing, Run, Threat, Turn
from flashdown.rules.play.play_options import matching
from flashdown.rules.play.round_state import RoundState
from flashdown.rules.refusal import Refusal


def explain(round_: RoundState, move: SeatMove) -> Refusal:
    phase = round_.phase
    if move.seat not in round_.seats:
        return Refusal("no_such_seat")
    assert not isinstance(phase, Over)
    if isinstance(move, CallUno):
        return _call(round_, move.seat)
    if isinstance(move, Decline):
        return Refusal("nothing_to_answer")
    if isinstance(move, Catch):
        if move.target == round_.partner_of(move.seat):
            return Refusal("own_partner")
        return Refusal("catch_self" if move.target == move.seat else "nobody_to_catch")
    if isinstance(phase, Racing):
        return Refusal("race_first")
    if move.seat != phase.seat:
        if isinstance(move, Play) and round_.jumps_in(move.card):
            return _play(round_, move) if isinstance(phase, Turn) else Refusal("beaten", seat=phase.seat)
        return Refusal("not_your_turn", seat=phase.seat)
    match phase:
        case Naming():
            return Refusal("name_first")
        case Answering(threat=threat):
            return _answer(round_, move, threat)
        case Owing():
            return Refusal("press_owed")
        case Pressing(may_slap=True):
            return Refusal("slap_now")
        case Pressing():
            return Refusal("no_slap" if isinstance(move, Slap) else "press_now")
        case Drawn(card=drawn):
            if isinstance(move, Play) and move.card is drawn:
                return _play(round_, move)
            if isinstance(move, (Pass, Press)) and isinstance(round_.turn_moves()[-1], Play):
                return Refusal("must_play_drawn", card=drawn)
            if isinstance(move, Pass):  # Refused only in Flash, where the Player Button keeps the card.
                return Refusal("press_now")
            return Refusal("only_drawn", card=drawn)
        case Run():
            if isinstance(move, Play) and move.card.symbol == round_.top.symbol:
                return _play(round_, move)
            return (
                Refusal("press_now")
                if isinstance(move, Pass)
                else Refusal("only_run", symbol=round_.top.symbol)
            )
        case Turn():
            return _in_turn(round_, move)


def _answer(round_: RoundState, move: SeatMove, threat: Threat) -> Refusal:
    if isinstance(move, Challenge):
        if threat.card.symbol != WILD_DRAW_FOUR or not round_.rules.bluffing:
            return Refusal("no_challenge")
        return Refusal("own_card" if threat.by == move.seat else "own_partner")
    if isinstance(move, Play) and round_.stacks(move.card, threat):
        return _play(round_, move)
    if round_.rules.stacking:
        return Refusal("stack_or_accept", symbol=threat.card.symbol, count=threat.count)
    return Refusal("answer_first")


def _in_turn(
    round_: RoundState, move: Play | Draw | Pass | NameColor | Accept | Challenge | Press | Slap
) -> Refusal:
    match move:
        case Play():
            return _play(round_, move)
        case Draw():
            return Refusal("must_play" if round_.piles.can_draw else "nothing_to_draw")
        case Pass() | Press() | Slap():
            return Refusal("play_or_draw")
        case NameColor():
            return Refusal("color_is_set", color=round_.color)
        case Accept() | Challenge():
            return Refusal("nothing_to_answer")


def _play(round_: RoundState, move: Play) -> Refusal:
    if move.card not in round_.hands[move.seat]:
        return Refusal("not_in_hand", card=move.card)
    if move.card not in round_.playable(move.seat):
        if move.card in matching(round_.color, round_.top.symbol):
            return Refusal("no_bluffing", color=round_.color)
        if round_.top.color is None:
            return Refusal("wrong_color", color=round_.color)
        return Refusal("no_match", color=round_.color, symbol=round_.top.symbol)
    options = round_.play_options(move.seat, move.card)
    if not options:
        return Refusal("not_last", card=move.card)
    if move.color not in {option.color for option in options}:
        return Refusal("needs_color" if move.color is None else "takes_no_color")
    if move.target not in {option.target for option in options}:
        if options[0].target is None:
            return Refusal("takes_no_target")
        names_partner = move.target is not None and move.target == round_.partner_of(move.seat)
        return Refusal("own_partner" if names_partner else "needs_target")
    most = options[-1].stake
    return Refusal("takes_no_stake") if most is None else Refusal("needs_stake", count=most)


def _call(round_: RoundState, seat: int) -> Refusal:
    held = len(round_.hands[seat])
    if held < 2 or round_.called == seat:
        return Refusal("no_call_needed")
    return Refusal("call_too_soon" if held == 2 else "call_with_more")
