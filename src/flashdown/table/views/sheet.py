"""The score sheet, with a match's reaction times and honours. It names whoever played, not who sits there."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import Final

from flashdown.rules.cards import cards
from flashdown.rules.options import Rules
from flashdown.rules.scoring import worst_total
from flashdown.table.protocol.updates import Honour, ReactionTimes, Sheet, Summary
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.record.entries import PlayerStats

_COUNTED: Final[dict[str, Callable[[PlayerStats], int]]] = {
    "best_bluff": lambda stats: stats.bluffs,
    "lie_detector": lambda stats: stats.exposures,
    "sharpest_eye": lambda stats: stats.catches,
    "collector": lambda stats: stats.cards_taken,
}


def sheet_of(chronicle: Chronicle, rules: Rules, play_on: int | None) -> Sheet:
    results, finishers, last = chronicle.results, chronicle.lineup.finishers, chronicle.results[-1]
    stats = [(stint.player, stint.feats) for result in results for stint in result.stints]
    for result, players in zip(results, finishers, strict=True):
        stats += zip(players, result.feats, strict=False)  # A result may have been stored without them.
    everyone = [*finishers[-1], *(each for players in finishers for each in players), *dict(stats)]
    places = {player: place for place, player in enumerate(dict.fromkeys(everyone))}
    faces = [chronicle.lineup.faces[player] for player in places]
    summary = None
    if last.score.winners:
        own_stats = [[each for player, each in stats if player == face.id] for face in faces]
        summary = sum_up(own_stats, [face.level is not None for face in faces])
    return Sheet(
        score=last.score,
        hands=[[(each, each.points) for each in cards(hand)] for hand in last.hands],
        rounds=[result.score.totals for result in results],
        play_on=play_on,
        summary=summary,
        players=faces,
        played_by=[[places[player] for player in players] for players in finishers],
        newcomers_total=0 if last.score.winners else worst_total(rules, last.score.totals),
    )


def sum_up(by_player: Sequence[Sequence[PlayerStats]], is_bot: Sequence[bool]) -> Summary:
    times = [
        [time for stats in own for time in (stats.bot_reactions if bot else stats.reactions)]
        for own, bot in zip(by_player, is_bot, strict=True)
    ]
    reflexes = [ReactionTimes(min(own), round(median(own))) if own else None for own in times]
    honours = [_honour("fastest_hand", [own.best if own else 0 for own in reflexes], min)]
    honours += [
        _honour(title, [sum(map(count, own)) for own in by_player], max) for title, count in _COUNTED.items()
    ]
    return Summary(reflexes, [honour for honour in honours if honour])


def _honour(title: str, counts: list[int], best_of: Callable[[list[int]], int]) -> Honour | None:
    if len(set(counts)) == 1:  # Nobody has earned it, or everybody has.
        return None
    best = best_of([count for count in counts if count])
    return Honour(title, [seat for seat, count in enumerate(counts) if count == best], best)
