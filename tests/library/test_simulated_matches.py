"""`flashdown simulate`: whole matches, and which options it models."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashdown import Match
from flashdown.bots.levels import BOTS
from flashdown.cli import main
from flashdown.lab import batch
from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import RULE_FIELDS
from flashdown.table.protocol.settings import TABLE_FIELDS

pytestmark = pytest.mark.slow

OPTIONS = {name: each for name, each in (RULE_FIELDS | TABLE_FIELDS).items() if name != "edition"}
UNUSUAL = {
    "target": 5,
    "scoring": "lowest",
    "turn_seconds": 3,
    "max_stake": 9,
    "hand_size": 4,
    "races": "luck",
    "idle_seconds": 5,
} | {name: not each.default for name, each in OPTIONS.items() if isinstance(each.default, bool)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, **options):
    Path("rules.toml").write_text("\n".join(f"{name} = {value}" for name, value in options.items()))
    arguments = ["simulate", "--seed", "1", "--rules", "rules.toml", *command.split()]
    result = CliRunner().invoke(main, arguments, env={"COLUMNS": "80"}, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def figures(command, **options):
    return json.loads(run(f"{command} --json", **options)) | {"seconds": None}


def words(command, **options):
    return " ".join(run(command, **options).split())


class TriesAnything:
    """Our bots never use some of what the rules allow. It leans to the plays, so that rounds end."""

    def __init__(self, random):
        self.random = random

    def choose(self, view):
        return self.random.choice(view.legal) if self.random.random() < 0.3 else view.legal[0]


@pytest.mark.parametrize("length", ["--rounds 12", "--matches 6"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_option_either_changes_the_result_or_is_said_to_be_ignored(monkeypatch, edition, length):
    monkeypatch.setitem(BOTS, "random", TriesAnything)
    command = f"{edition} {length} --players random,random,random,random --reflexes 200,400,400,900"

    def play(**options):
        found = figures(command, **{"target": 200, "stacking": True} | options)
        told = {key: found.pop(key) for key in ("rules", "changed", "ignored", "races", "reflexes")}
        if found["matches"]:
            del found["matches"]["lobby_minutes"], found["matches"]["pace"]
        return found, told

    usual, _ = play()
    for name, option in OPTIONS.items():
        found, told = play(**{name: False if name == "stacking" else UNUSUAL[name]})
        assert (found == usual) == (name in told["ignored"]), name
        assert (name in told["changed"]) != (name in told["ignored"]) or name == "stacking", option


@pytest.mark.parametrize(
    ("game", "options", "line"),
    [
        ("flash", {"turn_seconds": 4}, "no bot runs out of time: turn_seconds"),
        ("flash", {"target": 9, "scoring": "lowest"}, "single rounds are played: target, scoring"),
        ("flash", {"four_on_two": True}, "it needs stacking=true: four_on_two"),
        ("flash", {"slapper_races": False}, "it needs 3 players or more: slapper_races"),
        ("flash", {"idle_seconds": 5}, "it is for people at a live table: idle_seconds"),
        ("flash", {"edition": "attack"}, "the command names Flash: edition"),
        ("attack", {"stacking": True}, "Attack has no such option: stacking"),
        ("classic --reflexes 300,400", {"races": "luck"}, "this game has no races: races, --reflexes"),
    ],
)
def test_the_report_says_why_an_option_is_ignored(game, options, line):
    told = words(f"{game} --rounds 1 --players easy,easy", **options)
    assert f"Ignored, since {line}." in told
    assert "Rules: standard." in told


def test_reflexes_are_shown_and_count_unless_races_are_luck():
    command = "classic --rounds 20 --players easy,random"
    quick = f"{command} --reflexes 170,900"
    assert "Reflexes: none count, since this game has no races." in words(command)
    assert "Reflexes: easy 170 ms, random 900 ms." in words(quick, last_card_duel=True)
    raced, even = figures(quick, last_card_duel=True), figures(command, last_card_duel=True)
    drawn = figures(quick, last_card_duel=True, races="luck")
    assert (raced["races"], raced["reflexes"], raced["penalties"]["duel"][0]) == ("reflex", [170, 900], 0)
    assert (drawn["races"], drawn["reflexes"], drawn["penalties"]) == ("luck", None, even["penalties"])
    assert drawn["ignored"] == {"--reflexes": "races are settled by lot"}
    assert (drawn["changed"], drawn["rules"]["hand_size"]) == ({"last_card_duel": True, "races": "luck"}, 7)


@pytest.mark.parametrize(
    "options", [{"target": 150}, {"target": 150, "partners": True}, {"target": 20, "scoring": "lowest"}]
)
def test_saved_matches_agree_with_the_report(options):
    found = figures("classic --matches 10 --players easy,normal,random,easy --save kept", **options)
    match_wins, round_wins, rounds, shared = Counter(), Counter(), Counter(), 0
    for file in sorted(Path("kept").iterdir()):
        number = file.name[len("match-") :][:2]
        rounds[number] += 1
        assert file.name == f"match-{number}-round-{rounds[number]:02}.json"
        saved = json.loads(file.read_text())
        names, out, winners = saved["names"], saved["result"]["out"], saved["result"]["winners"]
        assert list(Match.load(file).winners) == winners
        match_wins.update(names[seat] for seat in winners)
        round_wins.update({names[out], names[out - 2]} if "partners" in options else {names[out]})
        shared += "partners" not in options and len(winners) > 1
    matches = found["matches"]
    assert matches["wins"] == [match_wins[name] for name in found["names"]]
    assert found["wins"] == [round_wins[name] for name in found["names"]]
    assert (matches["count"], matches["shared"], matches["unfinished"]) == (len(rounds), shared, 0)
    assert (found["rounds"], matches["rounds"]["mean"]) == (rounds.total(), rounds.total() / 10)


def test_matches_are_the_same_for_any_number_of_jobs():
    one, two = (figures(f"--matches 45 --players easy,random --jobs {jobs}", target=50) for jobs in "12")
    assert (one["matches"]["count"], one) == (45, two)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_bots_that_the_lobbys_model_was_fitted_to_take_the_time_that_it_says(edition):
    matches = figures(f"{edition} --matches 150 --players normal,normal,normal,normal", target=0)["matches"]
    short, long = matches["lobby_minutes"]
    assert matches["minutes"]["median"] == pytest.approx((short * long) ** 0.5, rel=0.2)


def test_the_minutes_follow_the_bots_and_the_clock(monkeypatch):
    monkeypatch.setitem(BOTS, "random", TriesAnything)
    usual, aimless, hurried = (
        figures(f"--matches 60 --players {bot},{bot}", target=0, turn_seconds=clock)["matches"]
        for bot, clock in (("normal", 0), ("random", 0), ("normal", 4))
    )
    assert hurried["minutes"]["mean"] < usual["minutes"]["mean"] < aimless["minutes"]["mean"] / 1.2
    assert (usual["pace"]["move"], hurried["pace"]["move"]) == (3, 1.6)


def test_a_round_that_never_ends_stops_its_match(monkeypatch):
    monkeypatch.setattr(batch, "LONGEST_ROUND", 3)
    matches = figures("--matches 2 --players easy,easy --save kept")["matches"]
    assert (matches["unfinished"], matches["wins"]) == (2, [0, 0])
    assert [Match.load(file).over for file in Path("kept").iterdir()] == [False, False]
    assert "2 matches were stopped" in words("--matches 2 --players easy,easy")


def test_the_report_and_the_picture_of_matches(monkeypatch):
    drawn = []
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda figure, *_, **__: drawn.append(figure))
    command = "--matches 5 --players easy,normal,random,easy"
    told, found = (read(f"{command} --plot a.png", target=200, partners=True) for read in (words, figures))
    wins, minutes = found["matches"]["wins"], found["matches"]["minutes"]
    assert told.startswith("5 matches of Flash to 200 points, seed 1.")
    assert re.search(rf"Matches won [^&]+ & normal {wins[0]} {wins[0] / 5:.1%} ", told)
    assert f"Minutes {minutes['mean']:.1f} " in told
    assert "The pace is assumed, not measured: 2.4 s a move" in told
    rates, lengths = drawn[0].axes
    assert [bar.get_width() for bar in rates.patches] == [wins[0] / 5, wins[2] / 5]
    assert sum(bar.get_height() for bar in lengths.patches) == 5
    assert lengths.get_xlabel().startswith("Minutes")
