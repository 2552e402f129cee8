#!/usr/bin/env bash
# The least stripe/max for each packing number: by exhaustion, by hunting and by construction.
# Writes into the directory given, with the `matcher` on the path unless $MATCHER names another.
set -euo pipefail
out=$1
matcher=${MATCHER:-matcher}
solve() { "$matcher" solve --game stripe --initiator max "$@"; }

# Graph6 lines to rows of the table.
rows() { solve --with packing --format csv | awk -F, -v OFS=, -v source="$1" 'NR > 1 { print $7, $6, $2, source, $1 }'; }

# Fans, each a hub joined to all of a path on six vertices, with their hubs in a path.
fans() {
    for ((hub = 0; hub < 7 * $1; hub += 7)); do
        ((hub == 0)) || echo "$((hub - 7)) $hub"
        for ((rim = hub + 1; rim <= hub + 6; rim++)); do
            echo "$hub $rim"
            ((rim == hub + 1)) || echo "$((rim - 1)) $rim"
        done
    done | solve --input-format edgelist --format graph6
}

counts=$out/stripe-against-packing-counts.csv
solve --family connected:3..10 --count-by packing,value,order --output "$counts" --force
{
    echo packing,stripe_max,order,source,graph6
    # The counts are sorted, so a packing number's first row has its least value, at the least order.
    awk -F, 'NR > 1 && !seen[$1]++ { print $1, $2, $3 }' "$counts" | while read -r packing value order; do
        solve --family "connected:$order" --where "value == $value and packing == $packing" --format graph6 | sed -n 1p
    done | rows exhaustive
    for packing in 4 5 6 7 8; do
        "$matcher" hunt --order $((3 * packing)) --minimise stripe_max --where "connected and packing == $packing" \
            --seed 0 --evaluations 20000 --format graph6 | tail -n 1
    done | rows hunt
    for count in 1 2 3 4 5 6; do fans $count; done | rows construction
} >"$out/stripe-against-packing.csv"

rm -f "$out/three-fans.json"
fans 3 | solve --certificate "$out/three-fans.json" >/dev/null
