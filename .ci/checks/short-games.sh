#!/usr/bin/env bash
# The SAT results of docs/open-questions.md, with controls: where a short game exists, the formula must yield one.
set -euo pipefail
matcher=${MATCHER:-$PWD/target/release/matcher}
short_game=scripts/open-questions/short_game.py
if ! command -v cadical >/dev/null || ! command -v python3 >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends cadical python3 >/dev/null
fi

# CaDiCaL exits with 10 for satisfiable and 20 for unsatisfiable.
decide() { "$short_game" "$1" "$2" | cadical -q || (($? == $3)); }

for case in "2 1" "4 2"; do
    read -r paths rounds <<<"$case"
    decide "$paths" "$rounds" 10 | "$short_game" "$paths" "$rounds" --graph6 |
        "$matcher" solve --where "packing == $paths and stripe_max == $rounds" --format graph6 | grep .
done
decide 3 1 20
decide 5 2 20
