#!/usr/bin/env bash
# Rewrites results/, families/ and the generated parts of docs/, to the same bytes on any machine.
#
#   scripts/regenerate.sh                    every step
#   scripts/regenerate.sh STEP...            only these; a table's name is a step too, as in: tree summary
#   scripts/regenerate.sh --check [STEP...]  recompute the quick part, change nothing, and fail on any difference
#
# Set BIN to a folder that holds verify and matcher to skip the build.
set -euo pipefail
export LC_ALL=C

# The ranges. Each line makes results/TABLE.csv; --check recomputes its rows up to the quick size.
tables='
table          flag     full  quick
grid2          --max-m  100   30
grid3          --max-m  26    11
grid           --max-n  56    28
rook           --max-m  36    12
double-corona  --max-m  45    15
caterpillar    --max-m  60    15
comb           --max-m  60    15
forest-d       --max-n  21    18
forest-e       --max-n  21    18
forest-f       --max-n  21    18
mop            --max-n  18    15
tree           --max-n  21    16
connected      --max-n  10    8
witness
strategies
'

# The members kept in families/.
members='grid2:1..12 grid3:1..10 grid:4..6x4..6 rook:1..12 double-corona:1..10 caterpillar:1..10 comb:1..10
forest-d:3..15 forest-e:3..15 forest-f:3..15 mop:3..12 tree:1..12 connected:1..7 path:1..12 cycle:3..12'

# Each step_NAME writes under "$out", which is the checkout or, when $check is set, a copy to compare with it.
steps=(
    classes
    tables
    summary
    formulas
    stripe_against_packing
    open_questions
    families
    perfect_mops
    pictures
    plots
)

step_tables() {
    for name in $(table_names); do table "$name"; done
}

# The checksums let --check notice an edit to a row that it does not recompute.
step_summary() {
    local name files=()
    for name in $(table_names); do files+=("$name.csv"); done
    cd "$out/results"
    shasum -a 256 "${files[@]}" >checksums.txt
    verify --summarize "${files[@]}" >summary.csv
    verify --summarize "${files[@]}" --format table >"$scratch/summary"
    "$splice" claims "$out/docs/claims.md" < <(verify --list --format table | with_results)
    "$splice" strategies "$out/docs/claims.md" < <(verify --list --strategies --format table | with_results)
}

step_classes() {
    scripts/regenerate/classes.sh "$out" ${check:+--check}
}

step_formulas() {
    scripts/regenerate/formulas.sh "$out"
}

step_stripe_against_packing() {
    [[ -n $check ]] || scripts/open-questions/stripe-against-packing.sh "$out/results"
    matcher check "$out/results/three-fans.json" >/dev/null
}

step_open_questions() {
    for name in grid3 grids; do
        scripts/open-questions/tables.sh $name "$out/results" | "$splice" $name "$out/docs/open-questions.md"
    done
}

step_families() {
    mkdir -p "$out/families"
    cd "$out/families"
    rm -f ./*.g6
    {
        echo '# Small members of each family'
        echo
        echo 'One graph a line, smallest first, as matcher generate writes them. The families are defined in'
        echo '[docs/families.md](../docs/families.md).'
        echo
        echo '| file | matcher generate | graphs | picture |'
        echo '|---|---|--:|---|'
        for sizes in $members; do
            family_file "${sizes%:*}" "$sizes"
            [[ $sizes != forest-* ]] || family_file "${sizes%:*}-forests" "$sizes" --forests
        done
    } >index.md
}

# Graph by graph, as a check on the counts in results/classes/.
step_perfect_mops() {
    local file=$out/results/perfect-mops.csv orders=(3 6 9 12 15 18) order game
    [[ -z $check ]] || orders=(3 6 9 12)
    echo order,mops,star_max,star_min,stripe_max,stripe_min >"$scratch/mops"
    for order in "${orders[@]}"; do
        for game in star stripe; do
            matcher solve --family "mop:$order" --game $game --count-by game,initiator,perfect
        done | awk -F, -v OFS=, -v order="$order" '$1 $2 == "starmax" { all += $4 } $3 == "true" { n[$1 $2] = $4 }
            END { print order, all, n["starmax"] + 0, n["starmin"] + 0, n["stripemax"] + 0, n["stripemin"] + 0 }'
    done >>"$scratch/mops"
    [[ -z $check ]] || tail -n "+$((${#orders[@]} + 2))" "$file" >>"$scratch/mops"
    cp "$scratch/mops" "$file"
}

step_pictures() {
    local sizes
    for sizes in grid2:6 grid3:6 grid:4x6 rook:5 double-corona:5 caterpillar:5 comb:6 forest-{d:15,e:9,f:9} mop:8 \
        tree:7 connected:5 path:7 cycle:7; do
        matcher draw --family "$sizes" >"$out/families/${sizes%:*}.svg"
    done
    matcher draw --family grid3:7 --game star --initiator min >"$out/docs/game.svg"
}

step_plots() {
    cargo run --quiet --package matcher-figures --example plots -- "$out/results"
    awk -F, '$1 == 7 && $4 == "construction" { print $5 }' "$out/results/stripe-against-packing.csv" |
        matcher draw --game stripe --initiator max >"$out/results/plots/three-fans.svg"
}

table_names() {
    awk 'NF && $1 != "table" { print $1 }' <<<"$tables"
}

table() {
    local name flag full quick choice=(--family "$1" --prove)
    read -r name flag full quick < <(awk -v name="$1" '$1 == name' <<<"$tables")
    [[ $name != strategies ]] || choice=(--strategies)
    local file=results/$name.csv size=$full
    [[ -z $check ]] || size=$quick
    verify "${choice[@]}" ${flag:+"$flag" "$size"} >"$scratch/table"
    if [[ -z $check ]]; then
        cp "$scratch/table" "$out/$file"
    else
        # Columns 3 and 4 are m and the order. A table that does not end at its full size gets a line that will differ.
        awk -F, -v flag="$flag" -v size="$size" -v full="$full" '
            { at = NR > 1 && flag ? $(flag == "--max-m" ? 3 : 4) + 0 : 0 }
            at > last { last = at }
            at <= size + 0
            END { if (last != full + 0) print "the table ends at " last ", not " full }' "$out/$file" |
            diff -u --label "$file" --label recomputed - "$scratch/table"
    fi
}

family_file() {
    local file=$1.g6 picture=${2%:*}.svg
    matcher generate "${@:2}" >"$file"
    echo "| [$file]($file) | \`${*:2}\` | $(($(wc -l <"$file"))) | [$picture]($picture) |"
}

# Joins the aligned table of verify --list to the summary, as a Markdown table.
with_results() {
    echo '| id | statement | range checked | graphs | verdict |'
    echo '|---|---|---|--:|---|'
    awk -F '  +' 'NR == FNR { found[$1] = $2 " | " $3 " | " $4; next }
        FNR > 1 { print "| `" $1 "` | " $4 " | " found[$1] " |" }' "$scratch/summary" -
}

cd "$(dirname "$0")/.."
splice=$PWD/scripts/regenerate/splice.sh
check=
if [[ ${1:-} == --check ]]; then
    check=yes
    shift
fi
for step in "$@"; do
    if ! declare -F "step_$step" >/dev/null && ! table_names | grep -Fx -- "$step" >/dev/null; then
        echo "usage: $0 [--check] [STEP...], where the steps are: ${steps[*]} $(table_names | xargs)" >&2
        exit 2
    fi
done
(($#)) || set -- "${steps[@]}"

[[ -n ${BIN:-} ]] || cargo build --release --package matcher-cli
PATH=$(cd "${BIN:-${CARGO_TARGET_DIR:-target}/release}" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
out=$PWD
if [[ -n $check ]]; then
    out=$scratch/copy
    mkdir "$out"
    cp -R results families docs "$out"
fi
mkdir -p "$out/results"

for step in "$@"; do
    began=$SECONDS
    if declare -F "step_$step" >/dev/null; then ("step_$step"); else table "$step"; fi
    echo "== $step: $((SECONDS - began)) s" >&2
done

if [[ -n $check ]]; then
    for folder in results families docs; do diff -ru "$folder" "$out/$folder"; done
    echo "Everything recomputed agrees with the checkout." >&2
fi
