#!/usr/bin/env python3
"""Write a suite for race.py that the solver was not tuned to.

    fresh.py --seed 1 > fresh.tsv                  new random graphs and other grids, in all the baseline's games
    fresh.py --seed 1 --hard > fresh.tsv           new graphs of the kinds in hard.tsv, for versus.py
    fresh.py --seed 1 --shuffle suite.tsv          the cases of a suite with their labels shuffled

Every graph has shuffled labels. Needs nauty.
"""
import argparse
import itertools
import random
import shutil
import subprocess
from collections.abc import Iterable, Iterator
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


def random_graph(kind: str, order: int, rng: random.Random) -> str:
    return nauty("genrang", "-g", kind, f"-S{rng.randrange(1 << 30)}", str(order), "1")


def hard_cases(rng: random.Random) -> Iterator[list[str]]:
    """Sizes like those of hard.tsv, on which the first release mostly takes seconds."""
    for game, initiator in [("star", "min"), ("stripe", "max"), ("stripe", "min")]:
        rows, columns = rng.choice([(3, 23), (3, 24), (4, 14), (5, 10), (5, 11)])
        around, along = rng.choice([(4, 10), (6, 6), (3, 14), (5, 7)])
        half, step, order = rng.randrange(20, 23), rng.randrange(3, 9), rng.randrange(36, 40)
        special = {
            ("narrow", f"grid-{rows}x{columns}"): f"-G-{rows},-{columns}",
            ("narrow", f"cylinder-{rows + 1}x{48 // (rows + 1)}"): f"-G{rows + 1},-{48 // (rows + 1)}",
            ("symmetric", f"torus-{around}x{along}"): f"-G{around},{along}",
            ("symmetric", f"petersen-{half}-{step}"): f"-P{half},{step}",
            ("symmetric", f"circulant-{order}-{step}"): f"-C{order},1,{step}",
        }
        graphs = {name: nauty("genspecialg", "-g", flag) for name, flag in special.items()}
        for name, kind, order in [("3-regular", "-r3", 40), ("4-regular", "-r4", 34), ("random", "-e110", 30), ("random", "-e80", 46)]:
            graphs["random", f"{name}-{order}"] = random_graph(kind, order, rng)
        yield from ([*name, game, initiator, "?", graph6] for name, graph6 in graphs.items())
    for game, initiator in [("p4", "max"), ("p4", "min"), ("claw", "max"), ("k3", "max")]:
        graphs = {("pattern", "mop-64"): outerplanar(64, rng), ("pattern", "random-28"): random_graph("-e110", 28, rng)}
        if game != "k3":
            graphs["pattern", "grid-4x13"] = nauty("genspecialg", "-g", "-G-4,-13")
        yield from ([*name, game, initiator, "?", graph6] for name, graph6 in graphs.items())


def fresh_cases(rng: random.Random) -> Iterator[list[str]]:
    """Sizes on which the baseline mostly takes seconds. The edge game has more rounds, so its graphs are smaller."""
    for game, initiator in itertools.product(["star", "stripe", "unrooted", "edge"], ["max", "min"]):
        less = 4 if game == "edge" else 0
        rows, columns = rng.choice([(3, 14 - less // 2), (4, 10 - less // 3), (6, 6 - less // 4)])
        dense = 28 if game == "edge" else 25 if initiator == "max" else 32
        graphs = {
            f"grid-{rows}x{columns}": nauty("genspecialg", "-g", f"-G-{rows},-{columns}"),
            f"tree-{92 - 5 * less}": random_graph("-t", 92 - 5 * less, rng),
            f"mop-{50 - 3 * less}": outerplanar(50 - 3 * less, rng),
            f"3-regular-{36 - less}": random_graph("-r3", 36 - less, rng),
            f"random-{38 - less}": random_graph(f"-e{(38 - less) * 8 // 5}", 38 - less, rng),
            f"dense-{dense}": random_graph(f"-P{rng.randrange(45, 85)}/100", dense, rng),
        }
        yield from ([name, game, initiator, "?", graph6] for name, graph6 in graphs.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--hard", action="store_true")
    parser.add_argument("--shuffle", type=Path, metavar="SUITE")
    args = parser.parse_args()

    rng = random.Random(args.seed)
    header = ["kind"] * args.hard + ["name", "game", "initiator", "value", "graph6"]
    cases: Iterable[list[str]] = hard_cases(rng) if args.hard else fresh_cases(rng)
    if args.shuffle:
        header, *cases = (line.split("\t") for line in args.shuffle.read_text().splitlines())
    print(*header, sep="\t")
    for *case, graph6 in cases:
        print(*case, nauty("ranlabg", f"-S{rng.randrange(1 << 30)}", given=graph6 + "\n"), sep="\t")


if __name__ == "__main__":
    main()
