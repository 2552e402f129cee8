#!/usr/bin/env bash
# Races `matcher solve` against baseline.cpp on long streams of small graphs, and on starting up. Every value is compared.
#
#   streams.sh target/release/matcher          needs nauty and hyperfine
set -euo pipefail
matcher=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
c++ -O3 -march=native -std=c++17 -o "$scratch/baseline" "$(dirname "$0")/baseline.cpp"
cd "$scratch"

# pinned COMMAND..., on one core where the system can do that
pinned() {
    if command -v taskset >/dev/null; then taskset -c 0 "$@"; else "$@"; fi
}

# seconds OUTPUT COMMAND...
seconds() {
    local TIMEFORMAT=%R
    { time "${@:2}" <graphs >"$1" 2>/dev/null; } 2>&1
}

# race NAME COMMAND..., where the command writes graph6
race() {
    "${@:2}" >graphs
    local solve=("$matcher" solve --game stripe --initiator max) theirs one two
    theirs=$(seconds theirs pinned ./baseline stripe max)
    # Held to one core, since otherwise reading and writing would run on another.
    one=$(seconds one pinned "${solve[@]}" --threads 1)
    two=$(seconds two "${solve[@]}" --threads 2)
    cmp one two
    tail -n +2 one | cut -d, -f6 | cmp - theirs
    awk -v name="$1" -v graphs="$(wc -l <graphs)" -v theirs="$theirs" -v one="$one" -v two="$two" 'BEGIN {
        printf "%-14s %9d graphs  baseline %6.2f s  one core %5.2f s %5.1fx  two %5.2f s, %.2fx one\n",
            name, graphs, theirs, one, theirs / one, two, one / two }'
    rm one two
}

race connected:10 "$(command -v nauty-geng || command -v geng)" -qc 10
race tree:20 "$matcher" generate tree:20
race mop:17 "$matcher" generate mop:17

echo EkSg >graphs
hyperfine --warmup 20 --runs 500 --style basic './baseline stripe max <graphs' \
    "'$matcher' solve --game stripe --initiator max <graphs"
