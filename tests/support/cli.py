"""The `matome` command. A process of its own costs a second of imports, so a call gets one only if it needs one."""

import io
import json
import subprocess
import sys
from unittest.mock import patch

import pytest

from matome.cli import main

MATOME = [sys.executable, "-m", "matome"]


def run_matome(*arguments, status=0, **options):
    """Any option of `subprocess.run`, such as `input`, asks for a real process."""
    arguments = list(map(str, arguments))
    if options:
        done = subprocess.run([*MATOME, *arguments], capture_output=True, encoding="utf-8", **options)
    else:
        done = _in_this_process(arguments)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def _in_this_process(arguments):
    streams = {name: io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for name in ("stdout", "stderr")}
    with patch.multiple(sys, argv=["matome", *arguments], **streams), pytest.raises(SystemExit) as ended:
        main()
    printed = (stream.buffer.getvalue().decode() for stream in streams.values())
    return subprocess.CompletedProcess(arguments, ended.value.code or 0, *printed)


def matome_json(*arguments, **options):
    return json.loads(run_matome(*arguments, "--json", **options).stdout)


@pytest.fixture
def cli():
    return run_matome
