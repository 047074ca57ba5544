"""`import flashdown`, used as its docs say."""

import copy
import json
import pickle
import subprocess
import sys
from functools import partial
from random import Random

import numpy
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import flashdown
from flashdown import IllegalMoveError, Match, Reflexes, Rules, events, make_bot, spell
from flashdown.cli import main
from tests.rules.helpers import position
from tests.rules.random_play import RULES


def at(*moves, manual=(), **keys):
    return Match.load(json.dumps(position(**keys) | {"moves": moves, "match": {"manual": manual}}))


def offered(match):
    return [spell(move) for move in match.legal_moves]


def play_out(match, random, most=3000):
    made = []
    while not match.over and len(made) < most:
        legal = match.legal_moves
        made.append(random.choice(legal[:-1] if legal[1:] and random.random() < 0.8 else legal))
        match.apply(made[-1])
    return made


def test_the_public_names_are_all_there_and_no_server_code_is_loaded():
    assert all(hasattr(flashdown, name) for name in flashdown.__all__)
    probe = "import sys, flashdown; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("flashdown.")}
    assert ours == {"rules", "bots", "events"}
    assert not {"aiohttp", "asyncio", "sqlite3", "numpy", "rich", "click"} & set(loaded)


@pytest.mark.parametrize("edition", ["flash", "showdown", "classic"])
def test_bots_play_a_match_to_its_target_and_a_seed_repeats_it(edition):
    def results():
        match, bots = (
            Match(Rules(edition, target=200), 3, seed=7),
            [make_bot(each, 1) for each in ("easy", "hard", "random")],
        )
        while not match.over:
            match.apply(bots[match.asking].choose(match.view(match.asking)))
        assert match.scores[match.winners[0]] >= 200
        assert match.legal_moves == ()
        return match.results

    assert results() == results()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(RULES, st.integers(2, 6), st.sets(st.integers(0, 1)), st.integers(0, 120), st.integers(0, 999))
def test_a_copy_and_a_loaded_match_go_on_exactly_as_the_original(rules, players, manual, moves, seed):
    reflexes = Reflexes(300, false_starts=0.1, timeouts=0.05 * (seed % 2))
    players = max(players + players % 2, 4) if rules.partners else players
    match = Match(replace(rules, hand_size=3), players, seed, manual=manual, reflexes=reflexes)
    play_out(match, Random(seed), moves)
    twins = [match.copy(), Match.load(match.save())]
    assert all(twin.view(match.asking) == match.view(match.asking) for twin in twins)
    made = play_out(match, Random(seed), 150)
    for twin in twins:
        for move in made:
            twin.apply(spell(move))
        assert (twin.save(), twin.results, twin.over) == (match.save(), match.results, match.over)


def test_calls_and_presses_are_made_for_a_seat_and_races_are_settled():
    match = at(edition="flash", hand="r-slap r2", picks=[1]).copy()
    assert offered(match) == ["0 play r2", "0 play r-slap", "0 draw"]
    match.apply("0 play r-slap")
    kinds = [type(event) for event in match.history]
    assert (events.Called in kinds, events.Raced in kinds, match.asking) == (True, True, 1)


def test_a_manual_seat_may_decline_its_call_and_is_then_caught():
    match = at(hand="r1 r2", manual=[0, 1])
    assert "0 uno" in offered(match)
    match.apply("0 play r1")
    assert offered(match) == ["0 uno", "0 decline"]
    match.apply("0 decline")
    assert offered(match) == ["1 catch 0", "1 decline"]
    match.apply("1 decline")
    assert (events.Caught(0, by=2) in match.history, match.asking) == (True, 1)


def test_a_jump_in_is_offered_before_the_turn_and_shows_in_no_other_view():
    match = at(edition="classic", options={"jump_in": True}, hands=["r1 r2", "g1 g2", "r7 b1 b2"])
    assert offered(match) == ["2 play r7", "2 decline"]
    assert (match.view(0).legal, match.view(0).turn, match.view(None).hand) == ((), 0, ())
    match.apply("2 decline")
    assert match.asking == 0


def test_quicker_reflexes_win_races_and_slow_hands_run_out_of_time():
    match = Match(Rules("flash", target=10**6), 2, 1, reflexes=[Reflexes(200), Reflexes(900, timeouts=0.2)])
    random, seen = Random(1), set()
    for _ in range(40):
        play_out(match, random, 20)
        seen |= {(each.seat, each.cause) for each in match.history if isinstance(each, events.Took)}
    assert {each for each in seen if each[1] in ("slap", "timeout")} == {(1, "slap"), (1, "timeout")}


@pytest.mark.parametrize(
    ("move", "code", "cause"),
    [
        ("0 play g1", "not_in_hand", "g1 is not in view.hand"),
        ("1 draw", "not_asked", "seat 0 is being asked"),
        ("0 uno", "call_with_more", "CallUno is not offered now"),
        ("0 play r77", "no_such_card", "does not spell"),
        ("timeout", "unreadable", "does not spell"),
        ("hello", "unreadable", "does not spell"),
        (flashdown.Play(0, "r1"), "not_in_hand", 'needs card\\("r1"\\)'),
        (None, "unreadable", "None is not a legal move"),
        (numpy.arange(3), "unreadable", "<ndarray> is not a legal move"),
        (numpy.int64(1), "unreadable", "return view.legal\\[1]"),
        (flashdown.Decline(0), "nothing_to_answer", "Decline\\(0\\) is not a legal move"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, code, cause):
    match = at()
    before = match.save()
    with pytest.raises(IllegalMoveError, match=f"(?s){cause}.*The legal moves are: 0 play r1, ") as refused:
        match.apply(move)
    assert refused.value.refusal.code == code
    assert match.save() == before


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Match(Rules("poker")), "edition: choose flash, showdown, classic or attack"),
        (lambda: Match(Rules("flash", hand_size=30)), "The nearest is 10"),
        (lambda: Match(Rules("flash"), players=1), "2 to 10 players"),
        (lambda: Match(Rules("flash"), manual=[2]), "manual: there is no seat 2"),
        (lambda: Match(Rules("flash"), reflexes=[Reflexes()]), "2 seats need 2"),
        (lambda: Match(Rules("flash")).view(-1), "there is no seat -1"),
        (lambda: make_bot("easy").choose(at().view(1)), "seat 1 is not being asked"),
        (lambda: make_bot("random").choose(at().view(1)), "seat 1 is not being asked"),
        (lambda: make_bot("hrad"), "Did you mean 'hard'"),
        (lambda: Match(Rules("classic", partners=True), 3), "partners takes 4, 6, 8 or 10 players, not 3"),
        (lambda: Match(Rules("attack", partners=True)), "partners takes 4, 6, 8 or 10 players, not 2"),
        (lambda: Match.load("{"), "not valid JSON"),
        (lambda: Match.load('{"format": 3}'), "it has format 3"),
        (lambda: at("0 play g1"), r"move 0 \(0 play g1\) is refused"),
        (
            lambda: Match.load(json.dumps(position() | {"match": {"random": "AAAA"}})),
            "match.random is damaged",
        ),
    ],
)
def test_bad_arguments_are_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hands": ["r1"] * 5}, "hands: partners takes 4, 6, 8 or 10 players, not 5"),
        ({"hands": ["r1"] * 4, "scores": [9, 9, 0, 0]}, "scores: partners sit opposite each other"),
    ],
)
def test_a_position_that_pairs_cannot_play_is_named(keys, cause):
    typed = json.dumps(position(options={"partners": True}, **keys))
    with pytest.raises(ValueError, match=cause):
        Match.load(typed)
    for command in ("referee", "replay"):
        result = CliRunner().invoke(main, [command, "-"], typed)
        assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(("edition", "stop"), [("flash", "0 press"), ("attack", "0 pass")])
def test_a_run_is_asked_about_and_survives_a_save(edition, stop):
    match = Match.load(at("0 play r3", edition=edition, hand="r3 g3 b8", options={"multiples": True}).save())
    assert (match.view(0).phase, offered(match)) == ("run", ["0 play g3", stop])


def test_the_end_of_a_round_can_be_seen_after_the_next_deal():
    match = at(hand="r1")
    twin = copy.copy(match)
    match.apply("0 play r1")
    assert (match.finished_history[-1], len(match.history)) == (events.Out(0), 1)
    assert (twin.finished_history, twin.view(0).counts) == ((), (1, 3, 3))


def test_an_editions_name_and_all_seats_manual_are_enough():
    match = Match("Flash", 3, seed=1, manual=True)
    assert (match.rules, json.loads(match.save())["match"]["manual"]) == (Rules("flash"), [0, 1, 2])


def test_replay_tells_a_saved_match():
    match = Match(Rules("showdown", target=0), seed=3)
    play_out(match, Random(1))
    result = CliRunner().invoke(main, ["replay", "-"], input=match.save())
    assert f"Seat {match.winners[0]} is out of cards!" in result.output
    assert "made up" not in result.output


def test_no_bot_can_change_a_card_for_everyone():
    held = Match("classic", seed=1).view(0).hand[0]
    points = held.points
    for change in (lambda: setattr(held, "points", -1), lambda: delattr(held, "points")):
        with pytest.raises(AttributeError, match="a card cannot be changed"):
            change()
    with pytest.raises(AttributeError):
        held.note = "mine"
    assert held.points == points


@pytest.mark.parametrize("seed", [numpy.int64(7), numpy.uint8(7), numpy.array(7)])
def test_any_integer_is_a_seed(seed):
    match = Match("flash", 3, 7)
    view = match.view(match.asking)
    assert Match("flash", 3, seed).save() == match.save()
    assert make_bot("easy", seed).choose(view) == make_bot("easy", 7).choose(view)
    for make in (match.copy, partial(Match.load, match.save()), partial(Match.from_view, view)):
        assert make(seed).save() == make(7).save()


def test_a_match_is_loaded_from_text_bytes_a_dict_or_a_path(tmp_path):
    text = Match("showdown", 3, seed=1).save()
    (file := tmp_path / "match.json").write_text(text, "utf-8-sig")
    loaded = {Match.load(each).save() for each in (text, text.encode("utf-16"), json.loads(text), file)}
    assert loaded == {Match.load(text).save()}
    with pytest.raises(ValueError, match=r"give it as a pathlib\.Path"):
        Match.load(str(file))
    with pytest.raises(TypeError, match="not int"):
        Match.load(7)


@pytest.mark.parametrize("how", ["copy", "load"])
def test_a_seed_gives_a_copy_or_a_loaded_match_the_same_cards_and_fresh_luck(how):
    position = {"rules": {"edition": "flash"}, "hands": ["r1 r2 r3"] * 6, "discard": "r7", "picks": [0, 4]}
    position["moves"] = ["0 play r1", "0 press"]
    again = Match.load(position).copy if how == "copy" else partial(Match.load, position)

    def picked(seed):
        match = again(seed)
        assert [each.name for each in match.view(match.asking).hand] == ["r2", "r3"]
        match.apply("0 play r2")
        return match.asking

    assert {picked(None) for _ in range(10)} == {4}
    assert [picked(seed) for seed in range(40)] == [picked(seed) for seed in range(40)]
    assert len({picked(seed) for seed in range(40)}) == 6


def test_a_rule_sets_deck_is_public():
    sizes = [len(Rules(edition).deck) for edition in ("flash", "showdown", "classic", "attack")]
    assert sizes == [108, 112, 108, 112]
    assert [each.name for each in Rules("classic", shuffle_hands=True).deck].count("wild-shuffle") == 2


class Named(Match):
    def __init__(self, name):
        super().__init__("flash", numpy.int64(3), 7, manual=numpy.array([1]), dealer=numpy.int8(0))
        self.name = name


@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_match_can_be_subclassed_copied_and_pickled(again):
    match = Named("Ann")
    twin = again(match)
    assert (type(twin), twin.name, twin.view(numpy.int64(1))) == (Named, "Ann", match.view(1))
    assert play_out(twin, Random(1), 50) == play_out(match, Random(1), 50)
    assert twin.save() == match.save()
