"""The standings of a class of 30, ten of them broken, made with no processes."""

import json
from random import Random

from msgspec.structs import replace

from flashdown import Match, Rules
from flashdown.lab.tournament.results import EntrantResult, Fault, Standings, Unranked

MARKUP = "</script></style><img src=x onerror=alert(1)>\"'&amp;[bold]"
NAMES = [
    *("ann", "Zoë", "李小龙", "مريم 2", "period3_homework_final_fernandez_maria", MARKUP, "=cmd|' calc'!A0"),
    *("007", "evil\u202egnp", "bob", "cy", "dee", "eli", "flo", "gus", "hal", "ida", "jo", "kit", "hard"),
]
TRACEBACK = f"""raised an error:
Traceback (most recent call last):
  File "bot.py", line 9, in choose
    return best[view.color]
KeyError: {MARKUP}"""


def stopped_match():
    """It is seat 1's move."""
    match = Match(Rules("classic", target=0), 2, seed=3)
    for _ in range(12):
        match.apply(match.legal_moves[0])
    return match


def fault(name, summary=f"raised KeyError: {MARKUP}", cause=TRACEBACK, count=3):
    record = json.loads(stopped_match().save(["ann", name]))
    return Fault(summary, cause, count, record, "rounds/007-043.forfeit-1-bot.json")


def entrant(place, name, rating=1500.0, **changes):
    plain = EntrantResult(place, name, rating, (rating - 24, rating + 24), 3800, 1900, 0, 2, None, None, [])
    return replace(plain, **changes)


def standings_of(ranking, unranked=(), **changes):
    random = Random(1)
    beaten = {each.name: {} for each in ranking}
    for index, one in enumerate(ranking):
        for other in ranking[:index]:
            won = sum(
                random.random() < 1 / (1 + 10 ** ((other.rating - one.rating) / 400)) for _ in range(200)
            )
            beaten[one.name][other.name], beaten[other.name][one.name] = won, 200 - won
    plain = Standings(
        edition="classic",
        rules={"target": 0, "hand_size": 7},
        seed=1,
        seats=2,
        rounds=100,
        finished=True,
        rounds_planned=38000,
        rounds_played=38000,
        no_winner=20,
        ranking=ranking,
        unranked=list(unranked),
        head_to_head=beaten,
    )
    return replace(plain, **changes)


def a_class(**changes):
    places = [1, 2, 2, *range(4, 21)]
    ranking = [entrant(place, name, 1700.0 - 19 * place) for place, name in zip(places, NAMES, strict=True)]
    slow = "took more than 1 s for a move"
    ranking[5] = replace(ranking[5], forfeits=4, faults=[fault(MARKUP), fault(MARKUP, slow, slow, 1)])
    syntax = "failed to load: SyntaxError: expected ':' (lee.py, line 4)"
    none = "returned None, but choose must return one of view.legal"
    unranked = [
        Unranked(
            "lee", True, syntax, [Fault(syntax, f"{syntax}\n    def choose(self, view)", 1, None, None)]
        ),
        *(Unranked(f"none{n}", True, none, [fault(f"none{n}", none, none)]) for n in range(7)),
        Unranked("eve.zip", True, "is an archive. Unpack it into a folder.", []),
        Unranked("fay.ipynb", True, "is a notebook. Save its code as fay.py.", []),
    ]
    return standings_of(ranking, unranked, **changes)
