"""Totals and winners, from the points left in each hand. It needs no cards."""

from collections.abc import Sequence

from msgspec import Struct

from flashdown.rules.options import Rules


class Score(Struct, frozen=True):
    out: int
    left: tuple[int, ...]  # The points left in each hand.
    gained: tuple[int, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]  # Empty while the match goes on.


def score_round(rules: Rules, before: Sequence[int], out: int, left: Sequence[int]) -> Score:
    seats = range(len(before))
    gained = [sum(left) if seat == out else 0 for seat in seats] if rules.scoring == "winner" else left
    totals = tuple(before[seat] + gained[seat] for seat in seats)
    return Score(out, tuple(left), tuple(gained), totals, winners(rules, totals, out))


def winners(rules: Rules, totals: Sequence[int], out: int) -> tuple[int, ...]:
    if rules.scoring == "winner":
        return (out,) if totals[out] >= rules.target else ()
    if max(totals) < rules.target:
        return ()
    return tuple(seat for seat, total in enumerate(totals) if total == min(totals))


def worst_total(rules: Rules, totals: Sequence[int]) -> int:
    return min(totals) if rules.scoring == "winner" else max(totals)
