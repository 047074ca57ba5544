"""A record's format number says what is in it."""

import json
from hashlib import sha256

import pytest
from msgspec import inspect

from flashdown.table.protocol.messages import Lock, Rename, ToLobby
from flashdown.table.record.archive import ArchivedMatch, FinishedRound
from flashdown.table.record.entries import RECORD_VERSION, Entry, decode_record
from flashdown.table.record.table_file import FILE_VERSION, TableFile
from tests.records.helpers import STORED, TOKENS, download, stored_tables
from tests.table.harness import load, lobby
from tests.table.seasons import standings

# If a shape changes, raise its version, add a line here, and store an example. Never change a released line.
RECORD_SHAPES = {3: "2c8b06d876df"}
FILE_SHAPES = {1: "49f41924d7d8"}


def shape_of(info):
    """All that decides what can be stored, and none of our own names for it."""
    if isinstance(info, inspect.Metadata):
        return shape_of(info.type)
    if isinstance(info, inspect.StructType):
        return [info.tag, {field.encode_name: shape_of(field.type) for field in info.fields}]
    if isinstance(info, inspect.LiteralType):
        return sorted(info.values)
    parts = [getattr(info, name, None) for name in ("item_type", "key_type", "value_type")]
    parts += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    return [type(info).__name__, *sorted(json.dumps(shape_of(each)) for each in parts if each)]


def digest(*kinds):
    return sha256(json.dumps([shape_of(inspect.type_info(each)) for each in kinds]).encode()).hexdigest()[:12]


def version_of(table):
    return decode_record(table.record)[0].version


def test_what_is_stored_has_not_changed_under_the_same_number():
    assert digest(Entry, ArchivedMatch, FinishedRound) == RECORD_SHAPES[RECORD_VERSION]
    assert digest(TableFile) == FILE_SHAPES[FILE_VERSION]


def test_a_new_table_has_todays_number():
    assert version_of(lobby("Ann")[0]) == RECORD_VERSION


async def test_an_old_record_is_left_alone_until_it_is_written_to(tmp_path):
    record = (await stored_tables(1, tmp_path))["CDFHJ"]
    table = load(record)
    ann = table.connect(TOKENS["CDFHJ"])
    assert table.record == record
    ann.does(Lock(True))
    assert version_of(table) == RECORD_VERSION
    again = table.restarted().connect(ann.token)
    assert (again.room, again.play.counts) == (ann.room, ann.play.counts)


def test_an_old_units_record_is_raised_too():
    stored, _ = json.loads((STORED / "one-screen-1.json").read_bytes()).values()
    table = load([each.encode() for each in stored["record"]])
    table.connect(stored["token"]).does(Rename(2, "Tom"))
    pad = table.restarted().connect(stored["token"]).scene.pad
    assert (version_of(table), pad.totals, pad.names) == (
        RECORD_VERSION,
        {2: 0, 5: 31},
        {2: "Tom", 5: "Gran"},
    )


def test_the_past_rounds_of_format_2_move_to_the_archive():
    stored = json.loads((STORED / "past-rounds-2.json").read_bytes())
    table = load([each.encode() for each in stored["record"]])
    ann = table.connect(stored["token"])
    season, file = ann.room.season, download(ann, match=1)
    ann.does(Lock(True))
    assert (1 in table.archive, b'"shelved"' in b"".join(table.record)) == (True, False)
    ann = table.restarted().connect(ann.token)
    assert (ann.room.season, download(ann, match=1)) == (season, file)


@pytest.mark.parametrize("written_to", [False, True])
def test_someone_who_was_listed_twice_in_format_2_has_one_row(written_to):
    stored = json.loads((STORED / "rejoined-2.json").read_bytes())
    table = load([each.encode() for each in stored["record"]])
    if written_to:
        table.connect(stored["token"]).does(ToLobby())
    rows = standings(table.restarted().connect(stored["token"]))
    assert sorted((name, played) for name, _, played in rows) == [("Ann", 3), ("Bob", 3)]
    assert sum(wins for _, wins, _ in rows) == 3
