"""What a simulation found, as figures, a table and a picture."""

from collections import Counter
from collections.abc import Mapping
from math import ceil, sqrt
from pathlib import Path
from statistics import fmean
from typing import Final, get_args

from msgspec import Struct
from rich import box
from rich.table import Table
from rich.text import Text

from flashdown.lab.batch import Simulation, Totals
from flashdown.lab.pace import seconds_to_think
from flashdown.rules.editions import edition_named
from flashdown.rules.events import BY_CHOICE, Cause
from flashdown.rules.formats.phrases import counted
from flashdown.rules.options import RULE_FIELDS
from flashdown.table.play.minutes import BETWEEN_ROUNDS, match_minutes
from flashdown.table.protocol.settings import TABLE_FIELDS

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


class Setup(Struct, frozen=True):
    """What the user asked for that a `Simulation` does not hold."""

    players: tuple[str, ...]  # As they were typed.
    names: tuple[str, ...]
    races: str | None  # `reflex` or `luck`. None if the game has none.
    ignored: dict[str, str]  # Each option or flag that plays no part, with the reason.


class Spread(Struct, frozen=True):
    """Eight in ten are from `p10` to `p90`."""

    mean: float
    margin: float | None  # Of the mean, at 95%. A single match gives none.
    p10: float
    median: float
    p90: float


class Matches(Struct, frozen=True):
    count: int
    unfinished: int
    shared: int
    wins: list[int]
    intervals: list[tuple[float, float]]
    rounds: Spread
    minutes: Spread
    lobby_minutes: tuple[float, float]
    pace: dict[str, float]


class Report(Struct, frozen=True):
    """Each list is in the order of `players`, but `wins_by_seat` goes to the left from whoever began."""

    edition: str
    rules: dict[str, object]
    changed: dict[str, object]
    ignored: dict[str, str]
    races: str | None
    reflexes: list[int] | None
    seed: int
    players: tuple[str, ...]
    names: tuple[str, ...]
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
    matches: Matches | None


def report(simulation: Simulation, setup: Setup, totals: Totals, seconds: float) -> Report:
    players, rounds = range(len(simulation.players)), totals.lengths.total()
    moves = sum(length * count for length, count in totals.lengths.items())
    shares = {"shortest": 0, "median": 0.5, "p95": 0.95, "longest": 1}
    edition = edition_named(simulation.rules.edition)
    causes = [
        each for each in get_args(Cause) if each not in BY_CHOICE and (edition.owes_draws or each != "hit")
    ]
    rules = {name: getattr(simulation.rules, name) for name in edition.options}
    return Report(
        edition=simulation.rules.edition,
        rules=rules,
        changed=_changed(rules, setup, simulation.whole_matches),
        ignored=setup.ignored,
        races=setup.races,
        reflexes=[each.median for each in simulation.reflexes] if setup.races == "reflex" else None,
        seed=simulation.seed,
        players=setup.players,
        names=setup.names,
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
        matches=_matches(simulation, totals) if simulation.whole_matches else None,
    )


def _changed(rules: Mapping[str, object], setup: Setup, whole_matches: bool) -> dict[str, object]:
    """The options that were played with, and are not the standard."""
    fields, options = RULE_FIELDS | TABLE_FIELDS, {**rules, "races": setup.races}
    unused = {*setup.ignored, *(() if whole_matches else ("target",))}
    return {
        name: value
        for name, value in options.items()
        if name not in unused and value not in (None, fields[name].default)
    }


def _matches(simulation: Simulation, totals: Totals) -> Matches:
    rules, players, winners = simulation.rules, len(simulation.players), totals.match_winners
    wins = [sum(count for side, count in winners.items() if player in side) for player in range(players)]
    lobby = match_minutes(rules, players, seconds_to_think(rules))
    return Matches(
        count=winners.total(),
        unfinished=winners[frozenset()],
        shared=sum(count for side, count in winners.items() if len(side) > (2 if rules.partners else 1)),
        wins=wins,
        intervals=[wilson(won, winners.total()) for won in wins],
        rounds=_spread(totals.match_rounds),
        minutes=_spread(totals.match_seconds, unit=60),
        lobby_minutes=(round(lobby.short, 2), round(lobby.long, 2)),
        pace={"move": seconds_to_think(rules), "between_rounds": BETWEEN_ROUNDS},
    )


def _spread(counts: Counter[int], unit: int = 1) -> Spread:
    size, mean = counts.total(), fmean(counts, counts.values())
    variance = fmean([(value - mean) ** 2 for value in counts], counts.values())
    margin = round(_Z * sqrt(variance / (size - 1)) / unit, 2) if size > 1 else None
    tenths = [round(_quantile(counts, share) / unit, 2) for share in (0.1, 0.5, 0.9)]
    return Spread(round(mean / unit, 2), margin, *tenths)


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


def _sides(found: Report) -> list[tuple[str, int]]:
    """Each player or pair, with a place in the lists that has its wins and points."""
    names, size = found.names, 2 if found.rules.get("partners") else 1
    return [(" & ".join(names[place : place + size]), place) for place in range(0, len(names), size)]


def _title(found: Report) -> str:
    game = found.edition.capitalize()
    if not found.matches:
        return f"{counted(found.rounds, 'round')} of {game}"
    length = f"to {target:,} points" if (target := found.rules["target"]) else "of one round each"
    return f"{counted(found.matches.count, 'match', 'matches')} of {game} {length}"


def ignored_lines(ignored: Mapping[str, str]) -> list[str]:
    """A line for each reason."""
    return [
        f"Ignored, since {reason}: {', '.join(name for name in ignored if ignored[name] == reason)}."
        for reason in dict.fromkeys(ignored.values())
    ]


def _setup_lines(found: Report) -> list[str]:
    spelled = ", ".join(f"{name}={str(value).lower()}" for name, value in found.changed.items())
    if not found.reflexes:
        reflexes = (
            f"none count, since {'races are settled by lot' if found.races else 'this game has no races'}"
        )
    elif len(set(found.reflexes)) == 1:
        reflexes = f"{found.reflexes[0]} ms each, so a race is an even chance"
    else:
        reflexes = ", ".join(
            f"{name} {time} ms" for name, time in zip(found.names, found.reflexes, strict=True)
        )
    rules = f"standard, but for {spelled}" if spelled else "standard"
    return [f"Rules: {rules}.", f"Reflexes: {reflexes}.", *ignored_lines(found.ignored)]


def _table(title: str, *headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    table.add_column(title, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _win_cells(won: int, played: int) -> tuple[str, Text, str]:
    low, high = wilson(won, played)
    return f"{won:,}", Text(f"{won / played:.1%}", "bold"), f"{low:.1%} to {high:.1%}"


def _match_parts(found: Report, matches: Matches, side: str) -> list[Text | Table]:
    wins = _table(side, "Matches won", "Rate", "95% interval")
    for name, place in _sides(found):
        wins.add_row(Text(name), *_win_cells(matches.wins[place], matches.count))
    lengths = _table("A match takes", "Mean", "95% interval", "Median", "8 in 10")
    for name, each, digits in (("Rounds", matches.rounds, 0), ("Minutes", matches.minutes, 1)):
        mean, margin = each.mean, each.margin
        interval = "" if margin is None else f"{max(mean - margin, 0):.1f} to {mean + margin:.1f}"
        usual = f"{each.p10:.{digits}f} to {each.p90:.{digits}f}"
        lengths.add_row(name, f"{mean:.1f}", interval, f"{each.median:.{digits}f}", usual)
    short, long = matches.lobby_minutes
    notes = [
        f"The pace is assumed, not measured: {matches.pace['move']:g} s a move, the table's time for presses "
        f"and races, and {matches.pace['between_rounds']:g} s between rounds. Nobody runs out of time.",
        f"From the rules alone, the lobby expects about {max(round(short), 1)} to {ceil(long)} minutes.",
    ]
    if matches.shared:
        notes.append(f"{counted(matches.shared, 'match was', 'matches were')} tied, and won by all who tied.")
    if matches.unfinished:
        stopped = counted(matches.unfinished, "match was", "matches were")
        notes.append(f"{stopped} stopped in an endless round, so the true lengths are greater.")
    return [wins, lengths, Text("\n".join(notes))]


def _seats(found: Report) -> Table:
    table = _table("Seat, from the first to play", "Rounds won", "Rate", "95% interval")
    seats, sides = len(found.players), len(_sides(found))
    for seat, won in enumerate(found.wins_by_seat[:sides]):
        table.add_row(" and ".join(_ORDINALS[seat:seats:sides]), *_win_cells(won, found.rounds))
    return table


def _penalties(found: Report) -> Table:
    causes = {_CAUSES[cause]: cards for cause, cards in found.penalties.items() if any(cards)}
    # With a heading on two lines, there is room for every cause beside the names.
    table = _table("Penalty cards\na round", *("\n".join(cause.rsplit(" ", 1)) for cause in causes))
    for place, name in enumerate(found.names):
        table.add_row(Text(name), *(f"{cards[place] / found.rounds:.2f}" for cards in causes.values()))
    return table


def as_text(found: Report) -> list[Text | Table]:
    side, lengths = "Pair" if found.rules.get("partners") else "Player", found.lengths
    wins = _table(side, "Rounds won", "Rate", "95% interval", "Points a round")
    for name, place in _sides(found):
        points = f"{found.points[place] / found.rounds:.1f}"
        wins.add_row(Text(name), *_win_cells(found.wins[place], found.rounds), points)
    stopped = counted(found.unfinished, "round was", "rounds were")
    ending = f" {stopped} stopped without a winner." if found.unfinished else ""
    return [
        Text(f"{_title(found)}, seed {found.seed}.{ending}", "bold"),
        Text("\n".join(_setup_lines(found))),
        *(_match_parts(found, found.matches, side) if found.matches else ()),
        wins,
        _seats(found),
        Text(
            f"Moves in a round: mean {lengths['mean']:.1f}, median {lengths['median']}, "
            f"95% within {lengths['p95']}, longest {lengths['longest']}."
        ),
        _penalties(found),
        Text(
            f"{found.moves:,} moves in {found.seconds:.1f} s, {found.moves / found.seconds:,.0f} a second.",
            "dim",
        ),
    ]


def plot(found: Report, totals: Totals, file: Path) -> None:
    """The win rates and the lengths, of the matches if there were any, or else of the rounds."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    if found.matches:
        noun, played, lengths, unit = "Matches", found.matches.count, totals.match_seconds, 60
        measure = "Minutes in a match, at an assumed pace"
    else:
        noun, played, lengths, unit = "Rounds", found.rounds, totals.lengths, 1
        measure = "Moves in a round"
    wins, intervals = (found.matches or found).wins, (found.matches or found).intervals
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    figure.suptitle(_title(found), fontweight="bold")
    left, right = figure.subplots(1, 2)
    names, places = zip(*_sides(found), strict=True)
    rates = [wins[place] / played for place in places]
    errors = [
        [abs(rate - intervals[place][end]) for rate, place in zip(rates, places, strict=True)]
        for end in (0, 1)
    ]
    bars = left.barh(places, rates, xerr=errors, color="#5b3fd9", capsize=4, height=0.6 * places[1])
    left.set_yticks(places, names, parse_math=False)  # A file's name may have dollar signs.
    left.bar_label(bars, [f"{rate:.1%}" for rate in rates], padding=6)
    left.axvline(1 / len(rates), color="#888", linestyle=":")
    left.set(xlabel=f"{noun} won, with 95% intervals", xlim=(0, max(high for _, high in intervals) * 1.2))
    left.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    left.invert_yaxis()
    longest = _quantile(lengths, 0.995)
    width = longest // 40 + 1
    right.hist(
        [length / unit for length in lengths],
        [edge / unit for edge in range(0, longest + width + 1, width)],
        weights=list(lengths.values()),
        color="#12a55c",
    )
    right.set(xlabel=measure, ylabel=noun)
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=150)
