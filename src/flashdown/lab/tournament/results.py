"""What a contest found, as figures. They are its JSON."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from flashdown.lab.tournament.contest import Contest
from flashdown.lab.tournament.ratings import MIDDLE, fit
from flashdown.lab.tournament.referee import Forfeit, Outcome, SeatingResult, Trial, distinct
from flashdown.rules.formats.phrases import counted

_Comparisons = Counter[tuple[str, tuple[str, ...]]]  # The winner, and among whom.


class Fault(Struct, frozen=True):
    """One mistake of an entrant's, however often it was made."""

    summary: str  # One line.
    cause: str  # In full, of the first time.
    count: int
    record: dict[str, object] | None  # That round, up to the question. None if it was not asked.
    file: str | None  # The same round, as a path with "/" from the contest's folder.


class EntrantResult(Struct, frozen=True):
    place: int  # Equal results share one: 1, 2, 2, 4.
    name: str
    rating: float
    interval: tuple[float, float]
    rounds: int  # With those that it lost unplayed. Never 0.
    wins: int
    forfeits: int
    no_winner: int  # Its rounds that nobody won.
    cause: str | None  # Of its first forfeit.
    record: dict[str, object] | None
    faults: list[Fault]


class Unranked(Struct, frozen=True):
    name: str
    broken: bool  # False for one that works but has no result, as when it had nobody to play.
    reason: str  # One line that follows the name, such as "failed to load: ...".
    faults: list[Fault]  # Empty for what is no bot at all.


class Standings(Struct, frozen=True):
    edition: str
    rules: dict[str, object]
    seed: int
    seats: int
    rounds: int  # For each seating.
    finished: bool
    rounds_planned: int  # In the whole contest. 0 until the entrants have been tried.
    rounds_played: int
    no_winner: int  # Of the rounds played.
    ranking: list[EntrantResult]  # It may be empty.
    unranked: list[Unranked]
    head_to_head: dict[str, dict[str, int]]  # How often the first beat the second. Only the ranked.
    ignored: dict[str, str] = {}  # The options that were set to no effect, each with the reason.
    skipped: tuple[str, ...] = ()  # The names among the entries that mark no entrant.


def standings(contest: Contest) -> Standings:
    plan, results = contest.plan, contest.results
    tally = _Tally(results)
    ranking = _ranking(tally, [*plan.bots, *plan.levels])
    ranked = [each.name for each in ranking]
    unranked = [_unranked(contest, tally, name) for name in (*plan.bots, *plan.levels) if name not in ranked]
    unranked += [Unranked(each.name, True, f"cannot play: {each.reason}", []) for each in plan.not_bots]
    beaten: Counter[tuple[str, str]] = Counter()
    for deal in tally.comparisons.values():
        for (winner, field), count in deal.items():
            beaten.update({(winner, other): count for other in field})
    outcomes = [each for result in results for each in result.outcomes if each.played]
    return Standings(
        edition=plan.rules.edition,
        rules=plan.options,
        seed=plan.seed,
        seats=plan.seats,
        rounds=plan.rounds,
        finished=contest.finished,
        rounds_planned=len(contest.seatings) * plan.rounds,
        rounds_played=len(outcomes),
        no_winner=sum(outcome.winner is None for outcome in outcomes),
        ranking=ranking,
        unranked=sorted(unranked, key=lambda each: (each.broken, each.name.casefold())),
        head_to_head={one: {other: beaten[one, other] for other in ranked if other != one} for one in ranked},
        ignored=plan.ignored,
        skipped=plan.skipped,
    )


def trial_verdict(trial: Trial) -> Unranked:
    """What `--check` says of an entrant, and a contest of a broken one."""
    faults = _faults(trial.forfeits, trial.entrant)
    rounds = counted(trial.rounds, "trial round")
    if not faults:
        reason = f"works: it played {rounds} with no fault"
    elif trial.works:
        reason = f"forfeited {sum(each.count for each in faults)} of {rounds}: {faults[0].summary}"
    elif faults[0].record:
        reason = f"never played a round through: {faults[0].summary}"
    else:
        reason = faults[0].summary
    return Unranked(trial.entrant, not trial.works, reason, faults)


class _Tally:
    def __init__(self, results: Sequence[SeatingResult]) -> None:
        self.rounds: Counter[str] = Counter()
        self.wins: Counter[str] = Counter()
        self.went_out: Counter[str] = Counter()  # The wins that were played to the end.
        self.no_winner: Counter[str] = Counter()
        self.comparisons: dict[int, _Comparisons] = defaultdict(Counter)  # By deal.
        # By whoever forfeited rounds that were not played: each deal, with a rival at that table.
        self.unplayed: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self.forfeits = distinct([each for result in results for each in result.forfeits])
        for result in results:
            for deal, outcome in enumerate(result.outcomes):
                self._count(deal, result.seating, outcome)

    def _count(self, deal: int, table: Sequence[str], outcome: Outcome) -> None:
        """Whoever went out beats the others who stayed, and all who stayed beat all who forfeited."""
        winner, forfeited = outcome.winner, outcome.forfeited
        stayed = tuple(sorted(each for each in table if each not in forfeited))
        if not outcome.played:
            self.rounds.update(forfeited)
            for name in forfeited:
                self.unplayed[name] += [(deal, rival) for rival in stayed]
            return
        self.rounds.update(table)
        self.comparisons[deal].update((one, (one, other)) for one in stayed for other in forfeited)
        if winner is None:
            self.no_winner.update(table)
            return
        self.wins[winner] += 1
        if len(stayed) > 1:
            self.went_out[winner] += 1
            self.comparisons[deal][winner, stayed] += 1


def _ranking(tally: _Tally, entrants: Sequence[str]) -> list[EntrantResult]:
    """Only of those that have won or lost a round that was played. Any other's rating would be made up."""
    compared = {name for deal in tally.comparisons.values() for _, field in deal for name in field}
    if not compared:
        return []
    fitted = _ratings(tally, [each for each in entrants if each in compared])
    points = {name: round(round(rating, 1)) for name, (rating, _) in fitted.items()}  # As shown.
    ranking = []
    for name in sorted(fitted, key=lambda name: (-round(fitted[name][0], 1), name.casefold())):
        (rating, margin), faults = fitted[name], _faults(tally.forfeits, name)
        ranking.append(
            EntrantResult(
                place=1 + sum(other > points[name] for other in points.values()),
                name=name,
                rating=round(rating, 1),
                interval=(round(rating - margin, 1), round(rating + margin, 1)),
                rounds=tally.rounds[name],
                wins=tally.wins[name],
                forfeits=sum(each.count for each in faults),
                no_winner=tally.no_winner[name],
                cause=faults[0].cause if faults else None,
                record=faults[0].record if faults else None,
                faults=faults,
            )
        )
    return ranking


def _ratings(tally: _Tally, names: Sequence[str]) -> dict[str, tuple[float, float]]:
    """Each with its margin. A round that nobody played counts only for the bot that forfeited it."""
    # How bad one is that hardly ever wins is uncertain, and in a plain mean that would blur every rating.
    weights = {name: tally.went_out[name] + 1 / len(names) for name in names}
    as_played = _fit(tally.comparisons, weights)
    fitted = dict(as_played)
    for name in tally.unplayed.keys() & names:
        with_losses = defaultdict(Counter, {deal: each.copy() for deal, each in tally.comparisons.items()})
        for deal, rival in tally.unplayed[name]:
            if rival in weights:
                with_losses[deal][rival, (rival, name)] += 1
        # That fit says how far it is from the mean of the others, who stay where they were.
        others = weights | {name: 0}
        rating, margin = _fit(with_losses, others)[name]
        mean = fmean([as_played[each][0] for each in others], list(others.values()))
        fitted[name] = (mean + rating - MIDDLE, margin)
    return fitted


def _fit(comparisons: dict[int, _Comparisons], weights: dict[str, float]) -> dict[str, tuple[float, float]]:
    numbers = {name: number for number, name in enumerate(weights)}
    deals = [
        {
            (numbers[won], tuple(numbers[each] for each in field)): count
            for (won, field), count in deal.items()
        }
        for deal in comparisons.values()
    ]
    return dict(zip(weights, fit(deals, list(weights.values())), strict=True))


def _unranked(contest: Contest, tally: _Tally, name: str) -> Unranked:
    if (trial := contest.trials.get(name)) and not trial.works:
        return trial_verdict(trial)
    faults = _faults(tally.forfeits, name)
    if tally.no_winner[name]:
        reason = "has no rating, since none of its rounds had a winner"
    elif faults:
        return Unranked(name, True, f"passed its trial, but then {faults[0].summary}", faults)
    elif contest.finished:
        reason = f"works, but a table needs {contest.plan.sides} entrants that do"
    else:
        reason = "has not played yet"
    return Unranked(name, False, reason, faults)


def _faults(forfeits: Sequence[Forfeit], name: str) -> list[Fault]:
    return [
        Fault(each.summary, each.cause, each.count, json.loads(each.record or "null"), each.file)
        for each in forfeits
        if each.entrant == name
    ]
