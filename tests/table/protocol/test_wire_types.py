"""The client's types in `wire.js` have the fields that the table sends."""

import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect

import flashdown
from flashdown.rules.events import Event
from flashdown.rules.options import Rules
from flashdown.table.protocol.messages import Message
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Update
from flashdown.table.review.frames import Replay

WEB = Path(flashdown.__file__).parent / "web"
WIRE = (WEB / "connection/wire.js").read_text(encoding="utf-8")
ADDED_BY_THE_PAGE = {"given", "ownLook", "ownLooks"}


def structs_in(info, found):
    if isinstance(info, inspect.StructType):
        if info.cls in found or info.cls in (Rules, Settings):  # The page reads those by their form.
            return found
        found[info.cls] = {field.encode_name for field in info.fields}
        parts = [field.type for field in info.fields]
    else:
        parts = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
        parts += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    for part in filter(None, parts):
        structs_in(part, found)
    return found


SENT = structs_in(inspect.type_info(Update), structs_in(inspect.type_info(Replay), {}))


def shapes(source):
    """The names in each `@typedef {object}`, and in each pair of braces."""
    found = [
        set(re.findall(r"@property \{.*\} \[?(\w+)", block))
        for block in source.split("@typedef {object}")[1:]
    ]
    innermost = re.compile(r"\{([^{}]*)\}")
    while inline := innermost.findall(source):
        found += [set(re.findall(r"(\w+)\??:", each)) for each in inline]
        source = innermost.sub("", source)
    return [each - ADDED_BY_THE_PAGE - {"type"} for each in found]


@pytest.mark.parametrize(
    "struct", [each for each in SENT if each not in get_args(Event)], ids=lambda each: each.__name__
)
def test_each_update_and_its_parts_have_a_type_with_the_same_fields(struct):
    known = shapes(WIRE)
    face = next(each for each in known if "unnamed" in each)
    assert SENT[struct] in known + [each | face for each in known]


def test_the_type_of_events_has_all_their_fields_and_no_other():
    assert {name for kind in get_args(Event) for name in SENT[kind]} in shapes(WIRE)


def test_the_page_names_each_update_and_sends_only_what_the_table_knows():
    assert set(re.findall(r'\{type: "(\w+)"', WIRE)) == {each.__name__.lower() for each in get_args(Update)}
    source = "".join(file.read_text(encoding="utf-8") for file in WEB.rglob("*.js"))
    sent = set(re.findall(r'[sS]end\(\{\s*type: "(\w+)"', source))
    assert len(sent) > 15
    assert sent <= {each.__name__.lower() for each in get_args(Message)} | {"pong"}
