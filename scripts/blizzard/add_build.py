#!/usr/bin/env python3
"""Add base builds to proto/blizzard from the protocolNNNNN.py files that Blizzard publishes."""
from __future__ import annotations

import argparse
import itertools
import re
import sys
from pathlib import Path

from model import Layout, LayoutError
from notation_reader import read_layouts
from notation_writer import write_layouts
from plan import Plan
from published import read_published


def add(layouts: list[Layout], path: Path, replace: bool) -> str:
    """Changes `layouts`, and says how."""
    match = re.fullmatch(r"protocol(\d+)\.py", path.name)
    if not match:
        raise LayoutError("the base build is taken from the file's name, which must be protocolNNNNN.py")
    build, published = int(match[1]), read_published(path)
    Plan().add_layout(published)  # Refuses now what would otherwise break the build.
    listed = next((layout for layout in layouts if build in layout.builds), None)
    if listed == published:
        return "already listed"
    if listed is not None:
        if not replace:
            return "already listed with another layout, which stays (see --replace)"
        listed.builds.remove(build)
        layouts[:] = [layout for layout in layouts if layout.builds]
    if published in layouts:
        builds = layouts[layouts.index(published)].builds
        builds.append(build)
        return f"added to the layout of {builds[0]}"
    published.builds = [build]
    layouts.append(published)
    return "added with a new layout"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("sc2", "hots"))
    parser.add_argument("files", nargs="+", type=Path, metavar="protocolNNNNN.py")
    parser.add_argument("--replace", action="store_true", help="change the layout of a build that is already listed")
    parser.add_argument("--folder", type=Path, default=Path(__file__).resolve().parents[2] / "proto" / "blizzard",
                        help="where the .layout files are")
    options = parser.parse_args()
    target = options.folder / f"{options.game}.layout"
    layouts = read_layouts(target)
    for path in options.files:
        try:
            print(f"{path.name}: {add(layouts, path, options.replace)}")
        except (LayoutError, OSError) as error:
            print(f"{path}: {error}; nothing was changed", file=sys.stderr)
            return 1
    lines = target.read_text(encoding="utf-8").splitlines(keepends=True)
    heading = "".join(itertools.takewhile(lambda line: line.startswith("#"), lines))
    target.write_text(heading + write_layouts(layouts), encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
