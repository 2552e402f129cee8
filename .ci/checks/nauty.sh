#!/usr/bin/env bash
# Compares the isomorphism classes that `matcher generate` lists with those of nauty's gentreeg, geng and genspecialg.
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

special() { nauty-genspecialg -qg "$@"; }
cone() { special "$1" | nauty-addptg -qc; }
for m in 3 4 5 8 13; do
    compare "complete:$m" special -k$m
    compare "complete-bipartite:3x$m" special -b3,$m
    compare "wheel:$m" cone -c$m
    compare "fan:$m" cone -p$m
    compare "friendship:$m" cone -C$((2 * m)),$m
    compare "prism:$m" special -P$m,1
    compare "moebius:$m" special -C$((2 * m)),1,$m
    compare "cycle-power:$((m + 4))x3" special -C$((m + 4)),1,2,3
    compare "cylinder:3x$m" special -G-3,$m
    compare "torus:4x$m" special -G4,$m
    compare "petersen:$((m + 4))x2..3" special -P$((m + 4)),2 -P$((m + 4)),3
    compare "cycle:$m x path:3 x path:4" special -G$m,-3,-4
done
for dimension in {1..8}; do compare "hypercube:$dimension" special -Q"$dimension"; done

# Whatever showg and listg write of some graphs must read back as the same graphs.
read_back() { "$matcher" solve --format graph6 "$@"; }
{ nauty-geng -q 1; nauty-geng -q 2; nauty-geng -q 5; special -k30; } >"$scratch/graphs"
for flags in -l78 -a -A -e -t -at -At -o1 -eo1 -F -l12 -q -aq -Aq -eq -tq; do
    nauty-listg $flags "$scratch/graphs" | read_back --input-format showg | cmp - "$scratch/graphs"
done
nauty-showg "$scratch/graphs" | read_back | cmp - "$scratch/graphs"
nauty-listg -b "$scratch/graphs" | read_back | cmp - "$scratch/graphs"
nauty-copyg -qi "$scratch/graphs" | gzip | read_back | cmp - "$scratch/graphs"
nauty-copyg -qz "$scratch/graphs" | read_back --undirected | cmp - "$scratch/graphs"
echo "nauty's formats: ok"
