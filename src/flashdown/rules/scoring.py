"""Totals and winners, from the points left in each hand. It needs no cards."""

from collections.abc import Sequence
from operator import add

from msgspec import Struct

from flashdown.rules.options import Rules


class Score(Struct, frozen=True):
    out: int
    left: tuple[int, ...]  # The points left in each hand.
    gained: tuple[int, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]  # Empty while the match goes on.


def score_round(
    rules: Rules, before: Sequence[int], out: int, left: Sequence[int], sides: Sequence[int] = ()
) -> Score:
    """Seats with the same number in `sides` score together. Without it, the rules say who does."""
    sides = sides or _sides(rules, len(before))
    held = dict.fromkeys(sides, 0)
    for side, points in zip(sides, left, strict=True):
        held[side] += points
    if rules.scoring == "winner":
        gained = tuple([sum(left) - held[side] if side == sides[out] else 0 for side in sides])
    else:
        gained = tuple([held[side] for side in sides])
    totals = tuple(map(add, before, gained))
    return Score(out, tuple(left), gained, totals, winners(rules, totals, out, sides))


def _sides(rules: Rules, players: int) -> Sequence[int]:
    return [*range(players // 2)] * 2 if rules.partners else range(players)


def winners(rules: Rules, totals: Sequence[int], out: int, sides: Sequence[int] = ()) -> tuple[int, ...]:
    if rules.scoring == "winner":
        sides = sides or _sides(rules, len(totals))
        won = totals[out] >= rules.target
        return tuple([seat for seat, side in enumerate(sides) if side == sides[out]]) if won else ()
    if max(totals) < rules.target:
        return ()
    return tuple(seat for seat, total in enumerate(totals) if total == min(totals))


def worst_total(rules: Rules, totals: Sequence[int]) -> int:
    return min(totals) if rules.scoring == "winner" else max(totals)
