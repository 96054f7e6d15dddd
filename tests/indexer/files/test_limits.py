"""Input past a limit is refused by the real command, under a cap on memory and processor time, and the rest is indexed."""

import json
import resource
import subprocess
import zipfile
import zlib
from contextlib import closing

import docx
import openpyxl
import pytest

from indexer.files.confinement import Confinement
from summarizer.errors import LimitError
from tests.support.cli import run_matome
from tests.support.files import write, xlsx

MEGABYTE = 1024**2


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (700 * MEGABYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def inflate(path, part, megabytes):
    with zipfile.ZipFile(path) as archive:
        others = {name: archive.read(name) for name in archive.namelist() if name != part}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in others.items():
            archive.writestr(name, content)
        with archive.open(part, "w") as file:
            for _ in range(megabytes):
                file.write(b" " * MEGABYTE)


def pdf_bomb(path):
    packer = zlib.compressobj(1)
    stream = zlib.compress(b"".join(packer.compress(b" " * MEGABYTE) for _ in range(800)) + packer.flush())
    write(
        path,
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Length %d/Filter[/FlateDecode/FlateDecode]>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>"
        % (len(stream), stream),
    )


def test_each_is_refused_and_the_rest_is_indexed():
    write("in/good.md", "点検した。")
    inflate(xlsx("in/bomb.xlsx", s=[["本文"]]), "xl/worksheets/sheet1.xml", 510)
    docx.Document().save("in/bomb.docx")
    inflate("in/bomb.docx", "word/document.xml", 60)
    pdf_bomb("in/bomb.pdf")
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "本文", "遠い"
    book.active["A2"] = "点検した。"
    book.save("in/corner.xlsx")
    write("in/deep.json", "[" * 1_000_000)
    write("in/deep.jsonl", '{"body":"あ","a":' + '{"a":' * 200 + "1" + "}" * 201)
    write("in/deep.html", "<div>" * 1_000_000)
    write("in/deep.md", ">" * 500 + " 奥の文。")
    write("in/line.csv", "body\n" + "a" * 17_000_000)
    write("in/line.jsonl", '{"body":"' + "a" * 17_000_000)
    write("in/long.txt", "点検した。\n" * 200_000)
    write("in/row.jsonl", json.dumps({"body": "あ" * 1_000_001}))
    result = json.loads(run_matome("index", "in", "--json", status=1, preexec_fn=capped).stdout)
    said = {error["place"].split(",")[0].removeprefix("in/"): error["reason"] for error in result["errors"]}
    expected = {
        "bomb.xlsx": "the limit is 500 MB",
        "bomb.docx": "the limit is 50 MB",
        "bomb.pdf": "more memory than the limit",
        "deep.json": "limit of 100 levels",
        "deep.jsonl": "limit of 100 levels",
        "deep.html": "limit of 5,000 levels",
        "deep.md": "limit of 100 levels",
        "line.csv": "limit of 16,000,000 characters",
        "line.jsonl": "limit of 16,000,000 characters",
        "long.txt": "limit of 1,000,000 characters",
        "row.jsonl": "limit of 1,000,000 characters",
    }
    assert {name: text if text in said[name] else said[name] for name, text in expected.items()} == expected
    assert (result["added"], result["failed"]) == (2, len(expected))


def test_a_line_that_never_ends():
    with subprocess.Popen(["cat", "/dev/zero"], stdout=subprocess.PIPE) as endless:
        done = run_matome("index", "-", stdin=endless.stdout, status=1, preexec_fn=capped)
    assert "a line is longer than the limit" in done.stderr


def test_a_reader_that_spins_is_stopped_and_the_next_file_is_read():
    with closing(Confinement(seconds=0.2)) as confinement:
        with pytest.raises(LimitError, match=r"longer than the limit of 0\.2 seconds"):
            confinement.call(sum, range(10**15))
        assert confinement.call(sum, range(4)) == 6
