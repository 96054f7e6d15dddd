"""The `matome` command, run as users run it."""

import json
import subprocess
import sys

import pytest

MATOME = [sys.executable, "-m", "matome"]


def run_matome(*arguments, status=0, **options):
    done = subprocess.run([*MATOME, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def matome_json(*arguments, **options):
    return json.loads(run_matome(*arguments, "--json", **options).stdout)


@pytest.fixture
def cli():
    return run_matome
