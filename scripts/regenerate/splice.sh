#!/usr/bin/env bash
# Replaces what lies between <!-- NAME --> and <!-- /NAME --> in a page with standard input.
#
#   scripts/regenerate/splice.sh NAME PAGE
set -euo pipefail
page=$(sed "/<!-- $1 -->/q" "$2" && cat && sed -n "/<!-- \/$1 -->/,\$p" "$2")
printf '%s\n' "$page" >"$2"
