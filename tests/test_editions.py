"""Each edition and each kind of card has one home."""

import ast
import re
from pathlib import Path

import pytest

import flashdown
from flashdown.rules.editions import EDITIONS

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


def editions_named_in_the_client(source):
    """As a string, a property, a key or a part of a path."""
    code = re.sub(r"/\*.*?\*/|(?<![:\"])//[^\n]*", "", source, flags=re.DOTALL)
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
