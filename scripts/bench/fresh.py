#!/usr/bin/env python3
"""Write a suite for race.py that the solver was not tuned to.

    fresh.py --seed 1 > fresh.tsv                  new random graphs and other grids, in all the baseline's games
    fresh.py --seed 1 --shuffle suite.tsv          the cases of a suite with their labels shuffled

Every graph has shuffled labels. Needs nauty.
"""
import argparse
import itertools
import random
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path


def nauty(tool: str, *arguments: str, given: str | None = None) -> str:
    program = shutil.which(f"nauty-{tool}") or tool
    done = subprocess.run([program, "-q", *arguments], input=given, capture_output=True, text=True, check=True)
    return done.stdout.strip()


def outerplanar(order: int, rng: random.Random) -> str:
    """A maximal outerplanar graph, grown by putting triangles on random outer edges."""
    outer = [(0, 1), (1, 2), (2, 0)]
    edges = list(outer)
    for vertex in range(3, order):
        one, other = outer.pop(rng.randrange(len(outer)))
        outer += [(one, vertex), (vertex, other)]
        edges += outer[-2:]
    dreadnaut = f"n={order} g " + " ".join(f"{one}:{other}" for one, other in edges) + ".\n"
    return nauty("dretog", given=dreadnaut)


def fresh_cases(rng: random.Random) -> Iterator[list[str]]:
    """Sizes on which the baseline mostly takes seconds. The edge game has more rounds, so its graphs are smaller."""

    def drawn(kind: str, order: int) -> str:
        return nauty("genrang", "-g", kind, f"-S{rng.randrange(1 << 30)}", str(order), "1")

    for game, initiator in itertools.product(["star", "stripe", "unrooted", "edge"], ["max", "min"]):
        less = 4 if game == "edge" else 0
        rows, columns = rng.choice([(3, 14 - less // 2), (4, 10 - less // 3), (6, 6 - less // 4)])
        dense = 28 if game == "edge" else 25 if initiator == "max" else 32
        graphs = {
            f"grid-{rows}x{columns}": nauty("genspecialg", "-g", f"-G-{rows},-{columns}"),
            f"tree-{92 - 5 * less}": drawn("-t", 92 - 5 * less),
            f"mop-{50 - 3 * less}": outerplanar(50 - 3 * less, rng),
            f"3-regular-{36 - less}": drawn("-r3", 36 - less),
            f"random-{38 - less}": drawn(f"-e{(38 - less) * 8 // 5}", 38 - less),
            f"dense-{dense}": drawn(f"-P{rng.randrange(45, 85)}/100", dense),
        }
        yield from ([name, game, initiator, "?", graph6] for name, graph6 in graphs.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--shuffle", type=Path, metavar="SUITE")
    args = parser.parse_args()

    rng = random.Random(args.seed)
    listed = args.shuffle and [line.split("\t") for line in args.shuffle.read_text().splitlines()[1:]]
    print("name", "game", "initiator", "value", "graph6", sep="\t")
    for *case, graph6 in listed or fresh_cases(rng):
        print(*case, nauty("ranlabg", f"-S{rng.randrange(1 << 30)}", given=graph6 + "\n"), sep="\t")


if __name__ == "__main__":
    main()
