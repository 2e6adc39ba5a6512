"""Reads the .layout notation, which proto/blizzard/README.md describes."""
from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from model import DOCUMENTS, EVENT_STREAMS, Field, Layout, LayoutError, Profile, Type

# A definition is evaluated anew for each layout, since the names and settings that it uses may have changed.
Definition = Callable[[], Type]
PLAIN_KINDS = ("bool", "fourcc", "null", "f32", "f64")
SIZED_KINDS = ("int", "text", "bytes", "bitset")


class Reader:
    """Holds what the statements so far have defined."""

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        self.tokens: list[tuple[str, int]] = [(token, number) for number, line in lines
                                              for token in re.findall(r"[\w.]+|\S", line.partition("#")[0])]
        self.position = 0
        self.types: dict[str, Definition] = {}
        self.settings: dict[str, int] = {}
        self.events: dict[str, dict[int, str]] = {stream: {} for stream in EVENT_STREAMS}

    def error(self, message: str) -> LayoutError:
        return LayoutError(f"{self.path}:{self.tokens[self.position - 1][1]}: {message}")

    def peek(self) -> str:
        return self.tokens[self.position][0] if self.position < len(self.tokens) else ""

    def take(self, pattern: str = r"[\w.]+") -> str:
        token = self.peek()
        if not re.fullmatch(pattern, token):
            raise self.error(f"unexpected {token or 'end of file'!r}")
        self.position += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        self.position += found
        return found

    def number(self) -> int:
        return int(self.take(r"\d+"))

    def named(self, name: str) -> Type:
        if name not in self.types:
            raise self.error(f"the type {name} is not defined")
        return self.types[name]()

    def setting(self, name: str) -> int:
        if name not in self.settings:
            raise self.error(f"{name} is not set")
        return self.settings[name]

    def sized(self, kind: str) -> Definition:
        self.take(r"\(")
        width = self.take()
        offset = self.number() if self.accept("+") else -self.number() if self.accept("-") else 0
        self.take(r"\)")
        return lambda: Type(kind, int(width) if width.isdigit() else self.setting(width), offset)

    def fields(self) -> Callable[[], tuple[Field, ...]]:
        found = []
        while not self.accept("}"):
            tag = None
            if self.peek().isdigit():
                tag = self.number()
                self.take(":")
            found.append((self.take(), self.definition(), tag, self.take() if self.accept("if") else None))
            self.accept(",")
        return lambda: tuple(Field(name, definition(), tag) for name, definition, tag, switch in found
                             if switch is None or self.settings.get(switch))

    def definition(self) -> Definition:
        word = self.take(r"[\w.]+|\{")
        if word == "{":
            fields = self.fields()
            return lambda: Type("struct", fields=fields())
        if word == "choice":
            head = self.sized(word)
            self.take(r"\{")
            options = self.fields()
            return lambda: head()._replace(fields=options())
        if word in ("list", "optional"):
            head = self.sized(word) if word == "list" else lambda: Type(word)
            item = self.definition()
            return lambda: head()._replace(item=item())
        if word in SIZED_KINDS:
            return self.sized(word)
        if re.fullmatch(r"[ui]\d+", word):
            bits = int(word[1:])
            return lambda: Type("int", bits, -(1 << bits - 1) if word[0] == "i" else 0)
        return (lambda: Type(word)) if word in PLAIN_KINDS else lambda: self.named(word)

    def statement(self) -> None:
        keyword = self.take("type|set|event|drop")
        if keyword == "type":
            name = self.take()
            self.take("=")
            self.types[name] = self.definition()
        elif keyword == "set":
            name, value = self.take(), self.take(r"\d+|on|off")
            self.settings[name] = int(value) if value.isdigit() else value == "on"
        else:
            events = self.events[self.take("|".join(EVENT_STREAMS))]
            event_id = self.number()
            if keyword == "event":
                events[event_id] = self.take()
            elif events.pop(event_id, None) is None:
                raise self.error(f"there is no event {event_id} to drop")

    def statements_until(self, keyword: str) -> None:
        while self.peek() not in (keyword, ""):
            self.statement()

    def sections(self, keyword: str) -> Iterator[None]:
        """Yields after each `keyword`; the caller then reads the heading and the statements."""
        self.statements_until(keyword)
        while self.accept(keyword):
            yield


def read_layouts(path: Path) -> list[Layout]:
    reader = Reader(path)
    layouts = []
    for _ in reader.sections("layout"):
        builds = [reader.number()]
        while reader.peek().isdigit():
            builds.append(reader.number())
        reader.statements_until("layout")
        events = {stream: tuple(Field(name, reader.named(name), tag) for tag, name in sorted(names.items()))
                  for stream, names in reader.events.items()}
        layouts.append(Layout({name: reader.named(name) for name in DOCUMENTS}, events, builds))
    return layouts


def read_profiles(path: Path) -> list[Profile]:
    reader = Reader(path)
    profiles: list[Profile] = []
    for _ in reader.sections("profile"):
        game, first_build = reader.take("sc2|hots"), reader.number()
        if profiles and profiles[-1].game != game:
            reader.settings.clear()
        reader.statements_until("profile")
        profiles.append(Profile(game, first_build, reader.named("Lobby")))
    return profiles
