"""The words and figures that the terminal's tables, the CSV and the page have in common."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Final

from flashdown.lab.report import ignored_lines
from flashdown.lab.tournament.results import EntrantResult, Standings, Unranked
from flashdown.rules.formats.phrases import counted
from flashdown.rules.options import read_rules
from flashdown.user_bots.finding import SKIPPED

OVERLAP: Final = "Where two intervals overlap, luck may have decided which of the two came first."
SHARED_PLACE: Final = "Equal results share a place, marked =."
NOBODY_RANKED: Final = "Nobody is ranked."


def title(found: Standings) -> str:
    deals = counted(found.rounds, "deal")
    return f"{found.edition.capitalize()} at {found.seats} seats, {deals} a seating, seed {found.seed}."


def unfinished(found: Standings) -> str:
    if not found.rounds_planned:
        return "Unfinished: no round has been played yet."
    played = f"{found.rounds_played:,} of {counted(found.rounds_planned, 'round')} played"
    return f"Unfinished: {played}. The places can still change."


def facts(found: Standings) -> Iterator[str]:
    standard = read_rules({"edition": found.edition, "target": 0})
    rules = {name: value for name, value in found.rules.items() if name not in found.ignored}
    changed = {name: value for name, value in rules.items() if value != getattr(standard, name)}
    if changed:
        yield f"House rules: {', '.join(f'{name} = {json.dumps(value)}' for name, value in changed.items())}."
    yield from ignored_lines(found.ignored)
    if found.rounds_played:
        yield f"{counted(found.rounds_played, 'round')} played, {found.no_winner:,} with no winner."
    if found.finished and (left_out := found.rounds_planned - found.rounds_played) > 0:
        yield (
            f"{counted(left_out, 'round')} left out, since a bot could not go on. "
            "Each is a forfeit for that bot, and no win for its rivals."
        )


def not_ranked(found: Standings) -> list[Unranked]:
    """With what was skipped, since that may be somebody's work."""
    return [*found.unranked, *(Unranked(name, False, f"is skipped: {SKIPPED}", []) for name in found.skipped)]


def places(found: Standings) -> list[str]:
    sharing = Counter(each.place for each in found.ranking)
    return [f"{'=' * (sharing[each.place] > 1)}{each.place}" for each in found.ranking]


def has_shared_place(found: Standings) -> bool:
    return len({each.place for each in found.ranking}) < len(found.ranking)


def interval(entrant: EntrantResult) -> str:
    return "{:.0f} to {:.0f}".format(*entrant.interval)


def counts(found: Standings, entrant: EntrantResult) -> dict[str, str]:
    """The last columns of its row in the ranking, by heading."""
    columns = {
        "Rounds": f"{entrant.rounds:,}",
        "Won": f"{entrant.wins / entrant.rounds:.1%}",
        "Forfeits": f"{entrant.forfeits:,}",
    }
    return columns | {"No winner": f"{entrant.no_winner:,}"} if found.no_winner else columns


def won_and_lost(found: Standings, one: EntrantResult, other: EntrantResult) -> tuple[int, int]:
    return found.head_to_head[one.name][other.name], found.head_to_head[other.name][one.name]


def percent(won: int, lost: int) -> str:
    return f"{100 * won / (won + lost):.0f}" if won + lost else "-"
