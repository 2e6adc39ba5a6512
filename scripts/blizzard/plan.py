"""Flattens types into the steps that src/formats/blizzard/wire/layout.hpp describes."""
from __future__ import annotations

from typing import NamedTuple

from model import DOCUMENTS, EVENT_STREAMS, INLINE, Field, Layout, LayoutError, Type

VARIABLE = 0xFFFF
OPS = {"bool": "kBool", "fourcc": "kFourcc", "null": "kNull", "f32": "kFloat", "f64": "kDouble", "text": "kText",
       "bytes": "kBytes", "bitset": "kBitset", "list": "kList", "choice": "kChoice", "struct": "kStruct"}
PLAIN_BITS = {"bool": 1, "fourcc": 32, "null": 0, "f32": 32, "f64": 64}


class Step(NamedTuple):
    op: str
    bits: int = 0
    is_optional: int = 0
    children: int = 0
    name: int = 0
    first_child: int = 0
    tag: int = 0
    fixed_bits: int = VARIABLE
    offset: int = 0


def require(condition: bool, message: str) -> None:
    if not condition:
        raise LayoutError(message)


def integer_step(node: Type, name: str) -> Step:
    step = Step("kInt", node.bits, fixed_bits=node.bits, offset=node.offset)
    if node.bits < 53:
        return step
    require(node.offset in (0, -(1 << node.bits - 1)), f"{name}: a wide integer must be uN or iN")
    return step._replace(op="kWideSigned" if node.offset else "kWideUnsigned", offset=0)


class Plan:
    """Equal runs of steps are stored once, whichever game or build they come from."""

    def __init__(self) -> None:
        self.names = {"": 0}
        self.steps: list[Step] = []
        self.runs: dict[tuple[Step, ...], int] = {}
        self.compiled: dict[Field, Step] = {}

    def place(self, run: tuple[Step, ...]) -> int:
        if run not in self.runs:
            self.runs[run] = len(self.steps)
            self.steps += run
        require(len(run) <= 0xFF and len(self.steps) <= 0xFFFF, "too many steps for the widths of Step's members")
        return self.runs[run]

    def children(self, node: Type, name: str) -> tuple[Step, ...]:
        if node.item is not None:
            item = self.compile(Field("", node.item))
            # This is what lets the decoder refuse a count that exceeds the bits that remain.
            require(item.fixed_bits != 0, f"{name}: the items of a list must take at least one bit")
            return (item,)
        if node.kind == "choice":
            options = {option.tag or 0: self.compile(option) for option in node.fields}
            require(node.offset == 0 and max(options, default=0) < 0xFF, f"{name}: tags must run from 0 to 254")
            return tuple(options.get(tag, Step("kUnused")) for tag in range(max(options, default=-1) + 1))
        return tuple(map(self.compile, node.fields))

    def bare_step(self, node: Type, name: str) -> Step:
        if node.kind == "int":
            return integer_step(node, name)
        require(node.kind in OPS, f"{name}: {node.kind} cannot stand here")
        require(node.bits <= 32 and node.offset >= 0, f"{name}: a count must fit 32 bits and not be negative")
        if node.kind in PLAIN_BITS:
            return Step(OPS[node.kind], PLAIN_BITS[node.kind], fixed_bits=PLAIN_BITS[node.kind])
        run = self.children(node, name)
        fixed_bits = VARIABLE
        if node.kind == "struct" or (node.kind == "list" and node.bits == 0):
            fixed_bits = min(VARIABLE, sum(child.fixed_bits for child in run) * (node.offset if node.item else 1))
        op = "kInline" if name == INLINE and node.kind == "struct" else OPS[node.kind]
        return Step(op, node.bits, 0, len(run), 0, self.place(run), 0, fixed_bits, node.offset)

    def compile(self, field: Field) -> Step:
        step = self.compiled.get(field)
        if step is None:
            name, node, tag = field
            if node.kind == "optional" and node.item is not None:
                step = self.bare_step(node.item, name)._replace(is_optional=1, fixed_bits=VARIABLE)
            else:
                step = self.bare_step(node, name)
            require(0 <= step.bits <= 64 and -2**31 <= step.offset < 2**31 and 0 <= (tag or 0) <= 0xFFFF,
                    f"{name}: a width, offset or tag is out of range")
            step = step._replace(name=self.names.setdefault(name, len(self.names)), tag=tag or 0)
            self.compiled[field] = step
        return step

    def add_root(self, name: str, node: Type) -> int:
        return self.place((self.compile(Field(name, node)),))

    def add_layout(self, layout: Layout) -> list[int]:
        """The events of a stream become one choice, with their ids for tags."""
        records = [*layout.documents.values(), *(event.type for events in layout.events.values() for event in events)]
        require(all(node.kind == "struct" for node in records), "every document and event must be a struct")
        roots = [self.add_root(name, layout.documents[name]) for name in DOCUMENTS]
        return roots + [self.add_root(name, Type("choice", fields=layout.events[name])) for name in EVENT_STREAMS]
