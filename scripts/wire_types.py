"""Writes the client's types from the structs that the server sends and reads. `--check` only compares."""

import json
import sys
from collections.abc import Iterable
from typing import Final, get_args

from msgspec import inspect

from flashdown.bots.levels import Level
from flashdown.rules.cards import Card, Color
from flashdown.rules.editions import EditionName
from flashdown.rules.events import Event
from flashdown.server.kept.links import KeptTable
from flashdown.server.reach.invites import Invite
from flashdown.table.protocol.looks import Picture, Tint
from flashdown.table.protocol.messages import Message, NewTable
from flashdown.table.protocol.reading import Pong
from flashdown.table.protocol.settings import Form
from flashdown.table.protocol.updates import Update
from flashdown.table.views.review import Replay
from scripts.environment import ROOT

FILE: Final = ROOT / "src/flashdown/web/connection/wire.d.ts"
_HEADING: Final = "// Generated from the server's structs by `python -m scripts.wire_types`. Do not edit.\n"
_PLAIN: Final = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "Value",
}
_NAMED: Final[dict[str, object]] = {"Color": Color, "Level": Level}
# The page learns these from the server as it starts, and its code names none of them.
_OPEN_ENDED: Final[dict[str, object]] = {"Edition": EditionName, "Picture": Picture, "Tint": Tint}


class Writer:
    def __init__(self) -> None:
        self.declared: dict[str, str] = {"Value": "export type Value = string | number | boolean;"}
        self._owners: dict[str, type] = {}

    def alias(self, name: str, spelled: str) -> None:
        self.declared[name] = f"export type {name} = {spelled};"

    def spell(self, info: inspect.Type) -> str:
        match info:
            case inspect.Metadata():
                return self.spell(info.type)
            case inspect.LiteralType():
                names = (
                    name
                    for name, kind in (_NAMED | _OPEN_ENDED).items()
                    if {*get_args(kind)} == {*info.values}
                )
                return next(names, None) or _any_of(map(json.dumps, info.values))
            case inspect.UnionType():
                is_event = {getattr(each, "cls", None) for each in info.types} == {*get_args(Event)}
                return "GameEvent" if is_event else _any_of(map(self.spell, info.types))
            case inspect.CollectionType():
                item = self.spell(info.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.spell, info.item_types))}]"
            case inspect.DictType():
                return f"Record<{self.spell(info.key_type)}, {self.spell(info.value_type)}>"
            case inspect.StructType():
                return self._interface(info)
            case inspect.CustomType():
                return {Card: "string", object: "Value"}[info.cls]  # A card is sent as its name.
            case _:
                return _PLAIN[type(info)]

    def fields(self, struct: inspect.StructType, from_page: bool = False) -> list[str]:
        """The page may leave out whatever has a default. The server does so only where a struct says."""
        fields = [f"type: {json.dumps(struct.tag)}"] if struct.tag else []
        for field in struct.fields:
            spelled = self.spell(field.type)
            optional = not field.required and (from_page or struct.cls.__struct_config__.omit_defaults)
            if optional and not from_page and field.default is None:
                spelled = spelled.removesuffix(" | null")
            fields.append(f"{field.encode_name}{'?' if optional else ''}: {spelled}")
        return fields

    def _interface(self, struct: inspect.StructType) -> str:
        name = struct.cls.__name__.removesuffix("Info")
        if self._owners.setdefault(name, struct.cls) is not struct.cls:
            raise ValueError(f"two structs would be called {name}")
        if name not in self.declared:
            self.declare(name, self.fields(struct, from_page=struct.cls is NewTable))
        return name

    def declare(self, name: str, fields: Iterable[str]) -> None:
        self.declared[name] = "\n".join(
            [f"export interface {name} {{", *(f"  {each};" for each in fields), "}"]
        )


def wire_types() -> str:
    writer = Writer()
    for name, kind in _NAMED.items():
        writer.alias(name, _any_of(map(json.dumps, get_args(kind))))
    for name in _OPEN_ENDED:
        writer.alias(name, "string")
    writer.declare("GameEvent", _event_fields(writer))
    writer.alias("Update", writer.spell(inspect.type_info(Update)))
    messages = ("; ".join(writer.fields(each, from_page=True)) for each in _structs(Message | Pong))
    writer.alias("Message", "".join(f"\n  | {{ {each} }}" for each in messages))
    for kind in (Replay, Form, NewTable, Invite, KeptTable):
        writer.spell(inspect.type_info(kind))
    return "\n".join([_HEADING, *writer.declared.values(), ""]).replace(" \n", "\n")


def _event_fields(writer: Writer) -> list[str]:
    """The page treats all events alike, so they are one type, in which any field may be missing."""
    kinds: dict[str, list[str]] = {}
    for event in _structs(Event):
        for field in writer.fields(event):
            name, _, spelled = field.partition(": ")
            kinds.setdefault(name.rstrip("?"), []).extend(
                spelled.split(" | ") if "[" not in spelled else [spelled]
            )
    return [f"{name}{'' if name == 'type' else '?'}: {_any_of(each)}" for name, each in kinds.items()]


def _structs(union: object) -> list[inspect.StructType]:
    return [each for each in inspect.multi_type_info(get_args(union)) if isinstance(each, inspect.StructType)]


def _any_of(kinds: Iterable[str]) -> str:
    return " | ".join(sorted(dict.fromkeys(kinds), key=lambda each: each == "null"))


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_bytes(wire_types().encode())
    elif FILE.read_bytes() != wire_types().encode():
        sys.exit(f"{FILE.name} is out of date. Run ./check, and commit it.")
