#!/usr/bin/env bash
# Builds the wheel from the top of the repository, and tries it as a user would: in a fresh environment outside the
# checkout, against the real networkx, igraph, Sage and pandas.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$PATH"
pip install --quiet --requirement crates/python/tests/requirements.txt

cargo clippy --locked --no-deps --package matcher-python --features extension -- -D warnings
pip wheel --quiet --no-deps --no-build-isolation --wheel-dir "$scratch" .

cd "$scratch"
pip install --quiet --no-index matcher_game-*-abi3-*.whl
export PYTHONDONTWRITEBYTECODE=1
pytest --quiet -p no:cacheprovider "$root/crates/python/tests" --doctest-glob=python.md "$root/docs/python.md"
python -m mypy.stubtest matcher_game
mypy --strict --ignore-missing-imports "$root/crates/python/tests" "$root/scripts/bench/package.py"
cp "$root/crates/python/tour.ipynb" .
IPYTHONDIR=$scratch/ipython jupyter execute --timeout 120 tour.ipynb
