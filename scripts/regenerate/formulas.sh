#!/usr/bin/env bash
# Writes results/proofs/, results/formulas/, results/formulas.csv and the table in docs/formulas.md.
#
#   scripts/regenerate/formulas.sh FOLDER    FOLDER is the checkout or a copy of it; matcher is on the PATH
set -euo pipefail
splice=$(cd "$(dirname "$0")" && pwd)/splice.sh
cd "$1"

four=star/max,star/min,stripe/max,stripe/min
eight=$four,unrooted/max,unrooted/min,edge/max,edge/min
wanted="
path              $eight,p4/max
grid:2xm          $eight,p4/max
path-power:mx2    $eight,p4/max
comb              $eight
caterpillar       $eight
cycle             $four
prism             $four
moebius           $four
cycle-power:mx2   $four
fan               $four
wheel             star/max,stripe/max
complete          $four
rook              $four
double-corona     $four,unrooted/max
grid:3xm          $four
grid:4xm          $four
"

rm -f results/proofs/*.json results/formulas/*.json
matcher prove --directory results/proofs >/dev/null
matcher check results/proofs/*.json >/dev/null

csv=family,game,initiator,formula,proof
table=$'| family | game | value, with a link to its proof |\n|---|---|---|'
while read -r family games; do
    [[ -n $family ]] || continue
    matcher prove --family "$family" --game "$games" --directory results/formulas >/dev/null
    label=\`$family\`
    for game in ${games//,/ }; do
        proof=formulas/${family/:/-}-${game/\//-}.json
        statement=$(matcher check "results/$proof")
        csv+=$'\n'"$family,${game/\//,},\"${statement#* is }\",$proof"
        table+=$'\n'"| $label | $game | [${statement#* is }](../results/$proof) |"
        label=
    done
done <<<"$wanted"

echo "$csv" >results/formulas.csv
"$splice" formulas docs/formulas.md <<<"$table"
