#!/usr/bin/env python3
"""Compile Firefall's body layouts to C++ tables. proto/firefall/README.md has the notation.

    compile_layouts.py FILE.layout... OUTPUT.cpp
"""
from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

INTEGERS = {name: f"k{name.upper()}" for name in ("u8", "u16", "u32", "i8", "i16", "i32")}
TYPES = INTEGERS | {"u64": "kU64", "entity": "kU64", "i64": "kI64", "f16": "kF16", "f32": "kF32", "f64": "kF64",
                    "q16": "kQ16", "vec3": "kVec3", "vec4": "kVec4", "str": "kString", "text": "kCharacter"}
# An update names a field in seven bits.
MOST_FIELDS = 128
# Slot 0 takes the values that no later field asks for.
SLOT_COUNT = 8

FIELD = re.compile(r"(\w+?)(?:\{(\d+)\.\.(\d+)\})? (\w+)(?:\[([\w ]+)\])?(\?)?(?: if (.+))?")
CONDITION = re.compile(r"(\w+)(?: & (\d+))? (==|!=) (\d+)")


class LayoutError(Exception):
    """The files break a rule that the decoder relies on."""


@dataclass(frozen=True)
class Condition:
    field: str
    mask: int
    is_equal: bool
    value: int


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    count: str
    is_nullable: bool
    conditions: tuple[Condition, ...]

    def counted_by(self) -> str | None:
        """The earlier field that gives the number of items."""
        return self.count.split()[-1] if self.count[:1].isupper() or self.count.startswith("bits ") else None

    def inputs(self) -> list[str]:
        return [name for name in (self.counted_by(), *(condition.field for condition in self.conditions)) if name]


Layouts = dict[str, list[Field]]


def parse_condition(text: str) -> Condition:
    if not (match := CONDITION.fullmatch(text)):
        raise LayoutError(f"not a condition: {text}")
    field, mask, operator, value = match.groups()
    return Condition(field, int(mask or 0xFFFFFFFF), operator == "==", int(value))


def parse_fields(line: str) -> list[Field]:
    if not (match := FIELD.fullmatch(line)):
        raise LayoutError(f"not a field: {line}")
    name, first, last, type_name, count, nullable, when = match.groups()
    names = [f"{name}{number}" for number in range(int(first), int(last) + 1)] if first else [name]
    conditions = tuple(map(parse_condition, when.split(" and "))) if when else ()
    return [Field(each, type_name, count or "", bool(nullable), conditions) for each in names]


def parse(paths: list[Path]) -> Layouts:
    layouts: Layouts = {}
    fields: list[Field] = []
    for line in (line for path in paths for line in path.read_text(encoding="utf-8").splitlines()):
        if line.startswith(" "):
            fields += parse_fields(line.strip())
        elif line in layouts:
            raise LayoutError(f"{line} is defined twice")
        elif line and not line.startswith("#"):
            fields = layouts[line] = []
    return dict(sorted(layouts.items()))


def check_structure(layouts: Layouts, name: str, enclosing: tuple[str, ...]) -> None:
    """A structure that takes no bytes, or holds itself, would let a short body ask for endless work."""
    if name not in layouts:
        raise LayoutError(f"{enclosing[-1]}: there is no type {name}")
    if name in enclosing:
        raise LayoutError(f"{name} holds itself")
    if not any(not field.conditions and field.count not in ("rest", "0") for field in layouts[name][:1]):
        raise LayoutError(f"{name} can be empty")
    check_layout(layouts, name, enclosing)


def check_layout(layouts: Layouts, name: str, enclosing: tuple[str, ...] = ()) -> None:
    is_view = "::" in name
    fields = layouts[name]
    if len(fields) > MOST_FIELDS or len({field.name for field in fields}) != len(fields):
        raise LayoutError(f"{name} has too many fields, or one twice")
    integers: set[str] = set()
    for field in fields:
        if not integers.issuperset(field.inputs()):
            raise LayoutError(f"{name}.{field.name} depends on something other than an earlier integer")
        if field.inputs() if is_view else field.is_nullable:
            raise LayoutError(f"{name}.{field.name}: only views have nullable fields, and theirs depend on no other")
        if field.type not in TYPES:
            check_structure(layouts, field.type, (*enclosing, name))
        elif field.type in INTEGERS and not field.count:
            integers.add(field.name)


def slots_of(name: str, fields: list[Field]) -> dict[str, int]:
    """Where the decoder keeps each value that a later field depends on."""
    inputs = dict.fromkeys(each for field in fields for each in field.inputs())
    if len(inputs) >= SLOT_COUNT:
        raise LayoutError(f"{name} depends on too many of its fields")
    return {each: slot for slot, each in enumerate(inputs, 1)}


def count_columns(field: Field, slots: dict[str, int]) -> str:
    if source := field.counted_by():
        return f"Count::{'kFromField' if source == field.count else 'kBitsFromField'}, {slots[source]}"
    if field.count in INTEGERS:
        return f"Count::kPrefixed, static_cast<std::uint8_t>(Type::{INTEGERS[field.count]})"
    if field.count.isdigit():
        return f"Count::kFixed, {field.count}"
    return {"": "Count::kSingle, 0", "rest": "Count::kRest, 0"}[field.count]


def render(layouts: Layouts) -> Iterator[str]:
    keys = {key: index for index, key in enumerate(sorted({field.name for each in layouts.values() for field in each}))}
    positions = {name: index for index, name in enumerate(layouts)}
    layout_rows: list[str] = []
    field_rows: list[str] = []
    condition_rows: list[str] = []
    for name, fields in layouts.items():
        slots = slots_of(name, fields)
        layout_rows.append(f'"{name}", {len(field_rows)}, {len(fields)}, {sum(each.is_nullable for each in fields)}')
        for field in fields:
            field_rows.append(f"{keys[field.name]}, {positions.get(field.type, 0)}, {len(condition_rows)}, "
                              f"{len(field.conditions)}, Type::{TYPES.get(field.type, 'kStructure')}, "
                              f"{count_columns(field, slots)}, {slots.get(field.name, 0)}, {int(field.is_nullable)}")
            condition_rows += (f"{each.mask}U, {each.value}, {slots[each.field]}, {int(each.is_equal)}"
                               for each in field.conditions)
    yield '// Generated from proto/firefall.\n#include "formats/firefall/layout_tables.hpp"\n'
    yield f"namespace replaytool::firefall {{\n\nstatic_assert(kSlotCount == {SLOT_COUNT});\n"
    tables = [("Name", "FieldKeys", [f'Name{{"{key}"}}' for key in keys]),
              ("Condition", "Conditions", condition_rows), ("LayoutField", "LayoutFields", field_rows),
              ("Layout", "Layouts", layout_rows)]
    for row_type, table, rows in tables:
        yield f"constexpr {row_type} k{table}Rows[] = {{"
        yield from (f"  {row}," if row_type == "Name" else f"  {{{row}}}," for row in rows)
        yield f"}};\nconstinit const std::span<const {row_type}> k{table} = k{table}Rows;\n"
    yield "}\n"


def main() -> None:
    *sources, output = map(Path, sys.argv[1:])
    try:
        layouts = parse(sources)
        for name in layouts:
            check_layout(layouts, name)
        output.write_text("\n".join(render(layouts)), encoding="utf-8")
    except LayoutError as error:
        sys.exit(f"compile_layouts.py: {error}")


if __name__ == "__main__":
    main()
