"""What a simulation found, as figures, a table and a picture."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from typing import Final, get_args

from msgspec import Struct
from rich import box
from rich.table import Table
from rich.text import Text

from flashdown.lab.batch import Simulation, Totals
from flashdown.rules.editions import edition_named
from flashdown.rules.events import BY_CHOICE, Cause
from flashdown.rules.options import SCORING

_Z: Final = 1.959964  # Of a 95% interval.
_ORDINALS: Final = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 11)))
_CAUSES: Final = {
    "draw2": "Draw Two",
    "draw4": "Wild Draw Four",
    "bluff": "Bluff exposed",
    "challenge": "Wrong challenge",
    "caught": "No UNO call",
    "timeout": "Out of time",
    "slap": "Slap lost",
    "duel": "Duel lost",
    "hit": "Owed presses",
}


class Report(Struct, frozen=True):
    """Each list is in the order of `players`, but `wins_by_seat` goes to the left from whoever began."""

    edition: str
    rules: dict[str, object]
    seed: int
    players: tuple[str, ...]
    rounds: int
    unfinished: int
    moves: int
    seconds: float
    wins: list[int]
    intervals: list[tuple[float, float]]
    points: list[int]
    lengths: dict[str, float]
    penalties: dict[str, list[int]]
    wins_by_seat: list[int]


def report(simulation: Simulation, totals: Totals, seconds: float) -> Report:
    players, rounds = range(len(simulation.players)), totals.lengths.total()
    moves = sum(length * count for length, count in totals.lengths.items())
    shares = {"shortest": 0, "median": 0.5, "p95": 0.95, "longest": 1}
    owes_draws = edition_named(simulation.rules.edition).owes_draws
    causes = [cause for cause in get_args(Cause) if cause not in BY_CHOICE and (owes_draws or cause != "hit")]
    return Report(
        edition=simulation.rules.edition,
        rules={
            name: getattr(simulation.rules, name) for name in edition_named(simulation.rules.edition).options
        },
        seed=simulation.seed,
        players=simulation.players,
        rounds=rounds,
        unfinished=rounds - totals.wins.total() // (2 if simulation.rules.partners else 1),
        moves=moves,
        seconds=round(seconds, 4),
        wins=[totals.wins[player] for player in players],
        intervals=[wilson(totals.wins[player], rounds) for player in players],
        points=[totals.points[player] for player in players],
        lengths={"mean": round(moves / rounds, 2)}
        | {key: _quantile(totals.lengths, share) for key, share in shares.items()},
        penalties={cause: [totals.penalties[player, cause] for player in players] for cause in causes},
        wins_by_seat=[totals.seat_wins[seat] for seat in players],
    )


def wilson(wins: int, rounds: int) -> tuple[float, float]:
    """A 95% interval that stays sound for few rounds, and near 0 and 1."""
    middle = (wins + _Z**2 / 2) / (rounds + _Z**2)
    half = _Z * sqrt(wins * (rounds - wins) / rounds + _Z**2 / 4) / (rounds + _Z**2)
    return round(max(middle - half, 0), 5), round(min(middle + half, 1), 5)


def _quantile(counts: Counter[int], share: float) -> int:
    below = 0
    for value in sorted(counts):
        below += counts[value]
        if below >= share * counts.total():
            break
    return value


def labels(players: Sequence[str]) -> list[str]:
    """A class goes by its name, and players that are alike get their place in the list."""
    names = [player.rpartition(":")[2].strip() for player in players]
    return [f"{name} {place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]


def _sides(found: Report) -> list[tuple[str, int]]:
    """Each player or pair, with a place in the lists that has its wins and points."""
    names, size = labels(found.players), 2 if found.rules.get("partners") else 1
    return [(" & ".join(names[place : place + size]), place) for place in range(0, len(names), size)]


def _rules(found: Report) -> Text:
    """As a file of rules would have them. Single rounds have no use for the scoring."""
    spelled = [f"{name}={str(value).lower()}" for name, value in found.rules.items() if name not in SCORING]
    return Text(f"Rules: {', '.join(spelled)}.")


def _seats(found: Report) -> Table:
    table = Table("Seat, from the first to play", box=box.SIMPLE_HEAD)
    for heading in ("Wins", "Rate", "95% interval"):
        table.add_column(heading, justify="right")
    seats, sides = len(found.players), len(_sides(found))
    for seat, won in enumerate(found.wins_by_seat[:sides]):
        name = " and ".join(_ORDINALS[seat:seats:sides])
        low, high = wilson(won, found.rounds)
        table.add_row(name, f"{won:,}", f"{won / found.rounds:.1%}", f"{low:.1%} to {high:.1%}")
    return table


def as_text(found: Report) -> list[Text | Table]:
    names, lengths = labels(found.players), found.lengths
    wins = Table("Pair" if found.rules.get("partners") else "Player", box=box.SIMPLE_HEAD)
    for heading in ("Wins", "Rate", "95% interval", "Points a round"):
        wins.add_column(heading, justify="right")
    for name, place in _sides(found):
        won, (low, high), points = found.wins[place], found.intervals[place], found.points[place]
        rate = Text(f"{won / found.rounds:.1%}", "bold")
        wins.add_row(Text(name), f"{won:,}", rate, f"{low:.1%} to {high:.1%}", f"{points / found.rounds:.1f}")
    causes = [cause for cause, cards in found.penalties.items() if any(cards)]
    penalties = Table("Penalty cards a round", box=box.SIMPLE_HEAD)
    for cause in causes:
        penalties.add_column(_CAUSES[cause], justify="right")
    for place, name in enumerate(names):
        penalties.add_row(
            Text(name), *(f"{found.penalties[cause][place] / found.rounds:.2f}" for cause in causes)
        )
    stopped = f" {found.unfinished:,} were stopped without a winner." if found.unfinished else ""
    return [
        Text(f"{found.rounds:,} rounds of {found.edition.capitalize()}, seed {found.seed}.{stopped}", "bold"),
        _rules(found),
        wins,
        _seats(found),
        Text(
            f"Moves in a round: mean {lengths['mean']:.1f}, median {lengths['median']}, "
            f"95% within {lengths['p95']}, longest {lengths['longest']}."
        ),
        penalties,
        Text(
            f"{found.moves:,} moves in {found.seconds:.1f} s, {found.moves / found.seconds:,.0f} a second.",
            "dim",
        ),
    ]


def plot(found: Report, lengths: Counter[int], file: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(10, 3.8), layout="constrained")
    figure.suptitle(f"{found.rounds:,} rounds of {found.edition.capitalize()}", fontweight="bold")
    left, right = figure.subplots(1, 2)
    names, places = zip(*_sides(found), strict=True)
    rates = [found.wins[place] / found.rounds for place in places]
    errors = [
        [abs(rate - found.intervals[place][end]) for rate, place in zip(rates, places, strict=True)]
        for end in (0, 1)
    ]
    bars = left.barh(names, rates, xerr=errors, color="#5b3fd9", capsize=4, height=0.6)
    left.bar_label(bars, [f"{rate:.1%}" for rate in rates], padding=6)
    left.axvline(1 / len(rates), color="#888", linestyle=":")
    left.set(
        xlabel="Rounds won, with 95% intervals", xlim=(0, max(high for _, high in found.intervals) * 1.2)
    )
    left.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    left.invert_yaxis()
    longest = _quantile(lengths, 0.995)
    right.hist(
        list(lengths),
        range(0, longest + 2, longest // 40 + 1),
        weights=list(lengths.values()),
        color="#12a55c",
    )
    right.set(xlabel="Moves in a round", ylabel="Rounds")
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=150)
