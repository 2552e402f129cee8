"""Times the installed package against networkx and the command, and prints the ratios.

    python scripts/bench/package.py [MATCHER]

MATCHER is the command to race, by default the one that the package installs.
"""

import collections
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import matcher_game as mg
import networkx as nx


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


def one_graph(size: int) -> None:
    graphs = [nx.gnm_random_graph(10, size, seed=seed) for seed in range(1000)]
    ours = seconds(lambda: [mg.value(G, "stripe", "max") for G in graphs])
    theirs = seconds(lambda: [nx.to_graph6_bytes(G) for G in graphs])
    print(f"value, order 10, size {size}: {ours * 1000:.1f} µs, {ours / theirs:.2f} × nx.to_graph6_bytes")


def stream(matcher: str, family: str, repeats: int) -> None:
    graphs = list(mg.family(family)) * repeats
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graphs.g6")
        path.write_text("\n".join(graphs) + "\n")
        command = [matcher, "solve", str(path), "--game", "stripe", "--initiator", "max"]
        theirs = seconds(
            lambda: subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        )
    ours = seconds(lambda: collections.deque(mg.values(graphs, "stripe", "max"), maxlen=0))
    print(f"values, {family}, {len(graphs)} graphs: {ours:.3f} s, {ours / theirs:.2f} × the command")


def main() -> None:
    matcher = sys.argv[1] if len(sys.argv) > 1 else str(Path(sys.executable).with_name("matcher"))
    for size in (10, 15, 25, 45):
        one_graph(size)
    for family, repeats in (("connected:9", 8), ("tree:18", 1), ("mop:16", 1), ("grid:3x8..16", 1)):
        stream(matcher, family, repeats)


if __name__ == "__main__":
    main()
