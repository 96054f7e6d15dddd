"""A workbook, a Word file or a page means what it shows."""

import datetime
import re
import zipfile
from pathlib import Path

import docx
import pytest
import xlsxwriter
import xlwt
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from indexer.files.rows import Skip
from tests.support.cli import run_matome
from tests.support.files import documents, fault, items, write, xlsx

FORMATS = [
    ("0.0%", 0.035, "3.5%"),
    ('0"mm"', 12, "12mm"),
    (r"0\m\m", 12, "12mm"),
    (r'#,##0.0\ "kg"', 12.5, "12.5 kg"),
    ("0℃", -3, "-3℃"),
    ("+0.00;-0.00;±0", 0, "±0"),
    ("0;▲0", -3, "▲3"),
    ("0.0", 2.25, "2.3"),
    ("000", 7, "007"),
    ("0.00E+00", 1234567, "1.23E+06"),
    ("# ?/?", 1.5, "1.5"),
    ("G/標準", 5, "5"),
    ('General"mm"', -5.25, "-5.25mm"),
    ("[$-411]0.0", 1.2, "1.2"),
    (r"[$¥-411]#,##0;[Red]\-#,##0", 1200, "¥1,200"),
    ("#,##0_);[赤](#,##0)", 1500, "1,500"),
    ("[h]:mm", 1.5, "36:00"),
    ("h:mm", 0.0625, "1:30"),
    ("m/d", 45383, "2024-04-01"),
    ('[$-411]ggge"年"m"月"d"日"', 45383.5, "2024-04-01 12:00:00"),
    ('yyyy"年"m"月"', 45383, "2024年4月"),
]


def skips(path, **options):
    return [(item.sheet, item.at, item.reason) for item in items(path, **options) if isinstance(item, Skip)]


def bodies(path, **options):
    return [document.body for document in documents(path, **options)]


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, change(content))


def test_numbers_in_their_formats():
    old = xlwt.Workbook()
    with xlsxwriter.Workbook("a.xlsx") as new:
        for sheet, style in [
            (new.add_worksheet(), lambda code: new.add_format({"num_format": code})),
            (old.add_sheet("s"), lambda code: xlwt.easyxf(num_format_str=code)),
        ]:
            sheet.write(0, 0, "本文")
            sheet.write(0, 1, "値")
            for row, (code, value, _) in enumerate(FORMATS, 1):
                sheet.write(row, 0, "測った。")
                sheet.write(row, 1, value, style(code))
    old.save("a.xls")
    for path in ("a.xlsx", "a.xls"):
        assert [each.metadata["値"] for each in documents(path)] == [shown for *_, shown in FORMATS]


def test_japanese_built_in_formats_and_the_1904_calendar():
    with xlsxwriter.Workbook("a.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["本文", "日付", "時刻"])
        sheet.write(1, 0, "一行目。\r\n二行目。")
        sheet.write(1, 1, datetime.date(2024, 4, 1), book.add_format({"num_format": 58}))
        sheet.write(1, 2, 0.5, book.add_format({"num_format": 32}))
    (document,) = documents("a.xlsx")
    assert (document.body, str(document.date), document.metadata) == (
        "一行目。\n二行目。",
        "2024-04-01",
        {"時刻": "12時00分"},
    )


RICH = ["原因は軸受の摩耗だった。", "締付トルクは45N・mとする。", "抵抗は10⁶Ω、隙間は5μmだった。", "CO₂を測った。"]


@pytest.mark.parametrize("inline", [False, True])
def test_rich_text_in_an_xlsx(inline):
    with xlsxwriter.Workbook("a.xlsx", {"constant_memory": inline}) as book:
        struck, raised, lowered, symbol, plain = map(
            book.add_format,
            [{"font_strikeout": 1}, {"font_script": 1}, {"font_script": 2}, {"font_name": "Symbol"}, {}],
        )
        sheet = book.add_worksheet("s")
        sheet.write_row(0, 0, ["本文", "No"])
        sheet.write_rich_string(1, 0, "原因は", struck, "ベルトの緩み", "軸受の摩耗だった。")
        sheet.write_rich_string(2, 0, "締付トルクは", struck, "30", "45N・mとする。")
        sheet.write_rich_string(3, 0, "抵抗は10", raised, "6", "Ω、隙間は5", symbol, "m", "mだった。")
        sheet.write_rich_string(4, 0, "O", plain, "CO", lowered, "2", plain, "を測った。", struck)
        sheet.write(5, 0, "異常はなかった。", struck)
        sheet.write(5, 1, 5)
    assert bodies("a.xlsx") == RICH
    assert skips("a.xlsx") == [("s", "row 6", "its text is struck out")]


def test_rich_text_in_an_xls():
    struck, raised, lowered, symbol = map(
        xlwt.easyfont, ["struck_out on", "escapement superscript", "escapement subscript", "name Symbol"]
    )
    book = xlwt.Workbook()
    sheet = book.add_sheet("s")
    sheet.write(0, 0, "本文")
    sheet.write_rich_text(1, 0, ["原因は", ("ベルトの緩み", struck), "軸受の摩耗だった。"])
    sheet.write_rich_text(2, 0, ["締付トルクは", ("30", struck), "45N・mとする。"])
    sheet.write_rich_text(3, 0, ["抵抗は10", ("6", raised), "Ω、隙間は5", ("m", symbol), "mだった。"])
    sheet.write_rich_text(4, 0, ["CO", ("2", lowered), "を測った。"])
    sheet.write(5, 0, "異常はなかった。", xlwt.easyxf("font: struck_out on"))
    book.save("a.xls")
    assert bodies("a.xls") == RICH


def with_secrets(path):
    if path.endswith(".xlsx"):
        book = xlsxwriter.Workbook(path)
        shown, hidden = book.add_worksheet("日報"), book.add_worksheet("人事")
        hidden.hide()
        shown.set_column("B:C", None, None, {"hidden": True})
        shown.set_row(1, None, None, {"hidden": True})  # as a filter does
    else:
        book = xlwt.Workbook()
        shown, hidden = book.add_sheet("日報"), book.add_sheet("人事")
        hidden.visibility = shown.col(1).hidden = shown.col(2).hidden = 1
    for sheet, rows in [(shown, ["現象 原因 評価 対策", "異音 怠慢 減給 給油"]), (hidden, ["本文", "処分を決めた。"])]:
        for number, row in enumerate(rows):
            for column, text in enumerate(row.split()):
                sheet.write(number, column, text)
    book.close() if path.endswith(".xlsx") else book.save(path)
    return path


@pytest.mark.parametrize("path", ["a.xlsx", "a.xls"])
def test_hidden_sheets_and_columns_are_left_out_unless_asked_for(path):
    assert [(each.body, each.metadata) for each in documents(with_secrets(path))] == [("現象：異音\n対策：給油", {})]
    assert [(sheet, at, "--hidden" in reason) for sheet, at, reason in skips(path)] == [
        ("日報", "column B, C", True),
        ("人事", "", True),
    ]
    assert bodies(path, hidden=True) == ["現象：異音\n原因：怠慢\n対策：給油", "処分を決めた。"]


def test_what_was_indexed_from_a_hidden_sheet_can_be_pruned():
    run_matome("index", with_secrets("a.xlsx"), "--hidden")
    assert "処分" in run_matome("export").stdout
    assert "--hidden" in run_matome("index", "a.xlsx", "--prune").stderr
    left = run_matome("export").stdout
    assert "給油" in left and "処分" not in left and "怠慢" not in left


def test_a_form_with_a_percentage_and_a_text_box():
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["件名", "不良率", "内容"])
        sheet.write_column(0, 1, ["異音", None, "下記のとおり。"])
        sheet.write(1, 1, 0.035, book.add_format({"num_format": "0.0%"}))
        sheet.insert_textbox(4, 0, "軸受が摩耗していた。\n交換した。")
        sheet.write_row(12, 0, ["対策", "給油する。"])
    assert bodies("a.xlsx") == [
        "件名：異音\n不良率：3.5%\n内容：下記のとおり。\n軸受が摩耗していた。\n交換した。\n対策：給油する。"
    ]


def test_tick_boxes_on_a_sheet():
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["件名", "漏れ", "内容"])
        sheet.write_column(0, 1, ["点検", None, "配管を見た。"])
        for offset, caption in [(2, "あり"), (30, "なし")]:
            sheet.insert_button(1, 1, {"caption": caption, "x_offset": offset, "width": 25, "height": 18})
    # The library writes only buttons, which are the same shapes under another type.
    rewrite("a.xlsx", lambda part: part.replace(b'"Button">', b'"Checkbox">', 1).replace(b'"Button">', b'"Checkbox"><x:Checked>1</x:Checked>'))  # fmt: skip
    assert bodies("a.xlsx") == ["件名：点検\n漏れ：☐あり ☑なし\n内容：配管を見た。"]


def test_a_style_that_only_excel_forgives():
    rewrite(
        xlsx("a.xlsx", s=[["本文"], ["点検した。"]]), lambda part: part.replace(b'family val="2"', b'family val="34"')
    )
    assert bodies("a.xlsx") == ["点検した。"]


def test_strict_open_xml():
    file = docx.Document()
    file.add_paragraph("異音がした。")
    file.save("a.docx")
    usual = rb"http://schemas.openxmlformats.org/(officeDocument|wordprocessingml|spreadsheetml)/2006/"
    for path in ("a.docx", xlsx("a.xlsx", s=[["本文"], ["異音がした。"]])):
        rewrite(path, lambda part: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", part))
        assert bodies(path) == ["異音がした。"]


def test_a_workbook_with_a_password():
    book = xlwt.Workbook()
    book.add_sheet("s")
    book.save("a.xls")
    entries = (
        name.encode("utf-16-le").ljust(64, b"\0") + bytes([2 * len(name) + 2])
        for name in ("Workbook", "EncryptedPackage")
    )
    renamed = Path("a.xls").read_bytes().replace(*entries)
    assert "password" in fault(write("b.xlsx", renamed))


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(code, data=""):
    codes = "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in code.split("|"))
    return f'<w:r><w:fldChar w:fldCharType="begin">{data}</w:fldChar></w:r>{codes}<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def box(state):
    return field("FORMCHECKBOX", f'<w:ffData><w:checkBox><w:default w:val="0"/>{state}</w:checkBox></w:ffData>')


def math(**parts):
    return "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())


RAISED = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("10") + run("6", RAISED) + run("Ω"), "10⁶Ω"),
        (run("10") + run("1", RAISED) + run(".5", RAISED) + run("倍") + run("※1", RAISED), "10^(1.5)倍※1"),
        (run("5") + symbol("Symbol", "F06D") + run("m"), "5μm"),
        (run("5") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("m"), "5μm"),
        (run("30", '<w:rStyle w:val="Gone"/>') + run("45"), "45"),
        ("<m:oMath><m:r><m:t>±0.05</m:t></m:r></m:oMath>" + run("mm"), "±0.05mm"),
        (f"<m:oMath><m:sSup>{math(e=10, sup=-3)}</m:sSup></m:oMath>", "10⁻³"),
        (f"<m:oMath><m:r><m:t>1</m:t></m:r><m:f>{math(num=1, den='a+b')}</m:f></m:oMath>", "1(1/(a+b))"),
        (run("本日は") + field(r'EQ \* jc2 \* "Font:ＭＳ 明朝" \o\ad(\s\up 9(|はいかん|),配管)') + run("を交換した。"), "本日は配管を交換した。"),
        (symbol("Wingdings", "F0A8") + run("あり") + symbol("Wingdings", "F0FE") + run("なし"), "☐あり☑なし"),
        (box("") + run("あり") + box("<w:checked/>") + run("なし"), "☐あり☑なし"),
        (field("FORMDROPDOWN", '<w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="良"/><w:listEntry w:val="否"/></w:ddList></w:ffData>'), "否"),
        (run("所見") + f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('ここに入力')}</w:sdtContent></w:sdt>", "所見"),
    ],
)  # fmt: skip
def test_word(runs, text):
    file = docx.Document()
    file.styles.add_style("Gone", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.strike = True
    file.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{runs}</w:p>"))
    file.save("a.docx")
    assert bodies("a.docx") == [text]


def test_an_object_in_word_is_said_to_be_unread():
    file = docx.Document()
    file.add_paragraph("下表のとおり。").add_run()._r.append(parse_xml(f"<w:object {nsdecls('w')}/>"))
    file.save("a.docx")
    assert bodies("a.docx") == ["下表のとおり。"] and "embedded object" in skips("a.docx")[0][2]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("絶縁抵抗は10<sup>6</sup>Ωだった。", "絶縁抵抗は10⁶Ωだった。"),
        ('CO<sub>2</sub>は10<span style="vertical-align: super"><b>-</b>3</span>', "CO₂は10⁻³"),
        ('5<font face="Symbol">m</font>m', "5μm"),
        ('<span style="text-decoration: line-through">30</span>45N・m', "45N・m"),
        ("<input type=checkbox>あり<input type=checkbox checked>なし", "☐あり☑なし"),
        ("<input value=弁 placeholder=入力><input type=hidden value=秘>は<select><option>良<option selected>否</select>", "弁は否"),
    ],
)  # fmt: skip
def test_html(html, text):
    assert bodies(write("a.html", html)) == [text]
