#!/bin/bash
# Prints the table of costs in docs/sweeps.md. It times one shard of each family, which samples the whole of it.
set -euo pipefail
matcher=${1:-target/release/matcher}
counts=$(mktemp)
trap 'rm -f "$counts"' EXIT
TIMEFORMAT=%U

# The user CPU seconds for each graph of one shard, beyond those of walking past the other shards.
cost() {
    local sweep=("$matcher" solve --threads 1 --count-by "game,initiator,value" --family "$1") shards=$2 games=$3 idle busy
    shift 3
    idle=$({ time "${sweep[@]}" "$@" --shard 3999999999/4000000000 >/dev/null; } 2>&1)
    busy=$({ time "${sweep[@]}" "$@" --shard "$((shards / 2))/$shards" >"$counts"; } 2>&1)
    awk -F, -v idle="$idle" -v busy="$busy" -v games="$games" \
        'NR > 1 { rows += $4 } END { print (busy - idle) * games / rows }' "$counts"
}

echo '| family | graphs | stripe/max, a graph | core-hours | six games, a graph | core-hours |'
echo '|---|--:|--:|--:|--:|--:|'
while read -r family graphs shards; do
    one=$(cost "$family" "$shards" 1 --game stripe --initiator max)
    six=$(cost "$family" "$((3 * shards))" 6)
    awk -v family="$family" -v graphs="$graphs" -v one="$one" -v six="$six" 'BEGIN {
        count = graphs; gsub(",", "", count); hours = count / 3600
        printf "| `%s` | %s | %.1f µs | %.1f | %.1f µs | %.1f |\n", family, graphs, one * 1e6, one * hours, six * 1e6, six * hours
    }'
done <<END
connected:11 1,006,700,565 3000
connected:12 164,059,830,476 1000000
END
