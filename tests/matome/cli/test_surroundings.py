"""The command where its surroundings are not as expected."""

import subprocess
import sys
from pathlib import Path

import pytest

import matome.cli
from tests.support.cli import MATOME
from tests.support.files import bodies, write
from tests.support.stores import put


@pytest.mark.parametrize(
    ("command", "status"),
    [
        *(
            (each, 1)
            for each in ("export", "refresh", "reindex", "topic add 断水", "topic remove 断水", "show a", "delete a")
        ),
        *((each, 1) for each in ("follow remove a", "index missing.csv")),
        *((each, 0) for each in ("search 断水", "status", "topic list", "follow list")),
    ],
)
def test_only_adding_a_document_creates_a_store(cli, monkeypatch, command, status):
    monkeypatch.setenv("MATOME_STORE", "mistyped/matome.db")
    cli(*command.split(), status=status)
    assert not Path("mistyped").exists()


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_settings_that_cannot_be_decoded(cli, encoding):
    write(".env", "# 設定\nMATOME_TOKEN=secret\n", encoding)
    said = cli("status", status=1).stderr
    assert ".env is not UTF-8" in said and "secret" not in said


@pytest.mark.full
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("command", ["export", "show a", "show a --json"])
def test_a_full_standard_output(sqlite_store, command):
    put(sqlite_store, a="一。")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*MATOME, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "error: Cannot write to standard output or a temporary file: No space left on device.\n"


def test_on_windows_paths_are_expanded_and_patterns_to_exclude_are_not(cli, sqlite_store, monkeypatch):
    class Windows:
        name = "nt"

        def __getattr__(self, attribute):
            return getattr(matome.cli.os, attribute)

    monkeypatch.setattr(sys.modules["typer.core"], "os", Windows())
    for name in ("下書き1.txt", "下書き2.txt", "報告.txt"):
        write(name, name)
    cli("index", "*.txt", "--exclude", "下書き*")
    cli("index", write("drive/下書き3.txt", "秘密").parent, "--exclude", "下書き*")
    assert bodies(sqlite_store) == ["報告.txt"]
