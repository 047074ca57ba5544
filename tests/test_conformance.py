"""Names whatever an edition, a kind of card or an event still lacks. The client's part is in `client/`."""

from collections import defaultdict
from functools import cache
from random import Random
from typing import get_args

import pytest
from click.testing import CliRunner
from msgspec.structs import force_setattr, replace
from rich.cells import cell_len

import flashdown
from flashdown import Match, Play, Rules, make_bot, rl
from flashdown.bots.hard import tuned_weights
from flashdown.bots.levels import BOTS
from flashdown.bots.memory import Memory
from flashdown.cli import main
from flashdown.lab.encoding import Observer
from flashdown.rules import events
from flashdown.rules.cards import KINDS
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.options import deck_of
from flashdown.rules.phases import Turn
from flashdown.rules.play.turn_order import TurnRound
from flashdown.table.editions import lesson_of, unit_of
from flashdown.terminal.narrator import Narrator
from flashdown.terminal.play.drawing import cards as drawing
from flashdown.terminal.play.drawing.canvas import Canvas
from flashdown.terminal.play.drawing.help import help_lines
from flashdown.terminal.words import catalogue, event_key
from tests.playthrough import SWITCHES, ConformanceError, play_a_match, play_at_a_table
from tests.test_languages import WHOLE, entries_of

CATALOGUES = {language: entries_of(language) for language in WHOLE}
TOLD_BY_THE_RACE = ("slap", "duel")  # Causes of `Took` with no line of their own.
SEEDS = range(3)


def with_every_card(edition):
    return Rules(edition, target=0, **{kind.option: True for kind in edition_named(edition).house_cards})


def lacking_words(*keys):
    absent = {key: [language for language, has in CATALOGUES.items() if key not in has] for key in keys}
    return [f"the words {key} ({', '.join(languages)})" for key, languages in absent.items() if languages]


def report(lacks):
    if lacks:
        pytest.fail("It lacks:\n" + "\n".join(f"- {each}" for each in sorted(set(lacks))), pytrace=False)


def failure_of(what, attempt):
    try:
        attempt()
    except Exception as error:
        return [f"{what} ({error!r})"]
    return []


def run(*arguments):
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0


@cache
def rounds_of(edition):
    """Each level of bot, under mixes of every option. Returns the cards played, and views by their events."""
    played, views = defaultdict(set), {}
    for seed in range(24):
        random = Random(seed)
        switches = {name: random.random() < 0.5 for name in SWITCHES}
        match = Match(Rules(edition, target=0, **switches), len(BOTS), seed, manual=seed % 2 == 0)
        levels = random.sample(list(BOTS), len(BOTS))
        bots = [make_bot(level, seed) for level in levels]
        while not match.over and len(match.history) < 500:  # Moves at random can go on for ever.
            view = match.view(match.asking)
            move = random.choice(view.legal) if seed % 8 == 0 else bots[match.asking].choose(view)
            if isinstance(move, Play):
                played[move.card.symbol].add(levels[match.asking])
            match.apply(move)
        views |= {type(event): match.view(0) for event in match.view(0).history}
    return played, views


@pytest.mark.parametrize("name", EDITIONS)
def test_an_edition(name):
    edition = edition_named(name)
    keys = [f"edition.{name}", f"edition.{name}.short", f"edition.{name}.about", f"rules.turn_{name}"]
    keys += [f"option.{option}{form}" for option in edition.options for form in ("", ".note")] + [
        f"house.{title}" for title in edition.presets
    ]
    if lesson := lesson_of(name):
        keys += [f"lesson.done_{name}", *(f"lesson.{words}" for _, words in lesson.steps)]
    if unit_of(name):
        keys += [f"unit.{name}", f"unit.{name}.about"]
    lacks = lacking_words(*keys)
    special = {card.symbol for card in edition.cards if not card.is_number}
    lacks += [f"an example of {symbol}" for symbol in special - {card.symbol for card in edition.examples}]
    lacks += [
        f"the option {each}"
        for own in edition.presets.values()
        for each in own
        if each not in edition.options
    ]
    lacks += failure_of("the terminal's help", lambda: help_lines(with_every_card(name), 80))
    lacks += failure_of(
        "the simulator's report", lambda: run("simulate", "--edition", name, "--rounds", "30")
    )
    lacks += failure_of("the demo", lambda: run("demo", name, "--seed", "1"))
    report(lacks)


@pytest.mark.parametrize("name", EDITIONS)
@pytest.mark.parametrize("play", [play_at_a_table, play_a_match])
def test_a_person_plays_an_edition(play, name):
    for seed in SEEDS:
        play(name, seed)


@pytest.mark.parametrize("symbol", KINDS)
def test_a_kind_of_card(symbol):
    kind = KINDS[symbol]
    faces = {name: card for name in EDITIONS for card in deck_of(with_every_card(name)) if card.kind is kind}
    assert faces, "it is in no deck"
    keys = [] if symbol.isdigit() else [f"symbol.{symbol}", f"rules.{symbol}"]
    lacks = lacking_words(*keys, *([] if kind.wild else [f"a.{symbol}"]))
    if not 0 < cell_len(kind.mark) <= 2 or [each.mark for each in KINDS.values()].count(kind.mark) > 1:
        lacks.append("a terminal mark of its own, in two columns at most")
    if kind.draws and (not kind.cause or [each.cause for each in KINDS.values()].count(kind.cause) > 1):
        lacks.append("a cause of its own for the cards that it makes its victim draw")
    if not any(kind.advice.like in weights for weights in tuned_weights().values()):
        lacks.append(f"a weight of the hard bot's called {kind.advice.like}")
    for name, card in faces.items():
        area = Canvas(drawing.WIDTH, drawing.HEIGHT)
        lacks += failure_of("a terminal face", lambda area=area, card=card: drawing.draw_card(area, card))
        lacks += [
            f"a play by the {level} bot in {name}" for level in BOTS.keys() - rounds_of(name)[0][symbol]
        ]
        env = rl.env(with_every_card(name), 3)
        if card not in {
            getattr(env.move_of(each), "card", None) for each in range(env.action_space("player_0").n)
        }:
            lacks.append(f"an action number in {name}")
    report(lacks)


@pytest.mark.parametrize("kind", get_args(events.Event), ids=lambda kind: kind.__name__)
def test_an_event(kind):
    lacks = [] if getattr(flashdown.events, kind.__name__, None) is kind else ["a place in flashdown.events"]
    views = [view for name in EDITIONS if (view := rounds_of(name)[1].get(kind))]
    assert views, "no round here gave one, so nothing of it can be checked"
    for view in views:
        lacks += failure_of("a bot's handling", lambda view=view: Memory().update(view))
        lacks += failure_of("an encoding", lambda view=view: Observer(view.rules, len(BOTS), 0).encode(view))
        for event in view.history:
            if type(event) is kind and getattr(event, "cause", None) not in TOLD_BY_THE_RACE:
                lacks += lacking_words(event_key(event) or f"event.{kind.__name__.lower()}")
                lacks += failure_of("a line", lambda event=event: list(Narrator("ABCD").tell(event)))
    report(lacks)


@pytest.mark.parametrize("cause", sorted(set(get_args(events.Cause)) - set(TOLD_BY_THE_RACE)))
def test_a_cause_of_taking_cards(cause):
    report(lacking_words(f"event.took.{cause}", f"event.took.{cause}.you"))


def test_a_lack_is_named():
    with pytest.raises(pytest.fail.Exception, match=r"- the words symbol.new \(en, es, de, .*, ja, ar\)"):
        report(lacking_words("symbol.skip", "symbol.new"))


# Editions that are broken on purpose. Bots could play a Match of each to its end.


class KnowsOnlyTheMoversMoves(TurnRound):
    """A Match asks for the moves of the seat in turn, but a table asks for each person's."""

    def legal_moves(self, seat):
        return {self.turn: super().legal_moves(seat)}[seat]


class HasLuckOfItsOwn(TurnRound):
    luck = Random(1)

    def _draw(self, seat):
        self.luck.shuffle(self.piles.draw)
        super()._draw(seat)


class HasANewPhase(TurnRound):
    def view(self, seat, *rest):
        view = super().view(seat, *rest)
        return replace(view, phase="peeking") if view.phase == "drawn" else view


class ResumesInAPlainTurn(TurnRound):
    def _phase_in(self, view, layout):
        return Turn(view.turn) if view.phase == "drawn" else super()._phase_in(view, layout)


@pytest.fixture
def classic():
    """Its record, whose round a test may change."""
    edition = edition_named("classic")
    sound = edition.round
    yield edition
    force_setattr(edition, "round", sound)


@pytest.mark.parametrize(
    ("broken", "play", "message"),
    [
        (KnowsOnlyTheMoversMoves, play_at_a_table, "A table with a person at it breaks down.*KeyError"),
        (HasLuckOfItsOwn, play_at_a_table, "does not load from its record.*`_chance`"),
        (HasLuckOfItsOwn, play_a_match, "A saved Match does not load.*`_chance`"),
        (HasANewPhase, play_a_match, "cannot be encoded.*lab/encoding.py.*KeyError: 'peeking'"),
        (ResumesInAPlainTurn, play_a_match, "`_phase_in`.*`phase` is 'turn', and should be 'drawn'"),
    ],
)
def test_a_broken_edition_is_told_what_to_mend(classic, broken, play, message):
    force_setattr(classic, "round", broken)
    with pytest.raises(ConformanceError, match=f"(?s){message}"):
        test_a_person_plays_an_edition(play, "classic")


def test_a_prompt_with_no_words_is_named(monkeypatch):
    monkeypatch.delitem(catalogue(), "prompt.turn_of")
    with pytest.raises(ConformanceError, match=r"the catalogue has no entry prompt\.turn_of"):
        play_at_a_table("classic", 0)


def test_a_prompt_with_a_gap_in_its_words_is_named(monkeypatch):
    monkeypatch.setitem(catalogue(), "prompt.turn_of.classic", "{seat} plays a {card}")
    with pytest.raises(ConformanceError, match=r"prompt\.turn_of\.classic has no \{card\}"):
        play_at_a_table("classic", 0)
