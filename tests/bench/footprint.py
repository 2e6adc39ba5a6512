#!/usr/bin/env python3
"""Measure how memory and time grow: over every replay and command, over many files, and over a lengthened demo.

    tests/bench/footprint.py build CORPUS
"""
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

COMMANDS = ["info", "dump", "dump --json --stream all --raw", "list --types", "verify", "chat", "timeline", "stats"]
DEMOS = ["dota-source1/2015-1v1-mid.dem", "source2/dota-2024-sourcetv.dem"]


def measure(*command, stdin=None):
    """Peak megabytes and CPU seconds."""
    result = subprocess.run(["/usr/bin/time", "-f", "%M %U %S", *map(str, command)], stdin=stdin,
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if result.returncode not in (0, 3):
        raise SystemExit(f"failed: {shlex.join(map(str, command))}")
    kilobytes, user, system = map(float, result.stderr.split()[-3:])
    return kilobytes / 1024, user + system


def main(build, corpus, scratch):
    binary = build / "replaytool"
    listed = subprocess.run([binary, "info", "--json", corpus], capture_output=True).stdout.splitlines()
    replays = [Path(json.loads(line)["file"]) for line in listed]
    for command in [*COMMANDS, f"extract --force -o {scratch}/parts"]:
        peak, replay = max((measure(binary, *command.split(), replay)[0], replay) for replay in replays)
        print(f"{command}: at most {peak:.0f} MB, on {replay.name}", flush=True)

    files = [replay for replay in replays if replay.is_file()]
    for count in (1_000, 10_000):
        folder = scratch / str(count)
        folder.mkdir()
        for number in range(count):
            (folder / str(number)).symlink_to(files[number % len(files)])
        peak, seconds = measure(binary, "info", "--json", folder)
        print(f"info --json on {count:,} files: {peak:.0f} MB, {seconds:.1f} s", flush=True)

    for demo in DEMOS:
        for megabytes in (50, 500):
            lengthen = [build / "tests" / "lengthen_demo", corpus / demo, str(megabytes)]
            with subprocess.Popen(lengthen, stdout=subprocess.PIPE) as writer:
                peak, seconds = measure(binary, "verify", stdin=writer.stdout)
            print(f"verify from a pipe, {demo} at {megabytes} MB: {peak:.0f} MB, {seconds:.2f} s", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder_name:
        main(Path(sys.argv[1]), Path(sys.argv[2]).resolve(), Path(folder_name))
