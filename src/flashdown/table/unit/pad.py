"""The score pad. It keeps what was entered and works the totals out, so any entry can be corrected."""

from typing import Final

from msgspec.structs import replace

from flashdown.rules.match import ROUNDS
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, Edition, Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import score_round, worst_total
from flashdown.table.messages import Rematch, Rename, Sit, Stand, Tally, Untally
from flashdown.table.names import distinct_name, tidy_name
from flashdown.table.record import Padded, PadRound
from flashdown.table.updates import PadInfo, PadRow

PLAYER_BUTTONS: Final = 6
MOST_ROUNDS: Final = 200


def most_players(edition: Edition) -> int:
    return PLAYER_BUTTONS if edition == "flash" else MAX_PLAYERS


def deck_points(edition: Edition) -> int:
    return sum(card.points for card in ROUNDS[edition].deck)


def blank_pad(edition: Edition) -> Padded:
    """Flash's players join by their buttons. Showdown's unit has none, so its pad starts with two."""
    return Padded(() if edition == "flash" else tuple(range(1, MIN_PLAYERS + 1)))


def changed(
    pad: Padded, message: Sit | Stand | Rename | Tally | Untally | Rematch, edition: Edition
) -> Padded:
    """Raises IllegalMoveError with the cause, if the change makes no sense."""
    match message:
        case Sit(number):
            _check_numbers({number}, edition)
            return replace(pad, players=tuple(sorted({*pad.players, number})))
        case Stand(number):
            if edition != "flash" and len(pad.players) <= MIN_PLAYERS:
                raise IllegalMoveError(Refusal("two_needed"))
            return replace(pad, players=tuple(each for each in pad.players if each != number))
        case Rename(number, name):
            _check_numbers({number}, edition)
            others = {each: own for each, own in pad.names.items() if each != number}
            named = {number: distinct_name(tidy_name(name), others.values())} if name.strip() else {}
            return replace(pad, names=others | named)
        case Tally(place, out, left):
            entry = PadRound(out, left)
            if place > len(pad.rounds):
                raise IllegalMoveError(Refusal("stale"))
            if place >= MOST_ROUNDS:
                raise IllegalMoveError(Refusal("pad_full", count=MOST_ROUNDS))
            _check_round(entry, edition)
            return replace(pad, rounds=(*pad.rounds[:place], entry, *pad.rounds[place + 1 :]))
        case Untally(place, rounds):
            if rounds != len(pad.rounds):  # Or a doubled message would take out two.
                raise IllegalMoveError(Refusal("stale"))
            return replace(pad, rounds=pad.rounds[:place] + pad.rounds[place + 1 :])
        case Rematch():
            return replace(pad, rounds=())


def check_pad(pad: Padded, edition: Edition) -> None:
    _check_numbers({*pad.players, *pad.names}, edition)
    for entry in pad.rounds:
        _check_round(entry, edition)


def _check_numbers(numbers: set[int], edition: Edition) -> None:
    if not all(1 <= number <= most_players(edition) for number in numbers):
        raise IllegalMoveError(Refusal("no_such_player"))


def _check_round(entry: PadRound, edition: Edition) -> None:
    _check_numbers({entry.out, *entry.left}, edition)
    if not entry.left or entry.out in entry.left:
        raise IllegalMoveError(Refusal("two_needed"))
    if min(entry.left.values()) < 0 or sum(entry.left.values()) > deck_points(edition):
        raise IllegalMoveError(Refusal("too_many_points", count=deck_points(edition)))


def add_up(pad: Padded, rules: Rules) -> PadInfo:
    """A latecomer starts with the worst total. The first round that has winners decides the match."""
    totals: dict[int, int] = {}
    rows: list[PadRow] = []
    winners: list[int] = []
    worst = 0
    for entry in pad.rounds:
        numbers = sorted({entry.out, *entry.left})
        before = [totals.get(number, worst) for number in numbers]
        left = [entry.left.get(number, 0) for number in numbers]
        score = score_round(rules, before, numbers.index(entry.out), left)
        totals |= zip(numbers, score.totals, strict=True)
        worst = worst_total(rules, score.totals)
        winners = winners or [numbers[seat] for seat in score.winners]
        rows.append(PadRow(entry.out, entry.left, dict(zip(numbers, score.gained, strict=True))))
    return PadInfo(pad.players, pad.names, rows, dict.fromkeys(pad.players, worst) | totals, winners)
