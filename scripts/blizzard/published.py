"""Reads a protocolNNNNN.py of Blizzard's s2protocol or heroprotocol as data. The file is never executed."""
from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import Any

from model import EVENT_STREAMS, INLINE, Field, Layout, LayoutError, Type

ROOTS = {"header": "replay_header_typeid", "details": "game_details_typeid", "initdata": "replay_initdata_typeid"}
PLAIN_KINDS = {"_bool": "bool", "_fourcc": "fourcc", "_null": "null"}
# Blizzard has one kind for text and binary data. These fields are binary, as is every blob of a fixed length.
BINARY_FIELDS = ("m_cacheHandles", "m_clanLogo")


def constants(path: Path) -> dict[str, Any]:
    """The top-level assignments whose values are literals."""
    found = {}
    for statement in ast.parse(path.read_bytes(), str(path)).body:
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            try:
                found[statement.targets[0].id] = ast.literal_eval(statement.value)
            except ValueError:
                continue
    return found


def checked_name(name: str) -> str:
    # Names end up in generated C++.
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise LayoutError(f"{name!r} is not a plain name")
    return name


class Protocol:
    def __init__(self, path: Path) -> None:
        self.constants = constants(path)

    def convert(self, index: int, tagged: bool, name: str = "") -> Type:
        kind, arguments = self.constants["typeinfos"][index]
        if kind in PLAIN_KINDS:
            return Type(PLAIN_KINDS[kind])
        if kind == "_optional":
            return Type("optional", item=self.convert(arguments[0], tagged, name))
        if kind == "_struct":
            return Type("struct", fields=tuple(self.field(field, of, tag if tagged else None, tagged)
                                               for field, of, tag in arguments[0]))
        if kind not in ("_int", "_bitarray", "_blob", "_array", "_choice"):
            raise LayoutError(f"the decoder has no kind of value for {kind}")
        offset, bits = map(int, arguments[0])
        if kind == "_array":
            return Type("list", bits, offset, self.convert(arguments[1], tagged, name))
        if kind == "_choice":
            return Type("choice", bits, offset, fields=tuple(self.field(option, of, tag, tagged)
                                                             for tag, (option, of) in sorted(arguments[1].items())))
        if kind == "_blob":
            return Type("bytes" if name in BINARY_FIELDS or bits == 0 else "text", bits, offset)
        return Type("int" if kind == "_int" else "bitset", bits, offset)

    def field(self, name: str, index: int, tag: int | None, tagged: bool) -> Field:
        return Field(INLINE if name == "__parent" else checked_name(name), self.convert(index, tagged, name),
                     None if tag is None else int(tag))

    def events(self, stream: str) -> tuple[Field, ...]:
        table = self.constants.get(f"{stream}_event_types", {})
        return tuple(self.field(name.rpartition(".")[2], index, event_id, stream == "tracker")
                     for event_id, (index, name) in sorted(table.items()))

    def widths(self, constant: str) -> list[int]:
        node = self.convert(self.constants[constant], False)
        return [field.type.bits for field in node.fields] or [node.bits]

    def check_framing(self) -> None:
        """What precedes each event has never changed, so it is code in the decoder and not part of a layout."""
        expected = {"svaruint32_typeid": [6, 14, 22, 32], "game_eventid_typeid": [7], "message_eventid_typeid": [4]}
        if self.constants["replay_userid_typeid"] is not None:
            expected["replay_userid_typeid"] = [5]
        for constant, widths in expected.items():
            if self.widths(constant) != widths:
                raise LayoutError(f"{constant} has changed, so src/formats/blizzard/wire/events.cpp must change too")


def read_published(path: Path) -> Layout:
    try:
        protocol = Protocol(path)
        protocol.check_framing()
        documents = {name: protocol.convert(protocol.constants[constant], name != "initdata")
                     for name, constant in ROOTS.items()}
        return Layout(documents, {stream: protocol.events(stream) for stream in EVENT_STREAMS})
    except (AttributeError, LookupError, RecursionError, SyntaxError, TypeError, ValueError) as error:
        raise LayoutError(f"not a protocol file as Blizzard publishes them ({error!r})") from error
