#!/usr/bin/env bash
# Times solving, certifying and checking every case of suite.tsv, and star/min on two wide grids, on one thread.
#
#   certify.sh target/release/matcher
set -euo pipefail
certificate=$(mktemp)
trap 'rm "$certificate"' EXIT
TIMEFORMAT=%R

cases() {
    tail -n +2 "$(dirname "$0")/suite.tsv"
    printf 'grid-%s\tstar\tmin\t%s\t%s\n' 7x7 12 "$("$1" generate grid:7x7)" 8x8 16 "$("$1" generate grid:8x8)"
}

cases "$1" | while IFS=$'\t' read -r name game initiator value graph6; do
    solve=("$1" solve --graph6 "$graph6" --game "$game" --initiator "$initiator" --threads 1)
    solving=$({ time "${solve[@]}" >/dev/null; } 2>&1)
    writing=$({ time "${solve[@]}" --certificate "$certificate" --force >/dev/null; } 2>&1)
    checking=$({ time "$1" check "$certificate" | grep -F "$game/$initiator = $value on" >/dev/null; } 2>&1)
    echo "$name $game/$initiator $(wc -c <"$certificate") $solving $writing $checking"
done | awk '{ printf "%-18s %-13s %6.1f MB  solved %5.2f s  written %5.2f s  checked %5.2f s\n", $1, $2, $3 / 1e6, $4, $5, $6 }
    { sum += $5 + $6 } END { printf "%.1f s to write and check them all\n", sum }'
