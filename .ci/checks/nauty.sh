#!/usr/bin/env bash
# Compares the isomorphism classes that `matcher generate` lists with those of nauty's gentreeg and geng.
# nauty's labelg makes the canonical forms on both sides, so none of our code judges the result.
set -euo pipefail

if ! command -v nauty-geng >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq nauty
fi
matcher=${MATCHER:-target/release/matcher}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

classes() { nauty-labelg -qg | LC_ALL=C sort; }

# compare SELECTION COMMAND...
compare() {
    "$matcher" generate "$1" | classes >"$scratch/ours"
    "${@:2}" | classes >"$scratch/theirs"
    if [[ ! -s $scratch/ours ]] || ! cmp -s "$scratch/ours" "$scratch/theirs"; then
        echo "$1 differs from ${*:2}" >&2
        exit 1
    fi
    echo "$1: the same $(wc -l <"$scratch/ours") classes"
}

# A graph is outerplanar when it stays planar under a vertex joined to all. With 2n - 3 edges it is then maximal.
mops() {
    nauty-geng -qC "$1" $((2 * $1 - 3)) | nauty-addptg -qc | nauty-planarg -q | nauty-delptg -q -v"$1"
}

for order in {1..18}; do compare "tree:$order" nauty-gentreeg -q "$order"; done
for order in {1..9}; do compare "connected:$order" nauty-geng -qc "$order"; done
for order in {3..10}; do compare "mop:$order" mops "$order"; done
