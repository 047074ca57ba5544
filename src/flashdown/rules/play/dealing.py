"""From round to round: who deals, the deal, and starting a round of the right edition."""

from collections.abc import Sequence

from flashdown.rules.cards import Card, cards
from flashdown.rules.chance import Chance, ScriptedChance
from flashdown.rules.editions import edition_named
from flashdown.rules.formats.position import Position, RoundStart
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.play.round import Round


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


def deal_cards(
    rules: Rules, scores: Sequence[int], dealer: int, chance: Chance, head_starts: Sequence[int] = ()
) -> RoundStart:
    """A new round, for as many players as there are scores."""
    kind, players = edition_named(rules.edition).round, len(scores)
    dealt = rules.hand_size * players
    deck = chance.shuffle(deck_of(rules))
    while not any(map(kind.may_start, deck[dealt:])):
        deck = chance.shuffle(deck_of(rules))
    hands = [deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players)]
    turn = kind.starter(dealer, players, chance)
    return RoundStart(rules, hands, deck[dealt:], [], None, turn, tuple(scores), tuple(head_starts))


def deal(
    rules: Rules, scores: Sequence[int], dealer: int, chance: Chance, head_starts: Sequence[int] = ()
) -> Position:
    return deal_cards(rules, scores, dealer, chance, head_starts).as_position()


def start_round(start: RoundStart | Position, chance: Chance) -> Round:
    return edition_named(start.rules.edition).round(
        RoundStart.of(start) if isinstance(start, Position) else start, chance
    )


def scripted(position: Position, then: Chance) -> Chance:
    """The position's own picks, shuffles and shots, and other chance once they run out."""
    return ScriptedChance(position.picks, map(cards, position.shuffles), then, position.shots)
