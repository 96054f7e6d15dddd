import datetime
import errno
import io
import zipfile
from collections import Counter
from dataclasses import replace

import docx
import openpyxl
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from indexer.store.queries import Filters
from matome.handouts import excel
from matome.handouts.markdown import markdown
from matome.handouts.outline import Column, Facts, Outline, Paragraph, Section, Table
from summarizer.dates import Month
from summarizer.document import Document
from tests.support.cli import matome_json
from tests.support.pumps import CRACKED, STOPPED, incident, pump_reports
from tests.support.stores import put
from tests.support.web import serve_in_thread
from worker.jobs.topics import save_topic
from worker.search import brief

AWKWARD = ("=1+1", "007", "1-2", "<r><t>x</t></r>", "https://a.example/", "{=A1}", "a\x07b", "_x0041_")


@pytest.fixture
def client(sqlite_store):
    with serve_in_thread(sqlite_store) as client:
        yield client


@pytest.fixture
def each_client(store):
    with serve_in_thread(store) as client:
        yield client


def table(sheet, top=1):
    names, *rows = sheet.iter_rows(min_row=top, values_only=True)
    return [dict(zip(names, row, strict=True)) for row in rows if row[0] is not None]


def test_the_workbook_lists_every_hit_and_its_counts_agree(store, cli):
    put(store, *pump_reports(), incident("undated", STOPPED, None, line="A"), other="弁が折れた。")
    cli("brief", "ポンプ", "-油", "--where", "line=A", "-o", "b.xlsx", "--lang", "en")
    book = openpyxl.load_workbook("b.xlsx")
    assert book.sheetnames == ["Summary", "Patterns", "Trend", "Facets", "Hits"]
    hits, patterns = table(book["Hits"]), matome_json("patterns", "ポンプ", "--where", "line=A")["patterns"]
    assert {each["ID"]: each["Pattern"] for each in hits} == {
        id_: each["label"] for each in patterns for id_ in each["document_ids"]
    }
    assert len(hits) == 41 and book["Hits"].auto_filter.ref.endswith("42")
    wanted = {
        "ID": "005",
        "Date": datetime.datetime(2024, 6, 10),
        "Month": "2024-06",
        "Event": STOPPED,
        "Action": "部品005を交換した。",
        "line": "A",
    }
    assert wanted.items() <= hits[0].items() and hits[-1]["ID"] == "undated"
    assert [(each["Pattern"], each["Count"]) for each in table(book["Patterns"], 2)[:2]] == [
        (each["label"], each["count"]) for each in patterns
    ]
    *periods, note = table(book["Trend"], 2)
    months = Counter(each["Month"] for each in hits if each["Event"] == CRACKED)
    assert [each[patterns[1]["label"]] for each in periods] == [months[f"2024-0{n}"] for n in range(2, 7)]
    assert sum(each["Total"] for each in periods) == 40 and note["Period"].endswith(": 1.")
    assert [list(each.values())[:4] for each in table(book["Facets"], 2)] == [["line", "A", 41, 1]]
    opening = {row[0]: row[1] for row in book["Summary"].values}
    assert (opening["Query"], opening["line"], opening["Found"]) == ("ポンプ -油", "A", "41 documents")
    quoted = patterns[0]["sentence"]
    assert f"{patterns[0]['label']} (27): {quoted['text']} [1]" in opening
    assert opening["Source [1]"].endswith(f"ID {quoted['document_id']}")
    assert len(book["Patterns"]._charts) == 1 and len(book["Trend"]._charts[0].series) == 3


def test_no_text_in_the_workbook_is_hidden_or_runs_into_the_next_column():
    label, file = "フォークリフトの下敷きになった", io.BytesIO()
    trend = Table((Column("Period", 25), Column(label, 13)), (("2024", 1), (label * 2, 2)))
    excel.write_excel(Outline("", (), (Section("Trend", (trend,)),)), "Hits", [Column("Event", 13)], [[label]], file)
    lines = {
        (sheet.title, cell.value): sheet.row_dimensions[cell.row].height // 16
        for sheet in openpyxl.load_workbook(file)
        for row in sheet
        for cell in row
        if cell.value in ("2024", label, label * 2) and cell.alignment.wrap_text
    }
    assert lines == {("Trend", "2024"): 1, ("Trend", label): 3, ("Trend", label * 2): 3, ("Hits", label): 3}


def test_word_and_markdown_tell_the_same(sqlite_store, cli, tmp_path):
    put(sqlite_store, *pump_reports())
    for name in ("b.docx", "b.MD"):
        assert matome_json("brief", "ポンプ", "-o", name) == {"file": name, "total": 60}
    document, text = docx.Document("b.docx"), (tmp_path / "b.MD").read_text(encoding="utf-8")
    assert [each.text for each in document.paragraphs if each.style.name == "Heading 1"] == [
        "要約",
        "パターン",
        "推移",
        "属性別",
    ]
    rows = [[cell.text for cell in row.cells] for each in document.tables for row in each.rows]
    assert ["line", "B", "20", "33.3%"] in rows and all(f"| {' | '.join(row)} |" in text for row in rows)
    assert f"{STOPPED} [1]" in text and "- ████▇▇ " in text
    assert 'instr="PAGE"' in document.sections[0].footer.part.element.xml
    _, trend = (each.target_part for each in document.part.rels.values() if each.reltype.endswith("/chart"))
    data = openpyxl.load_workbook(io.BytesIO(trend.related_parts["rId1"].blob)).active
    assert [cell.value for cell in data["B"]][1:] == [7, 7, 7, 7, 6, 6] and "2024年6月" in trend.blob.decode()


def test_users_text_stays_text(sqlite_store, cli, tmp_path):
    (tmp_path / "r.csv").write_text(f"id,本文\n007,{STOPPED}\n", encoding="utf-8")
    cli("index", "r.csv")
    fields = {each: each for each in AWKWARD} | {"id": "😀" * 20_000}
    put(
        sqlite_store,
        *(replace(incident(id_, STOPPED, **fields), title="=A1\x07", date=Month(2024, 4, 1)) for id_ in ("=B1", "1e3")),
    )
    for name in ("b.xlsx", "b.docx"):
        cli("brief", "-o", name, "--lang", "en")
    book = openpyxl.load_workbook("b.xlsx")
    first, second, filed = table(book["Hits"])
    assert (first["ID"], second["ID"], first["Date"]) == ("1e3", "=B1", "2024-04")
    assert (filed["ID"], filed["Source"], filed["Row"]) == ("007", str(tmp_path.resolve() / "r.csv"), "row 2")
    unescaped = {openpyxl.utils.escape.unescape(name): value for name, value in first.items() if name == value}
    assert set(unescaped) == set(AWKWARD) and first["id (2)"] == "😀" * 16_383 + "…"
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]
    assert "<r><t>x</t></r>" in [cell.text for row in docx.Document("b.docx").tables[-1].rows for cell in row.cells]


@pytest.mark.parametrize(
    "text",
    ["# a #", "1. a", "- a", "> a", "[1]: b", "![a](b)", "a|b\\", "*a* _b_ `c` ~~d~~", "<a> &lt;", "a_b_c [1]", "==="],
)
def test_markdown_renders_text_as_it_is(text):
    blocks = Paragraph(text), Facts((), text), Table((Column(text, 1),), ((text,),))
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown(Outline(text, blocks, ())))
    inline = [[part for part in each.children if part.content] for each in tokens if each.type == "inline"]
    assert [[(part.type, part.content) for part in each] for each in inline] == [[("text", text)]] * 5


def test_news_and_no_hits_make_briefs_too(sqlite_store, cli):
    put(
        sqlite_store,
        *(Document(f"n{n}", f"断水は{n}日も続いた。", date=datetime.date(2024, 4, n), kind="article") for n in (1, 2)),
    )
    for query, sheets in (("断水", ["要約", "推移", "一覧"]), ("火災", ["要約", "一覧"])):
        cli("brief", query, "-o", "b.xlsx", "--overwrite")
        assert openpyxl.load_workbook("b.xlsx").sheetnames == sheets


def test_a_refusal_or_a_failure_leaves_the_old_file(sqlite_store, client, cli, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    put(sqlite_store, a=STOPPED, b=CRACKED)
    (folder := tmp_path / "out").mkdir()
    (old := folder / "b.xlsx").write_text("old")
    assert "exists" in cli("brief", "ポンプ", "-o", old, status=1).stderr
    assert ".xlsx, .docx or .md" in cli("brief", "ポンプ", "-o", folder / "b.pdf", status=1).stderr
    monkeypatch.setattr(excel._Sheet, "list_rows", fail)
    assert "No space left" in cli("brief", "ポンプ", "-o", old, "--overwrite", status=1).stderr
    monkeypatch.setattr(brief, "MAX_BRIEF_HITS", 1)
    monkeypatch.setattr(brief, "surveyor_of", fail)
    assert (
        "limited to 1 hits, and this search has 2" in cli("brief", "ポンプ", "-o", old, "--overwrite", status=1).stderr
    )
    assert client.get("/api/brief?q=ポンプ").json()["error"]["code"] == "limit_exceeded"
    assert "1件まで" in client.get("/brief?q=ポンプ").text
    assert list(folder.iterdir()) == [old] and old.read_text() == "old"


def test_the_api_gives_the_file_under_a_safe_name(sqlite_store, client):
    put(sqlite_store, a=STOPPED)
    answer = client.get("/api/brief", params={"q": '../"ポンプ"\r\nX: y', "format": "docx"})
    assert "filename*=UTF-8''%E3%83%9D%E3%83%B3%E3%83%97-X-y-20" in answer.headers["Content-Disposition"]
    assert "word/document.xml" in zipfile.ZipFile(io.BytesIO(answer.content)).namelist()


def test_the_buttons_download_what_the_page_shows(visit, each_client, store):
    def ids():
        with page.expect_download() as started:
            page.get_by_role("link", name="Excel").click()
        assert started.value.suggested_filename.startswith("ポンプ-")
        return {
            each["ID"] for each in table(openpyxl.load_workbook(io.BytesIO(started.value.path().read_bytes()))["Hits"])
        }

    put(store, *pump_reports())
    save_topic(store, "ポンプ", Filters(metadata={"line": "B"}))
    page = visit(each_client, "/?q=ポンプ", locale="en-US")
    page.locator("a[href*='sub=']", has_text="折れ").first.click()
    expect(page.locator("#hits")).to_contain_text("20 documents")
    assert ids() == {f"{n:03}" for n in range(40, 60)}

    page.get_by_role("link", name="Saved topics").click()
    page.get_by_role("link", name="See all 20 new documents").click()
    assert ids() == {f"{n:03}" for n in range(0, 60, 3)}
    page.set_viewport_size({"width": 375, "height": 400})
    page.get_by_role("link", name="20 new, of 20 in all").click()
    expect(page.get_by_role("heading", name="What is new")).to_be_in_viewport()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".arrivals > li")).to_have_count(10)
    page.get_by_label("New since").fill("2999-01-01")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("h1 + .facts")).to_contain_text("0 new, of 20 in all")
