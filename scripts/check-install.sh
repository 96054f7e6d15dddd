#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a built wheel and from a git URL. Each must run the demo, and
# open a store that 0.1.0 wrote.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH "${!MATOME_@}"
export MATOME_STORE=$scratch/old.db

expect() {
    local pattern=$1
    shift
    venv/bin/matome "$@" >output.txt
    grep --max-count 1 "$pattern" output.txt || {
        cat output.txt
        echo "check-install.sh: 'matome $*' did not print '$pattern'." >&2
        exit 1
    }
}

python3 -m venv venv
git clone --quiet "$checkout" clone
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
for source in dist/matome-*.whl "git+file://$checkout"; do
    venv/bin/pip install --quiet --constraint "$checkout/constraints.txt" "$source"
    expect 'Report summary: .*[^ ]' demo

    # tests/indexer/store/format1/write.py says what this store holds.
    rm -f old.db*
    venv/bin/python -c 'import lzma, sys; sys.stdout.buffer.write(lzma.open(sys.argv[1]).read())' \
        clone/tests/indexer/store/format1/matome.db.xz >old.db
    expect '1-4 of 4' search 主軸
    expect '1 documents kept' follow remove plant
    expect '^3 summarized, 0 failed' refresh
    expect 'Cause .*軸受が摩耗' show a
    venv/bin/pip uninstall --quiet --yes matome
done
