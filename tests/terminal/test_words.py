"""Every entry that the terminal or the table can name is in the catalogue, with no blank left unfilled."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import flashdown
from flashdown.bots.levels import LEVELS
from flashdown.rules.cards import COLORS, FACES
from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import RULE_FIELDS, Rules
from flashdown.table.protocol.settings import form_of
from flashdown.table.protocol.updates import Honour, HonourTitle
from flashdown.terminal.play.drawing.help import help_lines
from flashdown.terminal.play.drawing.inks import _INKS
from flashdown.terminal.words import card_name, catalogue, honour_note, race_time, say

PACKAGE = Path(flashdown.__file__).parent
NODES = [
    node
    for folder in ("terminal", "table")
    for file in (PACKAGE / folder).rglob("*.py")
    for node in ast.walk(ast.parse(file.read_text("utf-8")))
]


def test_every_key_that_is_spelt_out_is_there():
    texts = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    keys = {text for text in texts if re.fullmatch(r"[a-z_]+(\.[\w-]+)+", text)}
    assert len(keys) > 100
    others = {
        key for key in keys if key in _INKS or key.startswith("flashdown.") or key.endswith((".json", "_"))
    }
    assert keys - others - catalogue().keys() == set()


def test_every_blank_is_given_a_value():
    calls = [node for node in NODES if isinstance(node, ast.Call) and ast.unparse(node.func) == "say"]
    plain = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert len(plain) > 30
    for call in plain:
        blanks = set(re.findall(r"\{(\w+)\}", str(catalogue()[call.args[0].value])))
        assert blanks <= {each.arg for each in call.keywords}, ast.unparse(call)


def test_every_key_that_is_built_from_a_name_is_there():
    names = {
        "edition.": EDITIONS,
        "level.": LEVELS,
        "color.": COLORS,
        "a.": {card.symbol for card in FACES.values() if card.color},
        "honour.": get_args(HonourTitle),
        "sheet.goal_": RULE_FIELDS["scoring"].choices,
    }
    assert {start + name for start, own in names.items() for name in own} - catalogue().keys() == set()
    assert all(map(card_name, FACES.values()))
    assert all(honour_note(Honour(title, 2)) for title in get_args(HonourTitle))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_help_has_words_for_every_switch(edition):
    for option in form_of(edition).rules:
        if isinstance(option.default, bool):
            assert help_lines(Rules(edition, **{option.name: not option.default}), 80), option.name


def test_race_times_are_in_seconds():
    assert [race_time(730), honour_note(Honour("fastest_hand", 1204))] == ["0.73 s", "1.20 s"]
    assert [race_time(-5), race_time(None)] == [say("race.early"), say("race.no_press")]
