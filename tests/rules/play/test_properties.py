"""What holds in every round, whatever the edition, the options and the number of players."""

from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import cards
from flashdown.rules.editions import edition_named
from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.formats.position import read_position
from flashdown.rules.moves import Race, Timeout
from flashdown.rules.phases import Answering, Drawn, Over, Pressing, Racing
from flashdown.rules.refusal import IllegalMoveError
from flashdown.terminal.words import explain
from tests.rules.helpers import round_after
from tests.rules.random_play import GAMES, fork, state

pytestmark = pytest.mark.slow


def for_games(count):
    return lambda test: settings(max_examples=count, derandomize=True, deadline=None)(given(game=GAMES)(test))


def stake(round_):
    return round_.phase.stake if isinstance(round_.phase, Racing) else ()


@for_games(150)
def test_no_card_is_made_or_lost(game):
    dealt = Counter(cards(" ".join([*game.start.hands, game.start.draw])))
    for round_ in game.steps(200):
        piles = (*round_.hands, round_.piles.draw, round_.piles.discard, stake(round_))
        assert Counter(card for pile in piles for card in pile) == dealt


@for_games(100)
def test_a_round_waits_for_a_race_or_for_a_seat_that_has_a_move(game):
    for round_ in game.steps(200):
        if isinstance(round_.phase, Over):
            assert round_.hands[round_.score.out] == []
            assert not any(map(round_.legal_moves, round_.seats))
        else:
            assert isinstance(round_.phase, Racing) or round_.legal_moves(round_.turn)
        assert round_.open_seat is None or len(round_.hands[round_.open_seat]) == 1


@for_games(80)
def test_a_move_is_accepted_exactly_when_it_is_listed(game):
    for round_ in game.steps(30):
        listed = [move for seat in round_.seats for move in round_.view(seat).legal]
        assert len(set(listed)) == len(listed)
        for move in game.random.sample(listed, min(len(listed), 8)):
            twin = fork(round_)
            twin.apply(move)
            assert state(twin) != state(round_)
        for move in game.candidates():
            if move not in listed:
                with pytest.raises(IllegalMoveError):
                    round_.apply(move)


@for_games(60)
def test_a_refused_move_has_a_reason_and_changes_nothing(game):
    for round_ in game.steps(30):
        before, chance = state(round_), game.source.getstate()
        illegal = [move for move in game.candidates() if move not in round_.legal_moves(move.seat)]
        illegal += [Race(()), Race((), loser=10), Race(((0, 200), (0, 300))), Race(((10, 200),))]
        illegal += [] if round_.clocked else [Timeout()]
        for move in illegal:
            with pytest.raises(IllegalMoveError) as refused:
                round_.apply(move)
            assert "None" not in explain(refused.value.refusal)
        assert state(round_) == before
        assert game.source.getstate() == chance


@for_games(150)
def test_a_record_replays_to_the_same_state(game):
    *_, played = game.steps(200)
    picks, shuffles, shots = game.chance.take()
    record = replace(
        game.start, picks=picks, shuffles=shuffles, shots=shots, moves=list(map(spell_move, game.moves))
    )
    read = msgspec.json.decode(msgspec.json.encode(record))
    replayed = round_after(read)
    assert state(replayed) | {"rules": None} == state(played) | {"rules": None}
    assert (
        replace(read_position(read), rules=record.rules, picks=(), shuffles=(), shots=(), moves=())
        == game.start
    )


@for_games(50)
def test_a_move_reads_back_as_it_was_written(game):
    for _ in game.steps(30):
        for move in (*game.moves[-1:], *game.random.sample(game.candidates(), 10)):
            if min(getattr(move, "seat", 0), getattr(move, "target", 0) or 0) >= 0:
                assert parse_move(spell_move(move)) == move
                assert parse_move(f" {spell_move(move).upper().replace(' ', '  ')}\t") == move


def with_secrets_swapped(round_, seat, random):
    """The round as it might be for all that `seat` knows: other hands, piles and pasts."""
    twin = fork(round_)
    twin._offered = None
    others = [other for other in twin.seats if other not in (seat, twin.partner_of(seat))]
    hidden = [*(card for other in others for card in twin.hands[other]), *twin.piles.draw, *stake(twin)]
    random.shuffle(hidden)

    def redealt(pile):
        return [hidden.pop() for _ in pile]

    def invented(pile):
        return tuple(random.choices(edition_named(twin.rules.edition).cards, k=len(pile)))

    for other in others:
        twin.hands[other] = redealt(twin.hands[other])
    twin.piles.draw = redealt(twin.piles.draw)
    match twin.phase:
        case Racing(stake=staked):
            twin.phase = replace(twin.phase, stake=tuple(redealt(staked)))
        case Drawn(seat=drawer) if drawer != seat:
            twin.phase = Drawn(drawer, twin.hands[drawer][-1])
        case Answering(threat=threat) | Pressing(threat=threat) if threat and threat.by != seat:
            other_threat = replace(threat, rest=invented(threat.rest), bluff=not threat.bluff)
            twin.phase = replace(twin.phase, threat=other_threat)
    for index, event in enumerate(twin.history):
        if isinstance(event, events.Took | events.Challenged) and event.seat != seat:
            twin.history[index] = replace(event, cards=invented(event.cards))
    return twin


@for_games(80)
def test_a_view_stays_the_same_when_hidden_cards_are_swapped(game):
    for round_ in game.steps(40):
        for seat in (None, round_.turn or 0, game.random.choice(round_.seats)):
            view, other = round_.view(seat), with_secrets_swapped(round_, seat, game.random).view(seat)
            assert (other, other.discards, other.unseen) == (view, view.discards, view.unseen)
