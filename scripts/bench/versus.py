#!/usr/bin/env python3
"""Race two builds of matcher on a suite, side by side, checking every value.

    versus.py NEW OLD [hard.tsv] [--threads 1]

Times are wall times of the whole process. A wrong value, an error or a time-out fails the run.
OLD always has one thread, so the same build twice with --threads 2 measures what a second thread gains.
"""
import argparse
import csv
import io
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from race import HERE, timed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("new")
    parser.add_argument("old")
    parser.add_argument("suite", nargs="?", type=Path, default=HERE / "hard.tsv")
    parser.add_argument("--threads", default="1", help="for NEW")
    parser.add_argument("--limit", type=float, default=120, help="seconds for one run")
    args = parser.parse_args()

    ratios: dict[str, list[float]] = defaultdict(list)
    failures = 0
    with args.suite.open() as suite:
        for case in csv.DictReader(suite, delimiter="\t", quoting=csv.QUOTE_NONE):
            options = ["solve", "--game", case["game"], "--initiator", case["initiator"], "--threads"]
            commands = [args.new, *options, args.threads], [args.old, *options, "1"]
            runs = [timed(command, case["graph6"], args.limit) for command in commands]
            values = {out and next(csv.DictReader(io.StringIO(out)))["value"] for out, _ in runs}
            right = len(values) == 1 and all(values) and case["value"] in {"?", *values}
            (_, new), (_, old) = runs
            ratios[case["kind"]].append(old / new)
            failures += not right
            name = f"{case['kind']:10} {case['name']:20} {case['game']:7} {case['initiator']}"
            print(f"{name} {new:8.3f} s  was {old:7.2f} s {old / new:8.1f}x{'' if right else '  FAILED'}", flush=True)
    means = "".join(f"{kind} {statistics.geometric_mean(each):.1f}x, " for kind, each in ratios.items())
    print(f"{means}worst {min(map(min, ratios.values())):.1f}x, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
