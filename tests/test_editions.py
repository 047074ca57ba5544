"""Each edition and each kind of card has one home."""

import ast
from pathlib import Path

import pytest

import flashdown
from flashdown.rules.editions import EDITIONS

PACKAGE = Path(flashdown.__file__).parent


def outside_editions(pattern):
    return [
        file for file in sorted(PACKAGE.rglob(pattern)) if "editions" not in file.relative_to(PACKAGE).parts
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
