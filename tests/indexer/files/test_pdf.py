import pypdfium2
import pytest
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from indexer.files.rows import Skip
from tests.support.files import documents, fault, items, pdf

LONG = "第二工場の冷却水配管で腐食が進んでいることが四月の定期点検で分かり設備保全課は連休中に全面的な交換工事を実施して試運転でも漏水がないことを確認したうえで操業再開を決定した。"


def test_pdf_lines_are_rejoined_across_pages_and_lists_stay():
    first = [
        (60, 810, "設備月報", 9),
        (60, 740, "配管の交換", 18),
        (60, 700, LONG[:39]),
        (60, 684, LONG[39:78]),
        (290, 30, "- 1 -"),
    ]
    second = [
        (60, 810, "設備月報", 9),
        (60, 740, LONG[78:]),
        (60, 724, "・弁の交換"),
        (60, 708, "・保温材の巻き直し"),
        (290, 30, "- 2 -"),
    ]
    (document,) = documents(pdf("a.pdf", first, second))
    assert document.body == f"設備月報\n\n配管の交換\n\n{LONG}\n・弁の交換\n・保温材の巻き直し"


def test_pdf_short_lines_are_joined_only_by_their_wording():
    lines = ["点検結果", "配管の腐食が進んでいたた", "め、全面的に交換した。", "機械：MC-3", "担当：班長"]
    (document,) = documents(pdf("a.pdf", [(60, 700 - 16 * n, line) for n, line in enumerate(lines)]))
    assert document.body == "点検結果\n配管の腐食が進んでいたため、全面的に交換した。\n機械：MC-3\n担当：班長"


def test_pdf_a_number_carried_over_and_spaced_letters():
    page = [
        (60, 700, LONG[:39]),
        (60, 684, LONG[39:75]),
        (60, 668, "12000件を点検した。"),
        *((60 + 17 * n, 600, char) for n, char in enumerate("均等割付")),
    ]
    assert documents(pdf("a.pdf", page))[0].body == f"{LONG[:75]}12000件を点検した。\n\n均等割付"


def test_a_scan_and_a_password_are_named():
    assert "scan" in fault(pdf("a.pdf", [], []))
    assert "password" in fault(pdf("b.pdf", [(60, 700, "点検した。")], encrypt="secret"))
    row, skip = items(pdf("c.pdf", [(60, 700, "点検した。")], []))
    assert row.document.body == "点検した。" and isinstance(skip, Skip) and skip.at == "page 2"


NEWS = "四日の朝に東町の市道で水道管が破裂し、周辺の三百世帯が断水した。市は給水車を公民館に出し、夜までに送水を再開する予定だと説明した。"


def body(path="a.pdf"):
    (document,) = documents(path)
    return document.body


def canvas():
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("HeiseiMin-W3"))
    page = Canvas("a.pdf")
    page.setFont("HeiseiMin-W3", 12)
    return page


def columns(text, right=500, top=740, length=20):
    return [(right - 20 * (at // length), top - 12 * (at % length), char) for at, char in enumerate(text)]


def test_a_vertical_font():
    page = canvas()
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("HeiseiKakuGo-W5", isVertical=True))
    page.setFont("HeiseiKakuGo-W5", 12)
    for at in range(0, len(NEWS), 20):
        page.drawString(500 - at, 750, NEWS[at : at + 20])
    page.save()
    assert body() == NEWS


@pytest.mark.parametrize("length", [13, 16, 20, 32])
def test_vertical_text_set_glyph_by_glyph_below_a_level_head(length):
    page = [*columns(NEWS, length=length), (40, 800, "東町広報　第十二号"), (290, 30, "3")]
    assert body(pdf("a.pdf", page)).replace("。\n", "。") == f"東町広報　第十二号\n\n{NEWS}"


def test_tiers_are_read_from_the_top_whatever_the_order_in_the_file():
    assert body(pdf("a.pdf", [*columns(NEWS[40:], top=480), *columns(NEWS[:40])])) == NEWS


def test_a_number_set_across_a_column_and_a_reading_beside_it():
    page = [*columns("水道管が"), (500, 692, "12"), *columns("日に破裂した。", top=680)]
    reading = [(512, 745 - 6 * at, char, 6) for at, char in enumerate("すいどうかん")]
    assert body(pdf("a.pdf", [*reading, *page])) == "水道管が12日に破裂した。"


def test_a_label_written_downwards_on_a_level_page():
    page = [(60, 700, "原"), (60, 687, "因"), (90, 672, "軸受が摩耗していたので交換した。")]
    assert body(pdf("a.pdf", page)) == "原因\n軸受が摩耗していたので交換した。"


def test_letters_set_one_by_one_in_a_font_that_is_not_embedded():
    sentence = "軸受を１００個交換した。"
    plain = [(60 + 12 * at, 700, char) for at, char in enumerate(sentence)]
    bold = [(x + step, y, char) for x, y, char in plain for step in (0, 0.4)]
    assert body(pdf("a.pdf", plain)) == body(pdf("b.pdf", bold)) == sentence


def test_a_reading_is_left_out_and_other_small_kana_stay():
    page = [(60, 700, "本日は"), (96, 712, "すいどうかん", 6), (96, 700, "水道管を交換した。"), (60, 600, "メモ", 6)]
    assert body(pdf("a.pdf", page)) == "本日は水道管を交換した。\n\nメモ"


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ("第三ラインに設置されている横形マシニングセンタKX-", "240の主軸から異音がした。", "センタKX-240の"),
        ("The bearing of the pump was re-", "placed on Monday.", "was replaced on"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(first, second, whole):
    assert whole in body(pdf("a.pdf", [(60, 700, first), (60, 684, second)]))


def test_raised_lowered_and_struck_out():
    page = canvas()
    text = page.beginText(60, 700)
    for part, size, rise in [("抵抗10", 12, 0), ("6", 8, 5), ("Ω、CO", 12, 0), ("2", 8, -2), ("は正常。", 12, 0)]:
        text.setFont("HeiseiMin-W3", size)
        text.setRise(rise)
        text.textOut(part)
    page.drawText(text)
    page.drawString(60, 684, "トルクは３０４５Ｎとする。")
    page.line(108, 688, 132, 688)
    page.line(60, 682, 216, 682)  # an underline
    page.drawString(60, 668, "罫線に重なった。")
    page.line(20, 672, 500, 672)
    page.save()
    assert body() == "抵抗10⁶Ω、CO₂は正常。\nトルクは４５Ｎとする。\n罫線に重なった。"


def test_struck_out_in_a_column_but_not_by_the_rules_of_its_table():
    page = canvas()
    for x, y, char in columns("締付トルクは３０４５Ｎとする。"):
        page.drawString(x, y, char)
    page.line(506, 678, 506, 654)
    page.line(498, 744, 514, 744)
    page.line(514, 760, 514, 560)
    page.save()
    assert body() == "締付トルクは４５Ｎとする。"


def test_the_fields_of_a_form_follow_their_labels():
    page = canvas()
    for x, y, text in [(60, 700, "件名"), (260, 700, "発生日"), (60, 670, "漏れ"), (120, 670, "あり"), (180, 670, "なし"), (60, 640, "内容")]:  # fmt: skip
        page.drawString(x, y, text)
    for x, y, value in [(100, 695, "Noise"), (310, 695, "2025/4/1"), (60, 610, "Bearing replaced"), (60, 500, "")]:
        page.acroForm.textfield(value=value, x=x, y=y, width=140, height=20)
    page.acroForm.checkbox(x=104, y=667, size=14)
    page.acroForm.checkbox(x=164, y=667, size=14, checked=True)
    page.save()
    (document,) = documents("a.pdf")
    assert "".join(document.body.split(" ")) == "件名：Noise\n発生日：2025/4/1\n漏れ☐あり☑なし\n内容\nBearingreplaced"
    assert (document.title, str(document.date)) == ("Noise", "2025-04-01")


def test_a_page_that_is_shown_turned():
    page = canvas()
    page.rotate(90)
    page.drawString(60, -100, LONG[:39])
    page.drawString(60, -116, LONG[39:78])
    page.drawString(60, -132, LONG[78:])
    page.save()
    document = pypdfium2.PdfDocument("a.pdf")
    document[0].set_rotation(90)
    document.save("b.pdf")
    assert body("b.pdf") == body("a.pdf").replace("\n", "") == LONG
