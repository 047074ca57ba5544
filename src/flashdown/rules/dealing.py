"""From round to round: who deals, the deal, and starting a round of the right edition."""

from collections.abc import Sequence

from flashdown.rules.cards import Card, cards, spell
from flashdown.rules.chance import Chance, ScriptedChance
from flashdown.rules.editions import edition_named
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.position import Position
from flashdown.rules.round import Round


def next_dealer(rules: Rules, players: int, previous: int | None, chance: Chance) -> int:
    """The deal moves left. Before the first round the highest number turned up deals."""
    if previous is not None:
        return (previous + 1) % players
    contenders = list(range(players))
    while len(contenders) > 1:
        turned = chance.shuffle(deck_of(rules))
        values = {seat: _cut_value(turned[place]) for place, seat in enumerate(contenders)}
        contenders = [seat for seat, value in values.items() if value == max(values.values())]
    return contenders[0]


def _cut_value(card: Card) -> int:
    return card.points if card.is_number else 0


def deal(
    rules: Rules, scores: Sequence[int], dealer: int, chance: Chance, head_starts: Sequence[int] = ()
) -> Position:
    """A new round's position, for as many players as there are scores."""
    kind, players = edition_named(rules.edition).round, len(scores)
    dealt = rules.hand_size * players
    deck = chance.shuffle(deck_of(rules))
    while not any(map(kind.may_start, deck[dealt:])):
        deck = chance.shuffle(deck_of(rules))
    hands = (deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players))
    return Position(
        rules=rules,
        hands=tuple(map(spell, hands)),
        draw=spell(deck[dealt:]),
        turn=kind.starter(dealer, players, chance),
        scores=tuple(scores),
        head_starts=tuple(head_starts),
    )


def start_round(position: Position, chance: Chance) -> Round:
    return edition_named(position.rules.edition).round(position, chance)


def scripted(position: Position, then: Chance) -> Chance:
    """The position's own picks, shuffles and shots, and other chance once they run out."""
    return ScriptedChance(position.picks, map(cards, position.shuffles), then, position.shots)
