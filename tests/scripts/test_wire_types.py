"""The client's types say what the server really sends."""

from typing import Literal

from msgspec import Struct, inspect

from scripts.wire_types import Writer


class Thing(Struct, omit_defaults=True, rename="camel", tag="thing"):
    always_there: int | None
    left_out: str | None = None
    pairs: list[tuple[bool, Literal["a", "b"]]] = []
    by_seat: dict[int, list[int | None]] = {}


class Whole(Struct):
    sent_anyway: int = 0


def test_a_field_is_optional_only_if_it_can_be_missing():
    writer, thing, whole = Writer(), inspect.type_info(Thing), inspect.type_info(Whole)
    assert writer.fields(thing) == [
        'type: "thing"',
        "alwaysThere: number | null",
        "leftOut?: string",
        'pairs?: ([boolean, "a" | "b"])[]',
        "bySeat?: Record<number, (number | null)[]>",
    ]
    assert writer.fields(whole) == ["sent_anyway: number"]
    assert writer.fields(whole, from_page=True) == ["sent_anyway?: number"]
    assert "leftOut?: string | null" in writer.fields(thing, from_page=True)
