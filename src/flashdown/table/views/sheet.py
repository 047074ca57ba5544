"""The score sheet. It names whoever played, whoever sits there now."""

from flashdown.rules.cards import cards
from flashdown.rules.options import Rules
from flashdown.rules.scoring import worst_total
from flashdown.table.protocol.updates import Sheet
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.views.honours import sum_up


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
