#!/usr/bin/env python3
"""Time whole commands beside other parsers and libbz2, and print the table of docs/performance.md.

    tests/bench/compare.py build/replaytool CORPUS --peer 'alice=/path/to/alice {}' ...

A peer's command has {} where the file goes; rows without their peer show our time alone. The peers are sc2-dump,
sc2-verify, sc2-info, hots-dump, hots-verify, alice, manta and clarity. The command for clarity is to warm its JVM up
and print the milliseconds of its best run as the first number of its output.
"""
import argparse
import bz2
import ctypes
import ctypes.util
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

SC2, HOTS = "sc2/67926-large-1v1.SC2Replay", "hots/85267-aram.StormReplay"
LARGE_HOTS = "hots/65006-custom-observers.StormReplay"
DOTA1, DOTA2 = "dota-source1/2015-1v1-mid.dem", "source2/dota-2024-sourcetv.dem"
DEADLOCK = "source2/deadlock-2024-match-rebuilt.dem"
SUMMARY_MEMBERS = ["replay.details", "replay.initData", "replay.attributes.events", "replay.server.battlelobby",
                   "replay.gamemetadata.json"]
PEER_NAMES = {"sc2": "s2prot", "hots": "heroprotocol", "alice": "Alice"}
LIBBZ2 = ctypes.CDLL(ctypes.util.find_library("bz2"))


def best_of(measure, seconds=2.0):
    """The least of each figure that `measure` returns over repeated calls, which a busy host disturbs the least."""
    results, end = [], time.monotonic() + seconds
    while len(results) < 2 or time.monotonic() < end:
        results.append(measure())
    return [min(column) for column in zip(*results)]


def timed(*command):
    """CPU and wall milliseconds of the whole process, with its output thrown away."""
    words = list(map(str, command))
    quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_WRONLY, 0) for descriptor in (1, 2)]

    def once():
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(words[0], words, {}, file_actions=quiet), 0)
        if os.waitstatus_to_exitcode(status) not in (0, 3):
            raise SystemExit(f"failed: {shlex.join(words)}")
        return (usage.ru_utime + usage.ru_stime) * 1000, (time.perf_counter() - start) * 1000

    return best_of(once)


def bzip2_streams(path):
    """Each bzip2 stream in the file, as its bytes packed and unpacked."""
    data = path.read_bytes()
    for start in re.finditer(rb"BZh[1-9]1AY&SY", data):
        decompressor = bz2.BZ2Decompressor()
        unpacked = decompressor.decompress(data[start.start():])
        yield data[start.start():len(data) - len(decompressor.unused_data)], unpacked


def libbz2_time(streams):
    """Milliseconds inside libbz2 alone, in a warm process and into a buffer that is ready."""
    streams = list(streams)
    output = ctypes.create_string_buffer(max((len(unpacked) for _, unpacked in streams), default=0) + 1)

    def once():
        start = time.perf_counter()
        for packed, _ in streams:
            size = ctypes.c_uint(len(output))
            assert LIBBZ2.BZ2_bzBuffToBuffDecompress(output, ctypes.byref(size), packed, len(packed), 0, 0) == 0
        return ((time.perf_counter() - start) * 1000,)

    return best_of(once, 1.0)[0]


def row(work, file, ours, beside, result, target, is_met):
    verdict = "" if is_met else " **missed**"
    print(f"| {work} | {file} | {ours} | {beside} | {result}{verdict} | {target} |", flush=True)


def label(file):
    return f"`{Path(file).name}`"


def ms(value):
    return f"{value:,.{2 if value < 3 else 1 if value < 100 else 0}f} ms"


class Bench:
    def __init__(self, options, scratch):
        self.binary, self.corpus, self.scratch = options.binary, options.corpus.resolve(), scratch
        self.peers = dict(peer.split("=", 1) for peer in options.peer)

    def output(self, *arguments):
        return subprocess.run([self.binary, *arguments], capture_output=True).stdout

    def against_peer(self, work, name, peer, factor):
        file = self.corpus / name
        ours = timed(self.binary, *work.split(), file)[0]
        if peer not in self.peers:
            return row(f"`{work}`", label(file), ms(ours), "", "", "", True)
        command = [word.replace("{}", str(file)) for word in shlex.split(self.peers[peer])]
        if peer == "clarity":
            first_line = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[0]
            theirs = float(re.search(r"\d+\.?\d*", first_line).group())
        else:
            theirs = timed(*command)[0]
        peer_name = PEER_NAMES.get(peer.split("-")[0], peer)
        row(f"`{work}`", label(file), ms(ours), f"{peer_name} {ms(theirs)}", f"{theirs / ours:.1f}x faster",
            f"{factor}x" if factor else "", theirs / ours >= factor)

    def against_libbz2(self, work, file, most, by_wall=False):
        ours, floor = timed(self.binary, *work.split(), file)[by_wall], libbz2_time(bzip2_streams(file))
        row(f"`{work}`" + ", wall" * by_wall, label(file), ms(ours), f"libbz2 {ms(floor)}", f"{ours / floor:.2f} of it",
            f"at most {most}", ours / floor <= most)

    def summary(self, name, empty):
        file = self.corpus / name
        members = {self.output("extract", file, member) for member in SUMMARY_MEMBERS}
        floor = libbz2_time(stream for stream in bzip2_streams(file) if stream[1] in members)
        ours, allowed = timed(self.binary, "info", file)[0], empty + 1 + 1.5 * floor
        row("`info`", label(file), ms(ours), f"empty program {ms(empty)}, libbz2 {ms(floor)}",
            f"{ours / allowed:.2f} of the allowance", f"at most {ms(allowed)}", ours <= allowed)

    def json_rate(self, name):
        arguments = ["dump", "--json", "--stream", "all", "-j1", self.corpus / name]
        megabytes, ours = len(self.output(*arguments)) / 1e6, timed(self.binary, *arguments)[0]
        rate = megabytes / ours * 1000
        row("`dump --json --stream all -j1`", label(name), ms(ours), f"{megabytes:.0f} MB of JSON", f"{rate:.0f} MB/s",
            "400 MB/s", rate >= 400)

    def scaling(self):
        files = [Path(json.loads(line)["file"]) for line in self.output("info", "--json", self.corpus).splitlines()]
        files = [file for file in files if file.is_file()]
        folder = self.scratch / "many"
        folder.mkdir()
        for number in range(10_000):
            (folder / str(number)).symlink_to(files[number % len(files)])
        one, two = (timed(self.binary, "info", "--json", "-j", jobs, folder)[1] for jobs in (1, 2))
        row("`info --json -j2`, wall", "10,000 links", ms(two), f"`-j1` {ms(one)}", f"{one / two:.2f}x faster", "1.8x",
            one / two >= 1.8)

    def empty_program(self):
        program = self.scratch / "empty"
        subprocess.run(["c++", "-O2", "-static", "-x", "c++", "-", "-o", program], input=b"int main() {}", check=True)
        return timed(program)[0]

    def run(self):
        print("| Work | File | replaytool | Beside | Result | Target |\n|---|---|---|---|---|---|")
        for name, game, factor in ((SC2, "sc2", 20), (HOTS, "hots", 25)):
            self.against_peer("dump --json", name, f"{game}-dump", factor)
            self.against_libbz2("dump --json", self.corpus / name, 2.5)
            self.against_peer("verify", name, f"{game}-verify", 0)
            self.against_libbz2("verify", self.corpus / name, 1.5)
        self.against_peer("info", SC2, "sc2-info", 0)
        empty = self.empty_program()
        for name in (SC2, HOTS, DOTA1, DOTA2):
            self.summary(name, empty)
        for name, peer, factor in ((DOTA1, "alice", 3), (DOTA2, "manta", 5), (DEADLOCK, "clarity", 2)):
            self.against_peer("verify", name, peer, factor)
        for name in (DOTA1, DOTA2):
            self.json_rate(name)
        download = self.scratch / (Path(DOTA1).name + ".bz2")
        download.write_bytes(bz2.compress((self.corpus / DOTA1).read_bytes()))
        for file in (self.corpus / LARGE_HOTS, download):
            self.against_libbz2("verify -j2", file, 0.75, by_wall=True)
        self.scaling()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("corpus", type=Path, help="the folder that holds sc2/, hots/, dota-source1/ and source2/")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    with tempfile.TemporaryDirectory() as scratch:
        Bench(parser.parse_args(), Path(scratch)).run()


if __name__ == "__main__":
    main()
