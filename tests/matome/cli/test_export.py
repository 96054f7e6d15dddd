import csv
import datetime
import io
import json
from pathlib import Path

import pytest

from indexer.revise import scan
from indexer.store import open_store
from indexer.store.queries import Selection
from summarizer.document import Document
from tests.support.files import bodies, index, write
from tests.support.stores import put

AWKWARD = [
    Document(
        " 007 ",
        " 改行\r\nと\u2028区切り\x00\x85。 ",
        " 題 ",
        datetime.date(999, 1, 2),
        "article",
        {"date": "", "body": "x", "a.b": " 1 "},
    ),
    Document("?", ""),
]


def contents(store):
    return [(record.document, record.source) for record in scan(store, Selection())]


def test_an_export_indexes_back_and_the_folder_can_be_indexed_again(cli, sqlite_store, monkeypatch):
    write("drive/a.csv", "日付,件名,本文\n2024/4/1,異音,一。\n")
    write("drive/b.csv", "番号,本文\n1,二。\n")
    index(sqlite_store, "drive")
    put(sqlite_store, *AWKWARD)
    cli("export", "-o", "all.jsonl")
    assert cli("export").stdout.splitlines() == Path("all.jsonl").read_text(encoding="utf-8").splitlines()
    assert index(sqlite_store, "all.jsonl", pruning=True).counts == {"unchanged": 4}
    monkeypatch.setenv("MATOME_STORE", "new.db")
    new = open_store()
    assert index(new, "all.jsonl").counts == {"added": 4}
    assert contents(new) == contents(sqlite_store)
    write("drive/b.csv", "番号,本文\n1,二。訂正。\n")
    assert index(new, "drive", pruning=True).counts == {"unchanged": 1, "changed": 1}
    new.close()


def test_an_edited_export_is_applied_but_an_old_one_undoes_nothing(cli, sqlite_store):
    put(sqlite_store, a="一。", b="二。")
    write("all.jsonl", cli("export").stdout.replace("一。", "編集。"))
    put(sqlite_store, b="新しい。")
    (error,) = index(sqlite_store, "all.jsonl").errors
    assert "b has changed in the store since this export" in error
    assert bodies(sqlite_store) == ["新しい。", "編集。"]


def test_csv_for_excel(cli, sqlite_store):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " \n=1", "＝1"]
    long = "あ" * 16_000 + "=1+1" + "𠮷" * 20_000
    put(sqlite_store, *(Document(f"f{n}", text, text, metadata={text: text}) for n, text in enumerate(formulas)))
    put(sqlite_store, Document("long", long), Document("plain", 'あ,"い"\nう', metadata={"title": "-0.5"}))
    cli("export", "-o", "all.csv")
    data = Path("all.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    cells = [cell for row in (header, *rows) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == ["-0.5"]
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in cells) <= 32_767
    by_id = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert (by_id["plain"]["body"], by_id["plain"]["metadata.title"]) == ('あ,"い"\nう', "-0.5")
    assert "".join(by_id["long"][name].removeprefix("'") for name in ("body", "body (2)", "body (3)")) == long


def test_no_file_is_overwritten_unasked(cli, sqlite_store):
    put(sqlite_store, Document("a", "一。"), Document("b", "二。", kind="article"))
    path = write("all.jsonl", "大事")
    assert "--overwrite" in cli("export", "-o", path, status=1).stderr
    assert path.read_text(encoding="utf-8") == "大事"
    cli("export", "-o", path, "--overwrite", "--kind", "article")
    assert json.loads(path.read_bytes())["id"] == "b"
    assert "Cannot write" in cli("export", "-o", "nowhere/all.jsonl", status=1).stderr


def test_a_backup_is_not_replaced_by_nothing(cli, sqlite_store):
    path = write("all.jsonl", "大事")
    assert "There is no store at" in cli("export", "-o", path, "--overwrite", status=1).stderr
    put(sqlite_store, a="一。")
    assert "no document" in cli("export", "-o", path, "--overwrite", "--kind", "article", status=1).stderr
    assert path.read_text(encoding="utf-8") == "大事"


@pytest.mark.parametrize("name", ["store", "store-wal", "link.jsonl", "hard.jsonl"])
def test_the_store_itself_is_never_overwritten(cli, monkeypatch, name):
    monkeypatch.setenv("MATOME_STORE", "store")
    cli("index", write("a.txt", "一。"))
    Path("link.jsonl").symlink_to("store")
    Path("hard.jsonl").hardlink_to("store")
    assert "the store itself" in cli("export", "-o", name, "--overwrite", status=1).stderr
    assert json.loads(cli("export").stdout)["body"] == "一。"


@pytest.mark.parametrize("given", ["r.xlsx", "r.PDF", "r.json", "r.jsonl.gz", "r.csv --json", "r.jsonl --format csv"])
def test_an_ending_that_promises_another_format_is_refused(cli, sqlite_store, given):
    put(sqlite_store, a="一。")
    assert "ending promises" in cli("export", "-o", *given.split(), status=1).stderr
    assert not list(Path().glob("r.*"))


def test_the_file_is_made_in_its_own_folder_whose_access_rights_it_inherits(cli, sqlite_store, monkeypatch):
    put(sqlite_store, a="一。")
    drafts, replace = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda draft, target: drafts.append(draft) or replace(draft, target))
    write("out/backup", "古い").chmod(0o600)
    cli("export", "-o", "out/backup", "--overwrite")
    assert [draft.parent.name for draft in drafts] == ["out"]
    assert [(path.name, path.stat().st_mode & 0o777) for path in Path("out").iterdir()] == [("backup", 0o600)]
