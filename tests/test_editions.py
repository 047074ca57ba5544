"""Each edition and each kind of race has one home."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import astuple

import flashdown
from flashdown.rules.editions import EDITIONS
from flashdown.rules.phases import RaceKind
from flashdown.rules.race import RACES
from flashdown.terminal.words import catalogue

PACKAGE = Path(flashdown.__file__).parent


def outside_editions(pattern):
    return [
        file
        for file in sorted(PACKAGE.rglob(pattern))
        if not {"editions", "bundle"} & set(file.relative_to(PACKAGE).parts)
    ]


def editions_named_in_python(source):
    """As a string of its own, or by importing its module. Prose may name them."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and node.value in EDITIONS:
            found.append(node.value)
        elif isinstance(node, ast.ImportFrom) and "editions" in (parts := (node.module or "").split(".")):
            found += [name for name in (*parts, *(each.name for each in node.names)) if name in EDITIONS]
    return found


@pytest.mark.parametrize(
    "source",
    ['if rules.edition == "flash": ...', "from .editions.flash import SLAP", "from .editions import flash"],
)
def test_that_search_can_fail(source):
    assert editions_named_in_python(source) == ["flash"]


def test_no_python_outside_the_editions_names_one():
    found = {
        file.name: editions_named_in_python(file.read_text("utf-8")) for file in outside_editions("*.py")
    }
    assert {name: editions for name, editions in found.items() if editions} == {}


def without_comments(script):
    return re.sub(r"/\*.*?\*/|(?<![:\"])//[^\n]*", "", script, flags=re.DOTALL)


def editions_named_in_the_client(source):
    """As a string, a property, a key or a part of a path."""
    code = without_comments(source)
    names = "|".join(EDITIONS)
    return [each[0] for each in re.finditer(rf"""[\"'`/.]({names})[\"'`/]|[{{,] ({names}):""", code)]


@pytest.mark.parametrize(
    "source", ['edition === "flash"', '[data-edition="flash"] {}', "{ flash: 1 }", 't("unit.flash")']
)
def test_the_search_of_the_client_can_fail(source):
    assert editions_named_in_the_client(source)


def test_no_script_or_style_outside_the_editions_names_one():
    files = outside_editions("*.js") + outside_editions("*.css")
    found = {file.name: editions_named_in_the_client(file.read_text("utf-8")) for file in files}
    assert {name: editions for name, editions in found.items() if editions} == {}


def shared_code():
    """By path, without comments. A tournament's launcher starts processes, and is not Attack's."""
    python = [file for file in outside_editions("*.py") if "tournament" not in file.parts]
    code = {
        file: re.sub(r'""".*?"""|# [^\n]*', "", file.read_text("utf-8"), flags=re.DOTALL) for file in python
    }
    code |= {file: without_comments(file.read_text("utf-8")) for file in outside_editions("*.js")}
    return {file.relative_to(PACKAGE).as_posix(): text for file, text in code.items()}


def races_told_apart(code):
    """By comparing a name, or by building a key from it. What a card `asks` for is a trait of the card."""
    name = f'"(?:{"|".join(RACES)})"'
    return re.findall(rf"(?<!\.asks) [!=]==? {name}|{name} [!=]=|case {name}|(?:race|prompt)\.\w*\$?{{", code)


@pytest.mark.parametrize(
    "code",
    ['race.kind == "slap"', 'kind !== "duel"', 'case "duel":', 'f"prompt.{kind}"', "`race.go_${kind}`"],
)
def test_the_search_for_races_can_fail(code):
    assert races_told_apart(code)


def test_shared_code_knows_a_race_only_by_its_record():
    found = {path: races_told_apart(code) for path, code in shared_code().items()}
    assert {path: places for path, places in found.items() if places} == {}


@pytest.mark.parametrize("kind", get_args(RaceKind))
def test_every_kind_of_race_has_a_record_whose_words_exist(kind):
    assert {key for key in astuple(RACES[kind].words) if key} <= catalogue().keys()


def test_shared_code_has_no_launcher():
    """The cause `"launch"` is public and stored, so it may be read anywhere."""
    launcher = re.compile(r"launcher|launching|\.launch\b", re.IGNORECASE)
    assert [path for path, code in shared_code().items() if launcher.search(code)] == []
