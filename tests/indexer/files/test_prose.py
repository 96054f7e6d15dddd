import datetime

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.support.files import documents, fault, write, xlsx

DAY = datetime.date(2024, 4, 1)
BODY = "主軸の異音\n\n主軸から異音が出た。\n\n対策\n\n・給油\n・軸受の交換\n原因：潤滑不足"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "euc_jp", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", " \r"])
def test_plain_text(encoding, end):
    (document,) = documents(write("点検.txt", BODY.replace("\n", end) + end, encoding))
    assert (document.body, document.title, document.date) == (BODY, "点検", None)


def test_labels_at_the_top_give_title_and_date_and_make_no_table():
    (document,) = documents(write("a.txt", "件名\t主軸の異音\n日付\tR6.4.1\n内容\t軸受を交換した\n"))
    assert (document.title, document.date) == ("主軸の異音", DAY)


def test_a_sheet_saved_as_text_is_never_taken_for_prose():
    path = write("a.txt", "整理\t甲\t乙\nA1\tびびり\t送りを下げた\n", "utf-16")
    assert "--body-column" in fault(path)
    assert len(documents(path, format="text")) == 1
    assert documents(write("b.txt", "機械\t本文\nMC-3\t点検した。\n", "utf-16"))[0].body == "点検した。"


def test_markdown():
    text = "---\ndate: 2024-04-01\n機械: MC-3\n---\n# 主軸の異音\n主軸から[**異音**](a.html)が~~二度~~出た。\n## 対策\n- 給油\n- 軸受の交換\n\n|原因|潤滑不足|\n|-|-|\n"
    (document,) = documents(write("a.md", text))
    assert (document.body, document.title, document.date, document.metadata) == (
        BODY,
        "主軸の異音",
        DAY,
        {"機械": "MC-3"},
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_html(encoding):
    page = """<!doctype html><title>主軸の異音 | 社内報</title><style>p{}</style><header>社内報</header>
    <nav>ホーム</nav><div class="breadcrumb">トップ</div><article><header><h1>主軸の異音</h1><time datetime="2024-04-01"></time></header>
    <p><ruby>主軸<rt>しゅじく</rt></ruby>から
       <b>異音</b>が<del>二度</del>出た。<script>alert(1)</script><!-- 下書き --><p hidden>秘密
    <h2>対策</h2><ul><li>給油<li><p>軸受の交換</ul><table><tr><th>原因<td>潤滑不足</table></article><footer>著作権</footer>"""
    (document,) = documents(write("a.html", page, encoding))
    assert (document.body, document.title, document.date) == (BODY, "主軸の異音", DAY)


def test_html_numbers_breaks_and_english():
    page = "<ol start=3><li>弁を閉じる<li>圧を抜く</ol>The pump\nfailed &amp; stopped.<br><pre>a\n  b</pre>"
    assert documents(write("a.html", page))[0].body == "3. 弁を閉じる\n4. 圧を抜く\nThe pump failed & stopped.\na\n  b"


def test_word():
    file = docx.Document()
    file.add_heading("主軸の異音", 0)
    sentence = file.add_paragraph("主軸から")
    sentence._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>異音</w:t></w:r></w:ins>"))
    sentence._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>煙</w:delText></w:r></w:del>"))
    sentence.add_run("が")
    sentence.add_run("二度").font.strike = True
    sentence.add_run("出た。").font.strike = False
    file.add_heading("対策", 1)
    for item in ("給油", "軸受の交換"):
        file.add_paragraph(item, "List Bullet")
    cells = file.add_table(1, 3).rows[0].cells
    cells[0].text = "原因"
    cells[1].merge(cells[2]).text = "潤滑不足"
    file.save("a.docx")
    (document,) = documents("a.docx")
    assert (document.body, document.title) == (BODY, "主軸の異音")


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.xlsx"])
def test_a_damaged_file_says_so(name):
    assert "damaged" in fault(write(name, "これは壊れたファイルだ。"))


@pytest.mark.parametrize(
    ("fields", "date"),
    [
        ({"報告日": "2025/8/3", "発生日": "2025/7/30"}, "2025-07-30"),
        ({"作成日": "2025/8/4", "報告日": "2025/8/3"}, "2025-08-03"),
        ({"報告日": "2025/8/3", "発生日": "2025年7月"}, "2025-07"),
    ],
)
def test_a_form_prefers_dates_as_a_table_does(fields, date):
    fields = {"件名": "失火", **fields, "内容": "バーナーが失火した。"}
    lines = "".join(f"{name}: {value}\n" for name, value in fields.items())
    for path in (
        write("a.csv", f"{','.join(fields)}\n{','.join(fields.values())}\n"),
        write("a.txt", lines),
        write("a.md", f"---\n{lines}---\n失火した。"),
        xlsx("a.xlsx", s=list(fields.items())),
    ):
        assert [str(each.date) for each in documents(path)] == [date], path


def test_a_form_whose_surest_date_is_unknown_takes_the_next():
    assert documents(write("a.txt", "発生日：不明\n報告日：2024/4/1\n失火した。"))[0].date == DAY


def test_markdown_keeps_dimensions_and_codes():
    (document,) = documents(write("a.md", "<CV-3>で3*4*5mmの*破片*が2*3個<br>出た。"))
    assert document.body == "<CV-3>で3*4*5mmの破片が2*3個\n出た。"


def test_a_page_that_is_named_as_a_workbook_says_so():
    assert "is HTML" in fault(write("a.xls", "<html><table><tr><td>内容</td></tr></table></html>"))
