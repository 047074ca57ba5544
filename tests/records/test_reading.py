"""A file is read rightly or refused with its cause, in the same way wherever it is given."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from flashdown import Match, Rules, make_bot
from flashdown.cli import main
from flashdown.rules.editions import EDITIONS
from flashdown.rules.formats.json_input import DEEPEST, only_value
from flashdown.rules.formats.text_input import TooLargeError, UnreadableError, decode
from flashdown.table.views.review import review
from tests.records.helpers import STORED, run
from tests.records.test_fuzz import damaged
from tests.rules.helpers import position

ROUND = position(names=["Zoë", "上\xa0下", "Cy"], moves=["0 play r1"])
TEXT = json.dumps(ROUND, ensure_ascii=False, indent=1)
TABLE = {"kind": "flashdown table", "version": 1, "record": []}


@pytest.fixture
def refusal_of(tmp_path):
    """Both commands and `Match.load` must name the file and give `cause`. Returns the page's refusal."""

    def refusal_of(content, cause):
        data = content if isinstance(content, bytes) else content.encode()
        (file := tmp_path / "ours.json").write_bytes(data)
        with pytest.raises(ValueError, match=r"ours\.json: ") as refused:
            Match.load(file)
        messages = [str(refused.value)]
        for command in ("replay", "referee"):
            result = CliRunner().invoke(main, [command, str(file)], catch_exceptions=False)
            assert (result.exit_code, result.stdout) == (2, "")
            messages += result.stderr.splitlines()
        assert [cause in each and "ours.json: " in each for each in messages] == [True] * 3, messages
        return json.loads(review(data))["refusal"]

    return refusal_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_keeps_its_names(encoding):
    data = TEXT.encode(encoding)
    assert "Zoë played red 1." in run("replay", data).stdout
    assert json.loads(run("referee", data).stdout)["top"] == Match.load(data).view(0).top.name == "r1"
    assert json.loads(review(data))["names"] == ROUND["names"]


def test_a_windows_code_page_is_refused_and_never_garbled(refusal_of):
    data = TEXT.replace("上\xa0下", "Bob").encode("cp1252")
    line = TEXT[: TEXT.index("Zoë")].count("\n") + 1
    refusal = refusal_of(data, f"line {line}: this is not text in UTF-8 or UTF-16. Save the file as UTF-8")
    assert refusal == {"code": "file_not_text", "count": line}


def test_the_referee_goes_on_after_a_line_that_is_no_text():
    good = json.dumps(ROUND).encode()
    result = run("referee", b"\n".join([good, good.replace(b"Cy", b"Zo\xeb"), good]))
    assert [json.loads(each)["line"] for each in result.stdout.splitlines()] == [1, 3]
    assert (result.exit_code, result.stderr.startswith("Error: line 2: this is not text")) == (2, True)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ('"turn": 0, "turn": 1', "the key 'turn' is given more than once"),
        ('"turn": 0, "Turn": 1', "the key 'turn' is given more than once"),
        ('"names": ["A", "B"], "NAMES": ["C", "D"]', "the key 'names' is given more than once"),
        ('"scores": [1.000, 0]', "1.000 can be read in two ways"),
        ('"scores": ["1.000", 0]', "scores: 1.000 can be read in two ways"),
        ('"head_starts": ["1,000", 0]', "head_starts: 1,000 can be read in two ways"),
        ('"result": {"totals": ["2.000", 0]}', "result.totals: 2.000 can be read in two ways"),
        ('"scores": [NaN, 0]', "NaN is not a number"),
    ],
)
def test_a_position_that_could_be_misread_is_refused(refusal_of, part, cause):
    refusal = refusal_of(f'{{"rules": {{"edition": "classic"}}, "hands": ["r1", "r2"], {part}}}', cause)
    assert (refusal["code"], cause in refusal["detail"]) == ("round_invalid", True)


def with_options(options):
    return f'{{"rules": {{"edition": "classic", {options}}}, "hands": ["r1", "r2"], "discard": "r7"}}'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('"target": 1.000', "such as 1000 or 1"),
        ('"target": "1.000"', "such as 1000 or 1"),
        ('"jump_in": true, "Jump-in": false', "the key 'jump_in' is given more than once"),
    ],
)
def test_an_option_that_could_be_misread_is_refused(refusal_of, options, cause):
    assert cause in refusal_of(with_options(options), cause)["detail"]


@pytest.mark.parametrize("typed", ["1000", "1e3", "1000.0", '"1000"', '"1_000"'])
def test_a_thousand_that_is_plain_is_read(typed):
    assert Match.load(with_options(f'"target": {typed}')).rules.target == 1000


@pytest.mark.parametrize("typed", ["1.000", "1,000", "1e3"])
def test_a_flag_or_a_variable_takes_only_digits(typed):
    for arguments, variables in (
        (["simulate", "--rounds", typed], {}),
        (["demo", "--seed", typed], {}),
        (["serve", "--host", "127.0.0.1", "--no-browser"], {"FLASHDOWN_MAX_TABLES": typed}),
    ):
        result = CliRunner().invoke(main, arguments, env=variables)
        assert (result.exit_code, f"'{typed}' is not a valid" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("content", "cause", "code"),
    [
        (json.dumps(TABLE), "a table's file, not", "file_is_table"),
        (json.dumps(TABLE).encode("utf-16"), "a table's file, not", "file_is_table"),
        (json.dumps({"version": 1} | TABLE), "a table's file, not", "file_is_table"),
        (json.dumps(TABLE | {"record": ["x" * 2_000_000]}), "a table's file, not", "file_is_table"),
        ((STORED / "own-record-1.json").read_bytes(), "a player's record, not", "file_is_record"),
        ((STORED / "tables-2.sqlite3").read_bytes(), "such as a backup, not", "file_is_backup"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture, not", "file_is_picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture, not", "file_is_picture"),
        (b"\0\0\0\x18ftypheic", "a picture, not", "file_is_picture"),
        ('{"name": "left-pad", "rules": {"semi": "off"}}', "this is not a saved round", "not_a_round"),
        ("[1, 2]", "this is not a saved round", "not_a_round"),
    ],
    ids=lambda each: each if isinstance(each, str) and each.isidentifier() else "",
)
def test_a_file_of_another_kind_is_called_what_it_is(refusal_of, content, cause, code):
    assert refusal_of(content, cause) == {"code": code}


@pytest.mark.parametrize("opening", ["[", '{"a":', '["\\\\",', '["\\"]",'])
def test_deep_nesting_never_reaches_the_parser(monkeypatch, opening):
    monkeypatch.delattr(json.JSONDecoder, "raw_decode")
    with pytest.raises(UnreadableError, match="nested too deeply"):
        only_value(opening * (DEEPEST + 1))


def test_brackets_in_text_are_no_nesting():
    value = ["\\", '"' + "[" * 999, "", "{" * 999]
    for _ in range(DEEPEST - 1):
        value = [value]
    assert only_value(json.dumps(value)) == value


def test_a_file_may_be_as_large_as_the_limit_and_no_larger():
    assert decode(b"[1]", largest=3) == "[1]"
    with pytest.raises(TooLargeError):
        decode(b"[1] ", largest=3)


@pytest.mark.parametrize("change", [{"match": {"dealer": "x"}}, {"moves": ["1 draw"]}])
def test_a_match_that_cannot_go_on_names_its_file_too(tmp_path, change):
    (file := tmp_path / "ours.json").write_text(json.dumps(ROUND | change))
    with pytest.raises(ValueError, match=r"ours\.json: (match\.dealer|move 0)"):
        Match.load(file)


def play(match, moves):
    bots = [make_bot("normal", seed) for seed in range(match.players)]
    for _ in range(moves):
        if not match.over:
            match.apply(bots[match.asking].choose(match.view(match.asking)))
    return match


@pytest.mark.parametrize("before", [0, 5, 11, 5000])
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_match_that_began_from_a_view_replays_to_its_end(edition, before):
    real = play(Match(Rules(edition, target=0), players=3, seed=before), before)
    match = play(Match.from_view(real.view(real.asking), seed=1), 5000)
    text, totals = match.save(), list(match.scores)
    told, answer = run("replay", text).stdout, json.loads(run("referee", text).stdout)
    assert "Totals: Seat 0 {}, Seat 1 {}, Seat 2 {}\n".format(*totals) in told
    assert ("are a guess" in told, "refuse" in told, "made up" in told) == (True, False, False)
    assert (answer["scores"], answer["refused"], answer["winners"]) == (totals, [], list(match.winners))
    replay = json.loads(review(text.encode()))
    assert replay["result"]["totals"] == totals
    assert replay["frames"][-1]["hands"] == [[each.name for each in match.view(n).hand] for n in range(3)]


def test_a_damaged_guess_is_played_or_gets_a_message():
    real = play(Match("showdown", players=3, seed=2), 12)
    saved = json.loads(play(Match.from_view(real.view(real.asking), seed=1), 6).save())
    random, outcomes = Random(1), set()
    for _ in range(300):
        guess = damaged(saved["match"]["guess"], random)
        data = json.dumps(saved | {"match": {"guess": "?"}}).encode().replace(b'"?"', guess)
        outcomes.add((run("replay", data).exit_code, "refusal" in json.loads(review(data))))
    assert outcomes >= {(0, False), (2, True)}
