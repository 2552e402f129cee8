#!/usr/bin/env bash
# Prints a Markdown table for docs/open-questions.md: tables.sh grid3|grids RESULTS
set -euo pipefail
results=$2

# The a, b and d of a proof's bound, (a·m + b)/d.
bound() { grep -oE '"(per_column|constant|denominator)": ?-?[0-9]+' "$results/proofs/grid3-$1.json" | cut -d: -f2 | xargs; }

# Columns 3, 4, 6, 7, 8 and 11 of verify's tables are m, order, game, initiator, value and r.
grid3() {
    local game
    awk -F, '$6 == "star" && $7 == "min" { names = names " " $3 " |"; rule = rule "--:|" }
        END { print "| m |" names; print "|---|" rule }' "$results/grid3.csv"
    for game in star stripe; do
        awk -F, -v game=$game -v lower="$(bound $game-min-lower)" -v upper="$(bound $game-min-upper)" '
            BEGIN { split(lower, l, " "); split(upper, u, " ") }
            $6 == game && $7 == "min" {
                least = least " " int((l[1] * $3 + l[2] + l[3] - 1) / l[3]) " |"
                exact = exact " **" $8 "** |"
                most = most " " int((u[1] * $3 + u[2]) / u[3]) " |"
            }
            END { print "| at least |" least; print "| **" game "/min** |" exact; print "| at most |" most }
        ' "$results/grid3.csv"
    done
}

grids() {
    echo '| grid | vertices | star/max | share | star/min | share |'
    echo '|---|--:|--:|--:|--:|--:|'
    awk -F, 'NR > 1 && $11 > 3 {
        if ($7 == "max") printf "| %d×%d | %d |", $11, $3, $4
        printf " %d | %.2f |%s", 3 * $8, 3 * $8 / $4, $7 == "min" ? "\n" : ""
    }' "$results/grid.csv"
}

"$1"
