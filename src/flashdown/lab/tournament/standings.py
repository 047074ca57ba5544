"""What a contest found, as figures. They are its JSON."""

import json
from collections import Counter

from msgspec import Struct

from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.ratings import fit
from flashdown.lab.tournament.tally import Tally
from flashdown.rules.editions import edition_named


class EntrantResult(Struct, frozen=True):
    name: str
    rating: float
    interval: tuple[float, float]
    rounds: int
    wins: int
    forfeits: int
    cause: str | None  # Of its first forfeit.
    record: dict[str, object] | None


class Standings(Struct, frozen=True):
    edition: str
    rules: dict[str, object]
    seed: int
    seats: int
    rounds: int
    ranking: list[EntrantResult]
    head_to_head: dict[str, dict[str, int]]  # How often the first beat the second.


def standings(plan: Plan, tally: Tally) -> Standings:
    names, everyone = [each.name for each in plan.entrants], range(len(plan.entrants))
    # How bad a broken entrant is can hardly be measured, and in a plain mean that would blur every rating.
    ratings = fit(tally.outcomes, [tally.went_out[each] + 1 / len(names) for each in everyone])
    order = sorted(everyone, key=lambda each: (-round(ratings[each][0], 1), tally.forfeited[each]))
    beaten: Counter[tuple[int, int]] = Counter()
    for (winner, field), count in tally.outcomes.items():
        beaten.update({(winner, other): count for other in field})
    return Standings(
        edition=plan.rules.edition,
        rules={name: getattr(plan.rules, name) for name in edition_named(plan.rules.edition).options},
        seed=plan.seed,
        seats=plan.seats,
        rounds=plan.rounds,
        ranking=[_standing(names[each], each, *ratings[each], tally) for each in order],
        head_to_head={
            names[one]: {names[other]: beaten[one, other] for other in order if other != one} for one in order
        },
    )


def _standing(name: str, entrant: int, rating: float, margin: float, tally: Tally) -> EntrantResult:
    first = tally.first_forfeit(entrant)
    return EntrantResult(
        name=name,
        rating=round(rating, 1),
        interval=(round(rating - margin, 1), round(rating + margin, 1)),
        rounds=tally.rounds[entrant],
        wins=tally.wins[entrant],
        forfeits=tally.forfeited[entrant],
        cause=first.cause if first else None,
        record=json.loads(first.record) if first and first.record else None,
    )
