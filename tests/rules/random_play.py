"""Random rounds of every edition, option and size, and the moves to try in them."""

from itertools import product
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

from flashdown.rules.cards import COLORS, MAX_STAKE, cards, spell
from flashdown.rules.chance import RandomChance, RecordedChance
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Draw,
    NameColor,
    Pass,
    Play,
    Press,
    Race,
    Slap,
    Timeout,
)
from flashdown.rules.options import Rules
from flashdown.rules.phases import Over, Racing
from flashdown.rules.play.dealing import deal, start_round
from tests.rules.helpers import seeded

RULES = st.builds(
    Rules,
    edition=st.sampled_from(EDITIONS),
    target=st.sampled_from([0, 200, 500]),
    scoring=st.sampled_from(["winner", "lowest"]),
    turn_seconds=st.sampled_from([6, 0, 4]),
    targeted=st.booleans(),
    draw_by_choice=st.booleans(),
    play_drawn=st.booleans(),
    max_stake=st.integers(1, MAX_STAKE),
    last_card_duel=st.booleans(),
    hand_size=st.integers(3, 10),
    stacking=st.booleans(),
    four_on_two=st.booleans(),
    seven_zero=st.booleans(),
    jump_in=st.booleans(),
    draw_to_match=st.booleans(),
    repeat_picks=st.booleans(),
    bluffing=st.booleans(),
    shuffle_hands=st.booleans(),
    partners=st.booleans(),
    multiples=st.booleans(),
    force_play=st.booleans(),
    even_picks=st.booleans(),
    slapper_races=st.booleans(),
)


class RandomGame:
    """A round played at random. A short one has small hands and piles, so it soon reshuffles and ends."""

    def __init__(self, rules, players, short, seed):
        self._arguments = rules, players, short, seed
        self.random = random = Random(seed)
        if rules.partners:
            players = max(players + players % 2, 4)
        head_starts = [random.choice([0, 0, 100]) for _ in range(players)]
        scores = [random.randrange(500) for _ in range(players)]
        if rules.partners:
            scores = scores[: players // 2] * 2
        self.start = deal(rules, scores, random.randrange(players), seeded(seed), head_starts)
        if short:
            hands = tuple(spell(cards(hand)[: random.randint(1, 3)]) for hand in self.start.hands)
            draw = spell(cards(self.start.draw)[: random.randint(0, 8)])
            self.start = replace(self.start, hands=hands, draw=f"{draw} r1")
        self.source = Random(seed + 1)
        self.chance = RecordedChance(RandomChance(self.source))
        self.round = start_round(self.start, self.chance)
        self.moves = []

    def __repr__(self):
        return f"RandomGame{self._arguments}"

    def steps(self, most):
        """Yields the round at the start and after each move."""
        yield self.round
        while len(self.moves) < most and not isinstance(self.round.phase, Over):
            self.moves.append(self._next_move())
            self.round.apply(self.moves[-1])
            yield self.round

    def _next_move(self):
        round_, random = self.round, self.random
        if isinstance(round_.phase, Racing) and random.random() < 0.8:
            return self._race()
        if round_.clocked and random.random() < 0.05:
            return Timeout()
        seat = random.choice(round_.seats) if round_.turn is None or random.random() < 0.2 else round_.turn
        legal = round_.legal_moves(seat)
        if random.random() < 0.8:
            legal = [move for move in legal if not isinstance(move, Draw)] or legal
        return random.choice(legal) if legal else self._next_move()

    def _race(self):
        pressed = [seat for seat in self.round.phase.racers if self.random.random() < 0.9]
        times = {seat: self.random.choice([-40, 99, 200, 300, 300, 400]) for seat in pressed}
        last = self.round.judge(times).last
        return Race(tuple(times.items()), self.random.choice(last) if len(last) > 1 else None)

    def candidates(self):
        """Seats' moves of every kind, from the seat to act and another, whether legal or not."""
        round_, random = self.round, self.random
        anyone = range(-1, len(round_.seats) + 1)
        moves = []
        for seat in (round_.turn or 0, random.choice(anyone)):
            moves += [kind(seat) for kind in (Draw, Pass, Accept, Challenge, Press, Slap, CallUno)]
            moves += [NameColor(seat, random.choice(COLORS)), Catch(seat, random.choice(anyone))]
            moves += [Catch(seat, round_.open_seat or 0)]
            held = round_.hands[seat][-4:] if seat in round_.seats else []
            for card in (*held, random.choice(edition_named(random.choice(EDITIONS)).cards)):
                color, target = random.choice(COLORS), random.choice(anyone)
                stake = random.randint(0, round_.rules.max_stake + 1)
                parts = product((None, color), (None, target), (None, stake))
                moves += [Play(seat, card, *each) for each in parts]
        return moves


GAMES = st.builds(RandomGame, RULES, st.integers(2, 10), st.booleans(), st.integers(0, 2**32))


def state(round_):
    """All that a round holds, as a value that later moves leave alone."""
    plain = {
        key: value
        for key, value in round_.__getstate__().items()
        if key not in ("piles", "_chance", "_seen", "_offered", "_play_options")
    }
    return plain | {
        "hands": [list(hand) for hand in round_.hands],
        "piles": (list(round_.piles.draw), list(round_.piles.discard)),
        "history": list(round_.history),
    }


def fork(round_):
    """A copy to try things on, with chance of its own."""
    return round_.copy(seeded())
