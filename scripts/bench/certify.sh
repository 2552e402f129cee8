#!/usr/bin/env bash
# Times writing and then checking a certificate for every case of suite.tsv, on one thread.
#
#   certify.sh target/release/matcher
set -euo pipefail
certificate=$(mktemp)
trap 'rm "$certificate"' EXIT
TIMEFORMAT=%R

tail -n +2 "$(dirname "$0")/suite.tsv" | while IFS=$'\t' read -r name game initiator value graph6; do
    solve=("$1" solve --graph6 "$graph6" --game "$game" --initiator "$initiator" --threads 1)
    writing=$({ time "${solve[@]}" --certificate "$certificate" --force >/dev/null; } 2>&1)
    checking=$({ time "$1" check "$certificate" | grep -F "$game/$initiator = $value on" >/dev/null; } 2>&1)
    echo "$name $game/$initiator $(wc -c <"$certificate") $writing $checking"
done | awk '{ printf "%-18s %-13s %8.1f MB  written %6.2f s  checked %6.2f s\n", $1, $2, $3 / 1e6, $4, $5; sum += $4 + $5 }
    END { printf "%.1f s in all\n", sum }'
