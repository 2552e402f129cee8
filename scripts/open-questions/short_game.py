#!/usr/bin/env python3
"""Writes a DIMACS formula for: some graph with a P3-factor of PATHS paths has stripe/max at most ROUNDS.

    scripts/open-questions/short_game.py 5 2 | cadical -q

The factor is 0-1-2, 3-4-5, and so on. Variable k, for k up to n(n - 1)/2, is the k-th pair of vertices in graph6 order.
With --graph6, reads a solver's model from standard input instead, and prints its graph.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import cache
from itertools import combinations, count, permutations


def edge(u: int, v: int) -> int:
    """The variable that says u and v are joined."""
    low, high = sorted((u, v))
    return high * (high - 1) // 2 + low + 1


def is_least_reply(u: int, w: int) -> bool:
    """Every reply to the opening 0 becomes one of these when the other paths are renumbered and turned round."""
    return w < 9 and all(far - 2 in (u, w) for far in (5, 8) if far in (u, w))


def formula(paths: int, rounds: int) -> list[list[int]]:
    """The clauses. Each variable that is not an edge implies what it stands for."""
    order = 3 * paths
    fresh = count(order * (order - 1) // 2 + 1)
    clauses = [[edge(centre, centre + side)] for centre in range(1, order, 3) for side in (-1, 1)]

    def replies(left: frozenset[int], opening: int, rounds: int) -> Iterator[int]:
        """A variable for each reply that ends the game within `rounds`, this one included."""
        for u, w in combinations(sorted(left - {opening}), 2):
            rest = left - {opening, u, w}
            whole = sum({start, start + 1, start + 2} <= rest for start in range(0, order, 3))
            # What is left lasts at least 2/5 of its whole paths: see docs/open-questions.md.
            if 2 * whole > 5 * (rounds - 1) or (len(left) == order and opening == 0 and not is_least_reply(u, w)):
                continue
            reply = next(fresh)
            clauses.append([-reply, edge(u, w)])
            clauses.append([-reply, edge(opening, u), edge(opening, w)])
            clauses.append([-reply, ends_within(rest, rounds - 1)])
            yield reply

    @cache
    def ends_within(left: frozenset[int], rounds: int) -> int:
        """The variable that says the game on `left` lasts at most `rounds`."""
        ends = next(fresh)
        for opening in sorted(left):
            stripes = [(u, w) for u, w in permutations(sorted(left - {opening}), 2) if rounds > 0 or opening < w]
            answered = next(fresh) if rounds > 0 else -ends
            clauses.extend([answered, -edge(opening, u), -edge(u, w)] for u, w in stripes)
            if rounds > 0:
                clauses.append([-ends, -answered, *replies(left, opening, rounds)])
        return ends

    clauses.append([ends_within(frozenset(range(order)), rounds)])
    return clauses


def graph6(order: int, model: str) -> str:
    """The graph in the `v` lines of a solver's output."""
    true = {int(word) for line in model.splitlines() if line.startswith("v ") for word in line.split()[1:]}
    pairs = order * (order - 1) // 2
    bits = "".join(str(int(pair in true)) for pair in range(1, pairs + 1)) + "0" * (-pairs % 6)
    return chr(63 + order) + "".join(chr(63 + int(bits[start : start + 6], 2)) for start in range(0, pairs, 6))


def main() -> None:
    """Prints the formula, or the graph of a model."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", type=int, choices=range(1, 6))
    parser.add_argument("rounds", type=int, choices=(1, 2))
    parser.add_argument("--graph6", action="store_true")
    args = parser.parse_args()
    if args.graph6:
        print(graph6(3 * args.paths, sys.stdin.read()))
        return
    clauses = formula(args.paths, args.rounds)
    print("p cnf", max(abs(literal) for clause in clauses for literal in clause), len(clauses))
    sys.stdout.writelines(" ".join(map(str, clause)) + " 0\n" for clause in clauses)


if __name__ == "__main__":
    main()
