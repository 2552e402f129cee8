#!/usr/bin/env python3
"""Time the commands' features on a usual input and on one about ten times as large, on one core.

    features.py target/release [WORD]        only the features whose names hold WORD

A ratio far over ten shows work that grows faster than the input. Needs nauty, gzip and taskset.
"""
import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Feature(NamedTuple):
    """Shell commands in which $n is each of the sizes. Only `command` is timed."""

    name: str
    sizes: tuple[str, str]
    command: str
    setup: str = ":"


GRAPHS = ("8", "9")
SOLVE = "matcher solve --family connected:$n --game stripe/max"
INVARIANTS = "girth,diameter,matching,claw_free,bipartite"
EDGES = "matcher generate path-power:${n}x9 | nauty-listg -eq -l0 | tail -n +2 | xargs -n2"
NUMBERED = f"{EDGES} | awk '{{ print $1 + 1, $2 + 1 }}' >edges; size=$(wc -l <edges)"
READ = "matcher solve --game edge/min"

FEATURES = [
    Feature("solve a tree", ("6", "9"), "matcher solve --family binary-tree:$n"),
    Feature("line on a tree", ("6", "9"), "matcher solve --family binary-tree:$n --with line"),
    Feature("moves on a tree", ("6", "9"), "matcher solve --family binary-tree:$n --with moves"),
    Feature("deltas on a tree", ("6", "9"), "matcher solve --family binary-tree:$n --with edge-deltas,vertex-deltas"),
    Feature("packing game", ("10x10", "31x31"), "matcher solve --family grid:$n --game unrooted/min,edge"),
    Feature("line of a packing game", ("10x10", "31x31"), "matcher solve --family grid:$n --game unrooted/min --with line"),
    Feature("invariants of one graph", ("10x10", "31x31"), f"{READ} --family torus:$n --with {INVARIANTS}"),
    Feature("invariants of a stream", GRAPHS, f"{SOLVE} --with {INVARIANTS}"),
    Feature("packings of a stream", GRAPHS, f"{SOLVE} --with 'ratio=value/packing,lower_packing,packing(claw)'"),
    Feature("critical graphs", GRAPHS, f"{SOLVE} --where 'edge_critical or vertex_critical'"),
    Feature("minimise", GRAPHS, f"{SOLVE} --minimise value/packing"),
    Feature("latex", GRAPHS, f"{SOLVE} --format latex"),
    Feature("remove", GRAPHS, f"{SOLVE} --remove 0,1"),
    Feature("certificates", ("6", "7"), f"{SOLVE} --certificate certificates/"),
    Feature("certificate of a tree", ("6", "9"), "matcher solve --family binary-tree:$n --game stripe/min --certificate tree.json"),
    Feature("table and guess", ("30", "300"), "matcher table --family comb:1..$n --guess"),
    Feature("generate products", ("30", "300"), "matcher generate \"cycle:3..$n x path:3\""),
    Feature("read gzip", GRAPHS, f"{READ} graphs.g6.gz", "matcher generate connected:$n | gzip >graphs.g6.gz"),
    Feature("read showg", GRAPHS, f"{READ} --input-format showg graphs", "matcher generate connected:$n | nauty-showg >graphs"),
    Feature("read PACE", ("100", "1000"), f"{READ} graph.gr", f'{NUMBERED}; (echo "p tw $n $size"; cat edges) >graph.gr'),
    Feature(
        "read Matrix Market", ("100", "1000"), f"{READ} graph.mtx",
        f"""{NUMBERED}; (echo '%%MatrixMarket matrix coordinate pattern symmetric'; echo $n $n $size
            awk '{{ print $2, $1 }}' edges) >graph.mtx""",
    ),
    Feature(
        "draw at positions", ("100", "1000"), "matcher draw --family path:$n --game star/min --positions places",
        "seq 0 $((n - 1)) | awk '{ print $1, $1, $1 % 2 }' >places",
    ),
    Feature("draw a tree", ("6", "9"), "matcher draw --family binary-tree:$n --game star/min"),
    Feature("explain", ("10", "100"), "matcher explain --family comb:$n --game star/min"),
    Feature(
        "check at a size", ("100", "1000"), "matcher check --at $n proof.json",
        "matcher prove --family prism --game star/min --output proof.json",
    ),
    Feature("prove a formula", ("2", "3"), "matcher prove --family grid:${n}xm --game star/min"),
    Feature("prove for trees", ("1", "10"), "matcher prove --family tree --that \"$n * stripe_min <= $n * stripe_max + 1\""),
    Feature("verify and prove", ("6", "60"), "verify --family grid2 --max-m $n --prove"),
]


def seconds(feature: Feature, size: str, programs: Path, limit: float) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        variables = {**os.environ, "n": size, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}

        def run(*command: str) -> None:
            subprocess.run(command, cwd=scratch, env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)

        run("bash", "-eo", "pipefail", "-c", feature.setup)
        began = time.perf_counter()
        run("taskset", "-c", "0", "timeout", str(limit), "bash", "-c", feature.command)
        return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder with matcher and verify")
    parser.add_argument("word", nargs="?", default="")
    parser.add_argument("--limit", type=float, default=30, help="seconds for one run")
    args = parser.parse_args()

    failures = 0
    for feature in (feature for feature in FEATURES if args.word in feature.name):
        try:
            usual, large = (seconds(feature, size, args.programs.resolve(), args.limit) for size in feature.sizes)
            print(f"{feature.name:26}{usual:8.3f} s{large:8.3f} s{large / usual:7.1f}x", flush=True)
        except subprocess.CalledProcessError as error:
            failures += 1
            print(f"{feature.name:26}FAILED with exit code {error.returncode} {error.stderr.decode().strip()}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
