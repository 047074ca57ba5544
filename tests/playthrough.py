"""A scripted person plays an edition, and each move is checked. `test_conformance.py` runs it."""

from contextlib import contextmanager
from random import Random
from string import Formatter

from flashdown import Match, Rules, rl, spell
from flashdown.rules.editions import edition_named
from flashdown.rules.options import RULE_FIELDS
from flashdown.table.protocol.messages import Resume, Start
from flashdown.terminal.words import catalogue, refined, template
from tests.table.harness import Dice, load, lobby

SWITCHES = [name for name, field in RULE_FIELDS.items() if type(field.default) is bool]
MOST_STEPS = 120  # Of a round. Moves at random can go on for ever, and each load replays them all.

# What to mend, by the check that fails.
TABLE = "A table with a person at it breaks down. Mend the round, or the table's code for its traits"
PROMPT = "A prompt is wrong. Mend table/views/prompt.py, or its words in web/text/"
RECORD = "A table does not load from its record. Take all luck from the round's `_chance`"
MATCH = "A Match breaks down. Mend the round, or rules/play/match.py for a new phase"
SAVE = "A saved Match does not load. Take all luck from the round's `_chance`, and give each move a notation"
ENCODING = "A view cannot be encoded. Give each phase a place and each move a number in lab/encoding.py"
FROM_VIEW = "Match.from_view gives another position. Make the round's `_phase_in` return each of its phases"


class ConformanceError(AssertionError):
    """It says what to mend, and its cause says what was seen."""


@contextmanager
def blaming(advice, where):
    try:
        yield
    except ConformanceError:
        raise
    except Exception as error:
        raise ConformanceError(f"{advice}.\n{where}: {type(error).__name__}: {error}") from error


def assert_same(names, found, wanted):
    for name in names:
        ours, theirs = getattr(found, name), getattr(wanted, name)
        assert ours == theirs, f"`{name}` is {ours!r}, and should be {theirs!r}"


def game_for(edition, seed):
    """The rules and the number of players: the standard game, then every switch turned over, then mixes."""
    random = Random(seed)
    switches = [name for name in SWITCHES if name in edition_named(edition).options]
    turned = [name for name in switches if seed == 1 or (seed > 1 and random.random() < 0.5)]
    options = {name: not RULE_FIELDS[name].default for name in turned}
    return {"target": 0, "hand_size": 4, **options}, 4 if options.get("partners") else 2 + seed % 2


def choose(random, actions):
    """Most often a card, so that the round ends."""
    plays = [action for action in actions if "play" in action.split()]
    return random.choice(plays if plays and random.random() < 0.8 else actions)


# At a table


def play_at_a_table(edition, seed):
    """A round against bots, with a shared screen that watches."""
    (options, players), random, where = game_for(edition, seed), Random(seed), f"{edition}, seed {seed}"
    with blaming(TABLE, where):
        table, ann = lobby("Ann", bots=["normal"] * (players - 1), seed=seed, edition=edition, **options)
        screen = table.connect(screen=True)
        ann.does(Start())
        entries_checked = 0
        for _ in range(MOST_STEPS):
            now = f"{where}, phase {ann.play.phase}, after {ann.events[-1:]}"
            with blaming(PROMPT, now):
                check_prompt(edition, ann.play)
                check_prompt(edition, screen.play)
            # The first pick is not shown until the count ends.
            if len(table.record) > entries_checked and ann.play.phase != "opening":
                entries_checked = len(table.record)
                with blaming(RECORD, now):
                    check_record(table, ann)
            if ann.room.stage != "round":
                return
            take_step(table, ann, random)


def take_step(table, page, random):
    race = page.timers.race
    if race and page.scene.seat in race.racers and race.stage == "staked":
        assert page.start_timer() is None
    elif race and race.stage == "cued" and page.scene.seat in set(race.racers) - set(race.pressed):
        table.wait(150)
        page.hit(150)  # The bots may have settled it meanwhile.
    elif page.play.legal:
        page.does(choose(random, page.play.legal))
    else:
        assert table.skip_to_wake(), "it waits for the person, who is offered no move"


def check_prompt(edition, play):
    prompt, offered = play.prompt, {action.split()[0] for action in play.legal}
    key = refined(prompt.key, edition)
    assert key in catalogue(), f"the catalogue has no entry {key}"
    first, second, *_ = (*prompt.seats, None, None)
    values = dict.fromkeys(("seat", "name", "names", "first"), first) | {"second": second}
    for _, name, _, _ in Formatter().parse(template(key, prompt.count)):
        assert not name or values.get(name, getattr(prompt, name, None)) is not None, (
            f"{key} has no {{{name}}}"
        )
    if prompt.symbol:
        assert f"a.{prompt.symbol}" in catalogue(), f"the catalogue has no entry a.{prompt.symbol}"
    assert not prompt.mine or offered or play.timers.race, f"{key} asks for a move, and none is offered"
    if offered - {"uno", "catch"} and not play.timers.uno_wait:  # Then the prompt is about the call.
        assert prompt.mine, f"{key} asks for no move, but {play.legal} is offered"
    # A phase that the prompts do not know gets those of a plain turn.
    for action in ("play", "draw"):
        if prompt.key.startswith(f"prompt.{action}") and not prompt.key.startswith("prompt.drawn"):
            assert action in offered, f"{key} asks to {action}, but the moves are {play.legal}"


def check_record(table, page):
    again = load(table.record, Dice(99), table.now)  # With other luck, so that none comes back by chance.
    assert again.record == table.record, "its moves were refused, and the round was dealt again"
    back = again.connect(page.token)
    assert_same(("stage", "sheet"), back.room, page.room)
    if page.room.stage == "round":
        back.does(Resume())  # A pause hides the hand.
        assert_same(("events",), back, page)
        assert_same(("phase", "actor", "hand", "counts", "top", "color", "open_seat"), back.play, page.play)


# In the library


def play_a_match(edition, seed):
    """A round, in which the person plays every seat, and makes the first seat's presses and calls too."""
    (options, players), random, where = game_for(edition, seed), Random(seed), f"{edition}, seed {seed}"
    with blaming(MATCH, where):
        match = Match(Rules(edition, **options), players, seed, manual=[0])
        with blaming(ENCODING, where):
            encoder = rl.Encoder(match.rules, players)
        for step in range(MOST_STEPS):
            view = match.view(match.asking)
            now = f"{where}, phase {view.phase}, after {view.history[-1]}"
            with blaming(SAVE, now):
                check_save(match)
            for seen in (view, match.view(step % players)):
                with blaming(ENCODING, now):
                    check_encoding(encoder, seen)
                with blaming(FROM_VIEW, now):
                    check_from_view(match, seen, step)
            if match.over:
                return
            match.apply(choose(random, [spell(move) for move in match.legal_moves]))


def check_save(match):
    loaded = Match.load(match.save())
    assert_same(("asking", "legal_moves", "scores", "over"), loaded, match)
    for seat in range(match.players):
        assert_same(loaded.view(seat).__struct_fields__, loaded.view(seat), match.view(seat))


def check_encoding(encoder, view):
    seen = encoder.observe(view)
    assert len(seen["observation"]) == encoder.observation_size, "the observation has another size"
    allowed = {encoder.move_of(action, view.seat) for action in seen["action_mask"].nonzero()[0]}
    assert allowed == set(view.legal), f"the mask allows {allowed}, and the moves are {view.legal}"


def check_from_view(match, view, seed):
    guess = Match.from_view(view, seed)
    assert_same(("phase", *view.__struct_fields__), guess.view(view.seat), view)
    # A guess takes its first `legal_moves` from the view, so only its round can say whether they are legal.
    found, wanted = (each._round.legal_moves(view.seat) for each in (guess, match))
    assert found == wanted, f"the legal moves are {found}, and should be {wanted}"
