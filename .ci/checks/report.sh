#!/usr/bin/env bash
# Opens the report in headless Chromium at a desktop's width and a phone's, steps through every game in it, and prints it.
set -euo pipefail
verify=${VERIFY:-$PWD/target/release/verify}
if ! command -v chromium >/dev/null || ! command -v pdftotext >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium fonts-liberation poppler-utils >/dev/null
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp .ci/checks/report.html "$work/test.html"
cd "$work"
run() { "$verify" "$@" 2>log || { cat log >&2; return 1; }; }
run >swept.csv
run --prove --claim claw-gap >proved.csv
# With the widest table at its widest.
run --claim rook-range --min-m 18 --max-m 18 >wide.csv
run --summarize swept.csv proved.csv wide.csv --report report.html >/dev/null
run --strategies --max-m 9 --max-n 6 --report strategies.html >/dev/null
# No claim is false, so one row is made to say so.
run --claim grid2-star --max-m 9 | sed '/^grid2-star,grid2,4,.*,star,min,/s/,holds,\(.*\)$/,refuted,\1planted/' >refuted.csv
status=0
"$verify" --summarize refuted.csv --report refuted.html >/dev/null || status=$?
[ $status = 1 ]

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$work/profile" --allow-file-access-from-files)
if [ "$(id -u)" = 0 ]; then flags+=(--no-sandbox); fi
timeout 60 chromium "${flags[@]}" --dump-dom "file://$work/test.html" >"$work/page" 2>"$work/log" || cat "$work/log"
outcome=$(sed -n 's|.*<output>\(.*\)</output>.*|\1|p' "$work/page")
echo "report: $outcome"
[[ $outcome == ok* ]]

timeout 60 chromium "${flags[@]}" --no-pdf-header-footer --print-to-pdf=report.pdf "file://$work/report.html" 2>log || cat log
pdftotext -layout report.pdf report.txt
count() { grep -o -- "$1" "$2" | wc -l; }
tables=$(count '<details' report.html)
# Each table's heading row ends with "verdict", and may be repeated on a later page.
[ "$(count 'Table of [0-9]* row' report.txt)" = "$tables" ] && [ "$(count ' verdict *$' report.txt)" -ge "$tables" ] ||
    { echo "report: the PDF lacks some of the $tables tables"; exit 1; }
# On each page, a plot must come after the heading of its claim, which "Checked on" follows.
awk 'BEGIN { RS = "\f" } match($0, /against size|graphs of each order/) && !index(substr($0, 1, RSTART), "Checked on") { exit 1 }' report.txt ||
    { echo "report: in the PDF, a plot has parted from its heading"; exit 1; }
echo "report: ok, $tables tables printed"
