#!/usr/bin/env bash
# Opens the report in headless Chromium at a desktop's width and a phone's, and steps through every game in it.
set -euo pipefail
verify=${VERIFY:-$PWD/target/release/verify}
if ! command -v chromium >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp .ci/checks/report.html "$work/test.html"
"$verify" --report "$work/report.html" >/dev/null 2>"$work/log" || { cat "$work/log"; exit 1; }

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$work/profile" --allow-file-access-from-files)
if [ "$(id -u)" = 0 ]; then flags+=(--no-sandbox); fi
timeout 60 chromium "${flags[@]}" --dump-dom "file://$work/test.html" >"$work/page" 2>"$work/log" || cat "$work/log"
outcome=$(sed -n 's|.*<output>\(.*\)</output>.*|\1|p' "$work/page")
echo "report: $outcome"
[[ $outcome == ok* ]]
