#!/usr/bin/env bash
# Installs the lowest version of each dependency that pyproject.toml allows, and runs the demo on them.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
venv/bin/python - "$checkout/pyproject.toml" >lowest.txt <<'PYTHON'
import sys, tomllib

with open(sys.argv[1], "rb") as file:
    print("\n".join(tomllib.load(file)["project"]["dependencies"]).replace(">=", "=="))
PYTHON
venv/bin/pip install --quiet --no-compile --requirement lowest.txt "$checkout"
venv/bin/matome --help >/dev/null
venv/bin/matome demo >demo.txt
grep 'Report summary: .*[^ ]' demo.txt
# The demo loads neither the readers, nor the server, nor the queue.
venv/bin/python - <<'PYTHON'
import importlib, pkgutil

import worker.queue.broker

for package in ("indexer", "matome.web"):
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
PYTHON
