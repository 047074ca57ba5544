"""Who scores together, and what they are called."""

from collections.abc import Sequence

from flashdown.rules.options import Rules, partner_of
from flashdown.terminal.words import say

Side = tuple[int, ...]


def side_of(rules: Rules, seat: int, players: int) -> Side:
    """The seat, and its partner if it has one, in seat order."""
    partner = partner_of(rules, seat, players)
    return (seat,) if partner is None else (min(seat, partner), max(seat, partner))


def sides_of(rules: Rules, players: int) -> list[Side]:
    return list(dict.fromkeys(side_of(rules, seat, players) for seat in range(players)))


def side_name(side: Side, names: Sequence[str]) -> str:
    return " & ".join(names[seat] for seat in side)


def who_wins(rules: Rules, winners: Side, names: Sequence[str]) -> str:
    sides = [side_name(side, names) for side in sides_of(rules, len(names)) if side[0] in winners]
    key = "sheet.wins.pair" if rules.partners and len(sides) == 1 else "sheet.wins"
    return say(key, names=", ".join(sides), count=len(winners))
