"""The standings in a terminal, and in the three files."""

import csv
import io
import json
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from rich.console import Console

from flashdown.cli import main
from flashdown.lab.tournament.result_files import RESULT_FILES, write_results
from flashdown.lab.tournament.results import Standings, Unranked
from flashdown.lab.tournament.tables import as_text
from flashdown.rules.formats.notation import spell_move
from flashdown.terminal.replay import ReplayNarrator
from tests.tournament.a_class import MARKUP, a_class, entrant, fault, standings_of, stopped_match


def printed(found):
    console = Console(width=80, file=io.StringIO(), color_system=None)
    for part in as_text(found, 80):
        console.print(part)
    return console.file.getvalue()


def rows_of(found, folder):
    write_results(folder, found, ReplayNarrator)
    with (folder / "ranking.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Page(HTMLParser):
    def __init__(self, found, folder):
        super().__init__()
        self.tags, self.texts = [], []
        write_results(folder, found, ReplayNarrator)
        self.feed((folder / "ranking.html").read_text("utf-8"))
        self.text = " ".join(self.texts)

    def handle_starttag(self, tag, attrs):
        self.tags.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.texts.append(data)

    def having(self, name, value=None):
        return [each for each in self.tags if name in each and value in (None, each[name])]


def test_thirty_long_names_fit_80_columns_in_two_blocks_with_no_figure_cut():
    shown = printed(standings_of([entrant(n + 1, f"a_very_long_name_of_a_pupil_{n}") for n in range(30)]))
    lines = [line.split() for line in shown.splitlines()]
    assert [(line[0], line[-1]) for line in lines if len(line) == 15 and line[-1].isalpha()][-2:] == [
        ("A", "O"),
        ("P", "AD"),
    ]
    assert sum(line[2:] == ["1500", "1476", "to", "1524", "3,800", "50.0%", "0", "2"] for line in lines) == 30
    assert "…" not in shown


def test_the_terminal_shares_places_and_lists_the_unranked_last():
    shown = printed(a_class())
    assert [line.split()[:2] for line in shown.splitlines() if line.split()[:1] == ["=2"]] == [
        ["=2", "Zoë"],
        ["=2", "李小龙"],
    ]
    before, after = shown.split("Not ranked")
    assert ("eve.zip" in before, after.count("SyntaxError"), "is a notebook" in after) == (False, 1, True)
    assert "took more than 1 s for a move (1 time)" in before
    assert "\u202e" not in shown


def test_the_terminal_tells_only_an_entrants_first_faults():
    shown = printed(standings_of([entrant(1, "ann", faults=[fault("ann", f"[red]{n}") for n in range(5)])]))
    assert ("[red]2 (3 times)" in shown, "[red]3" in shown, "and 2 other faults" in shown) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"finished": False, "rounds_played": 1200}, "Unfinished: 1,200 of 38,000 rounds played."),
        ({"finished": False, "rounds_played": 0, "rounds_planned": 0}, "Unfinished: no round"),
        ({"rounds_played": 37947}, "53 rounds left out, "),
        ({"no_winner": 1234}, "1,234 with no winner."),
        ({"rules": {"target": 0, "hand_size": 5}}, "House rules: hand_size = 5."),
        ({"ranking": [], "head_to_head": {}}, "Nobody is ranked."),
    ],
)
def test_the_terminal_and_the_page_say_how_the_contest_stands(tmp_path, changes, words):
    usual = standings_of([entrant(1, "ann"), entrant(2, "bob")])
    for found, said in ((usual, False), (msgspec.structs.replace(usual, **changes), True)):
        assert (words in printed(found), words in Page(found, tmp_path).text) == (said, said)


def test_the_json_is_the_standings_with_names_as_they_are(tmp_path):
    write_results(tmp_path, a_class(), ReplayNarrator)
    assert msgspec.json.decode((tmp_path / "ranking.json").read_bytes(), type=Standings) == a_class()


def test_the_csv_has_a_row_for_everyone_and_no_figures_for_the_unranked(tmp_path):
    rows = rows_of(a_class(finished=False), tmp_path)
    assert (tmp_path / "ranking.csv").read_bytes().startswith(b'\xef\xbb\xbf"place","name"')
    assert len(rows) == 30
    assert ",".join(rows[2].values()) == "2,李小龙,1662.0,1638.0,1686.0,3800,1900,0,2,unfinished,"
    assert ",".join(rows[28].values()) == ",eve.zip,,,,,,,,unfinished,is an archive. Unpack it into a folder."


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((each, f"'{each}") for each in ("=cmd|x", "+1", "-x", "@a", "007", "1e5", "TRUE", "may-4", "＝1")),  # noqa: RUF001
        *((each, each) for each in ("Zoë", "maya", 'a,"b"', "مريم")),
        ("\t=1", "'=1"),
        ("a;=1", "a;'=1"),
        ("a\u202eb\nc", "a?b c"),
    ],
)
def test_a_spreadsheet_takes_names_and_reasons_for_text(tmp_path, text, cell):
    ranked, unranked = rows_of(standings_of([entrant(1, text)], [Unranked(text, True, text, [])]), tmp_path)
    assert (ranked["name"], unranked["name"], unranked["problem"]) == (cell, cell, cell)


def test_names_and_causes_stay_text_in_a_page_that_needs_nothing_outside(tmp_path):
    page = Page(a_class(), tmp_path)
    assert MARKUP in page.texts
    assert f"KeyError: {MARKUP}" in page.text
    assert "\u202e" not in page.text
    assert page.having("tag", "img") + page.having("tag", "script") + page.having("src") == []
    anchors = {f"#{each['id']}" for each in page.having("id")}
    assert [
        each for each in page.having("href") if each["href"] not in anchors and each["href"][:5] != "data:"
    ] == []


def test_the_pictures_show_the_figures(tmp_path):
    ranking = [
        entrant(1, "ann", 1550.0, interval=(1510, 1600)),
        entrant(2, "bob", 1450.0, interval=(1400, 1500)),
    ]
    page = Page(standings_of(ranking, head_to_head={"ann": {"bob": 3}, "bob": {"ann": 1}}), tmp_path)
    assert [(each["x1"], each["x2"]) for each in page.having("class", "range")] == [
        ("55.00%", "100.00%"),
        ("0.00%", "50.00%"),
    ]
    assert "ann beat bob 3 times, and lost 1 75 bob beat ann 1 time, and lost 3 25" in page.text
    assert [each["class"] for each in page.having("role", "img")] == ["ahead", "behind"]


def test_a_faults_round_is_told_in_the_page_and_its_download_replays(tmp_path):
    found = standings_of([], [Unranked("bob", True, "broke", [fault("bob")])])
    page = Page(found, tmp_path)
    (link,) = page.having("download")
    saved = tmp_path / link["download"]
    saved.write_bytes(b64decode(link["href"].partition(",")[2]))
    assert json.loads(saved.read_bytes()) == found.unranked[0].faults[0].record
    replayed = CliRunner().invoke(main, ["replay", str(saved)])
    assert replayed.exit_code == 0
    assert replayed.stdout.strip() in page.texts
    assert ", ".join(map(spell_move, stopped_match().legal_moves)) in page.texts


def test_a_write_that_fails_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    write_results(tmp_path, standings_of([entrant(1, "ann")]), ReplayNarrator)
    before = {name: (tmp_path / name).read_bytes() for name in RESULT_FILES}

    def fill_the_disk(path, _):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_results(tmp_path, standings_of([entrant(1, "bob")]), ReplayNarrator)
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == before
