#!/usr/bin/env bash
# Every claim and strategy gets its expected verdict, and the committed results are what the code computes.
set -euo pipefail
target/release/verify --format table
BIN=target/release scripts/regenerate.sh --check
