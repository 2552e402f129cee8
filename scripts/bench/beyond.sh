#!/usr/bin/env bash
# Gives each case of beyond.tsv some seconds on two threads, and prints its value or the bounds that it reaches.
#
#   beyond.sh target/release/matcher [60]
set -euo pipefail
TIMEFORMAT='    %R s'

tail -n +2 "$(dirname "$0")/beyond.tsv" | while IFS=$'\t' read -r name game initiator lower upper graph6; do
    printf '%s %s/%s, from %s to %s before: ' "$name" "$game" "$initiator" "$lower" "$upper"
    solve=("$1" solve --graph6 "$graph6" --game "$game" --initiator "$initiator" --threads 2 --timeout "${2:-60}")
    # A time-out exits with 3.
    time { "${solve[@]}" 2>/dev/null || [ $? = 3 ]; } | tail -n 1 | cut -d, -f6-
done
