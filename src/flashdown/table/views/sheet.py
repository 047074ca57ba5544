"""The score sheet, with a match's reaction times and honours. It names whoever played, not who sits there."""

from statistics import median

from flashdown.rules.cards import cards
from flashdown.rules.options import Rules
from flashdown.rules.scoring import worst_total
from flashdown.table.protocol.updates import ReactionTimes, Sheet, Summary
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.views.honours import Showing, award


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
        outs = [players[result.score.out] for result, players in zip(results, finishers, strict=True)]
        held = {player: len(cards(hand)) for player, hand in zip(finishers[-1], last.hands, strict=True)}
        showings = [
            Showing(
                [each for player, each in stats if player == face.id],
                is_bot=face.level is not None,
                rounds_won=outs.count(face.id),
                cards_left=held.get(face.id, 0),
            )
            for face in faces
        ]
        times = [each.times for each in showings]
        reflexes = [ReactionTimes(min(own), round(median(own))) if own else None for own in times]
        summary = Summary(reflexes, award(showings))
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
