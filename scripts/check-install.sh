#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a built wheel and from a git URL, and runs the demo of each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
git clone --quiet "$checkout" clone
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
for source in dist/matome-*.whl "git+file://$checkout"; do
    venv/bin/pip install --quiet --constraint "$checkout/constraints.txt" "$source"
    venv/bin/matome demo >demo.txt
    grep 'Report summary: .*[^ ]' demo.txt
    venv/bin/pip uninstall --quiet --yes matome
done
