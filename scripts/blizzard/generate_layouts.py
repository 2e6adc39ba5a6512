"""generate_layouts.py FOLDER OUTPUT: compiles the .layout files in FOLDER to the tables of wire/layout.hpp."""
from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path

from model import LayoutError
from notation_reader import read_layouts, read_profiles
from plan import Plan, require

GAMES = {"sc2": "Game::kSc2", "hots": "Game::kHots"}


def array(declaration: str, rows: Iterable[str]) -> str:
    return f"constexpr {declaration}[] = {{\n" + "".join(f"{row},\n" for row in rows) + "};\n"


def braced(values: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, values)) + "}"


def generate(folder: Path) -> str:
    plan = Plan()
    builds = []
    for game, enumerator in GAMES.items():
        layouts = read_layouts(folder / f"{game}.layout")
        roots = [braced(plan.add_layout(layout)) for layout in layouts]
        rows = sorted((build, root) for layout, root in zip(layouts, roots) for build in layout.builds)
        require(len(dict(rows)) == len(rows), f"{game}.layout lists a build twice")
        builds += [braced((enumerator, *row)) for row in rows]
    profiles = [braced((GAMES[game], first_build, plan.add_root("battlelobby", root)))
                for game, first_build, root in read_profiles(folder / "battlelobby.layout")]
    return ('#include "formats/blizzard/wire/layout.hpp"\n\n'
            "namespace replaytool::blizzard {\nusing enum Op;\n" +
            array("Name kStepNames", (f'Name{{"{name}"}}' if name else "Name{}" for name in plan.names)) +
            array("Step kSteps", map(braced, plan.steps)) +
            array("ListedBuild kListedBuilds", builds) +
            array("LobbyProfile kLobbyProfiles", profiles) +
            "std::span<const ListedBuild> listed_builds() { return kListedBuilds; }\n"
            "std::span<const LobbyProfile> lobby_profiles() { return kLobbyProfiles; }\n"
            "}\n")


if __name__ == "__main__":
    try:
        Path(sys.argv[2]).write_text(generate(Path(sys.argv[1])), encoding="utf-8")
    except LayoutError as error:
        sys.exit(str(error))
