#!/usr/bin/env bash
# Writes the solver's tables of classes, results/classes/, and the pictures and tables of docs/trees-and-mops.md.
#
#   scripts/regenerate/classes.sh FOLDER [--check]    FOLDER is the checkout or a copy of it; matcher is on the PATH
#
# With --check, the tables for trees are learned and compared with the checkout's, and those for MOPs are left to the
# tests, which prove them.
set -euo pipefail
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

example() {
    cargo run --quiet --package matcher-prover --example "$1" -- "${@:2}"
}

if [[ ${2:-} == --check ]]; then
    example tables trees | diff -u crates/core/tables/trees.in -
else
    for family in trees mops; do
        example tables $family >"$scratch/$family.in"
        # An untouched file spares a rebuild.
        cmp -s {"$scratch",crates/core/tables}/$family.in || cp "$scratch/$family.in" crates/core/tables/
    done
fi

results=$out/results/classes
page=$out/docs/trees-and-mops.md
rm -rf "$results"
mkdir -p "$results" "$out/docs/img"
example trees_and_mops "$results"
mv "$results"/*.svg "$out/docs/img/"
matcher check "$results"/*.json >/dev/null

awk -F, 'NR > 1 {
        if (!($1 in seen)) { seen[$1]; games[++count] = $1 }
        slope[$1, $2] = $3 ($4 == 0 ? "" : " n + " $4)
    }
    END {
        for (column = 1; column <= count; column++) { head = head " " games[column] " |"; rule = rule "--:|" }
        print "| |" head "\n|---|" rule
        for (row = 1; row <= count; row++) {
            line = "| " games[row] " |"
            for (column = 1; column <= count; column++) line = line " " slope[games[row], games[column]] " |"
            print line
        }
    }' "$results/slopes.csv" | scripts/regenerate/splice.sh slopes "$page"

awk -F, 'NR == 1 { print "| order | MOPs | perfect for star/max | share | perfect for star/min |\n|--:|--:|--:|--:|--:|" }
    NR > 1 { printf "| %s | %s | %s | %.3f | %s |\n", $1, $2, $3, $3 / $2, $4 }' "$results/perfect-mops.csv" |
    scripts/regenerate/splice.sh counts "$page"
