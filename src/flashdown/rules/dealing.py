"""From round to round: who deals, the deal, and starting a round of the right edition."""

from collections.abc import Sequence
from typing import Final

from flashdown.rules.cards import Card, cards, spell
from flashdown.rules.chance import Chance, ScriptedChance
from flashdown.rules.decks import DECKS
from flashdown.rules.flash import FlashRound
from flashdown.rules.options import Edition, Rules
from flashdown.rules.position import Position
from flashdown.rules.round import Round
from flashdown.rules.showdown import ShowdownRound

ROUNDS: Final[dict[Edition, type[Round]]] = {
    "flash": FlashRound,
    "showdown": ShowdownRound,
    "classic": ShowdownRound,
}


def next_dealer(rules: Rules, players: int, previous: int | None, chance: Chance) -> int:
    """The deal moves left. Before the first round the highest number turned up deals."""
    if previous is not None:
        return (previous + 1) % players
    contenders = list(range(players))
    while len(contenders) > 1:
        turned = chance.shuffle(DECKS[rules.edition])
        values = {seat: _cut_value(turned[place]) for place, seat in enumerate(contenders)}
        contenders = [seat for seat, value in values.items() if value == max(values.values())]
    return contenders[0]


def _cut_value(card: Card) -> int:
    return card.points if card.is_number else 0


def deal(
    rules: Rules, scores: Sequence[int], dealer: int, chance: Chance, head_starts: Sequence[int] = ()
) -> Position:
    """A new round's position, for as many players as there are scores."""
    edition, players = ROUNDS[rules.edition], len(scores)
    dealt = rules.hand_size * players
    deck = chance.shuffle(DECKS[rules.edition])
    while not any(map(edition.may_start, deck[dealt:])):
        deck = chance.shuffle(DECKS[rules.edition])
    hands = (deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players))
    return Position(
        rules=rules,
        hands=tuple(map(spell, hands)),
        draw=spell(deck[dealt:]),
        turn=edition.starter(dealer, players, chance),
        scores=tuple(scores),
        head_starts=tuple(head_starts),
    )


def start_round(position: Position, chance: Chance) -> Round:
    return ROUNDS[position.rules.edition](position, chance)


def scripted(position: Position, then: Chance) -> Chance:
    """The position's own picks and shuffles, and other chance once they run out."""
    return ScriptedChance(position.picks, map(cards, position.shuffles), then)
