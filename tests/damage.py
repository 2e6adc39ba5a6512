#!/usr/bin/env python3
"""Cut and corrupt replays at random, and run `verify` on each result under a cap on memory and time.

A run fails if the program crashes, passes a cap, prints invalid JSON, or gives an exit status that contradicts its
verdict. A folder that is one replay has one of its files damaged at a time. The same seed gives the same damage.
"""
import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

EXIT_STATUS = {"ok": 0, "failed": 1, "partial": 3}


def cut(data, rng):
    return data[:rng.randrange(len(data))]


def corrupt(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        # Headers and tables lie at the ends, and would hardly ever be hit otherwise.
        near = rng.randrange(min(len(data), 2048))
        at = rng.choice([near, len(data) - 1 - near, rng.randrange(len(data)), rng.randrange(len(data))])
        size = min(rng.choice([1, 1, 4, 64]), len(data) - at)
        data[at:at + size] = rng.choice([rng.randbytes(size), b"\xff" * size, bytes(size)])
    return bytes(data)


def verdict(options, path):
    """The program's status for the path, or a description of its failure that starts with "!"."""
    try:
        result = subprocess.run([options.binary, "verify", "--json", path], capture_output=True,
                                timeout=options.seconds)
        lines = [json.loads(line.decode("utf-8")) for line in result.stdout.splitlines()]
    except subprocess.TimeoutExpired:
        return "! timed out"
    except ValueError:
        return "! invalid JSON"
    status = max((line["status"] for line in lines), key=["ok", "partial", "failed"].index, default=None)
    if b"not enough memory" in result.stdout or b"bad_alloc" in result.stderr:
        return "! out of memory"
    if EXIT_STATUS.get(status) != result.returncode:
        return f"! exit status {result.returncode} with the verdict {status}"
    return status


def try_replay(options, replay):
    resource.setrlimit(resource.RLIMIT_AS, (options.megabytes << 20,) * 2)
    counts, failures, slowest = Counter(), [], 0.0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / replay.name
        if replay.is_dir():
            shutil.copytree(replay, copy, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(replay, copy)
        files = [path for path in sorted(Path(scratch).rglob("*")) if path.is_file() and path.stat().st_size]
        is_small = sum(path.stat().st_size for path in files) < 1_000_000
        for damage in (cut, corrupt):
            for number in range(options.small if is_small else options.large):
                case = f"{options.seed} {replay.name} {damage.__name__} {number}"
                rng = random.Random(case)
                victim = rng.choice(files)
                original = victim.read_bytes()
                victim.write_bytes(damage(original, rng))
                start = time.monotonic()
                status = verdict(options, copy)
                slowest = max(slowest, time.monotonic() - start)
                counts[damage.__name__, status] += 1
                if status.startswith("!"):
                    failures.append(f"{case}: {status[2:]}")
                    if options.keep:
                        shutil.copyfile(victim, options.keep / case.replace(" ", "-"))
                victim.write_bytes(original)
        for folder in Path(scratch).rglob("*"):
            folder.chmod(0o700)
    return counts, failures, slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("paths", nargs="+", help="replays, or folders of them")
    parser.add_argument("--small", type=int, default=100, help="cuts, and as many corruptions, of a file under 1 MB")
    parser.add_argument("--large", type=int, default=20, help="the same for a larger one")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", type=Path, help="a folder for the files that fail")
    options = parser.parse_args()

    found = subprocess.run([options.binary, "list", "--json", *options.paths], capture_output=True).stdout.splitlines()
    replays = sorted({Path(json.loads(line)["file"].split(".zip!")[0] + ".zip" * (b".zip!" in line)) for line in found})
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(partial(try_replay, options), replays))
    counts = sum((result[0] for result in results), Counter())
    failures = [failure for result in results for failure in result[1]]
    for (damage, status), count in sorted(counts.items()):
        print(f"{damage:8} {count:6}  {status}")
    print(*failures, sep="\n")
    slowest = max((result[2] for result in results), default=0)
    print(f"{sum(counts.values())} runs on {len(replays)} replays, {len(failures)} failures, slowest {slowest:.2f} s")
    return 1 if failures or not replays else 0


if __name__ == "__main__":
    sys.exit(main())
