"""An outline as a Word document, in Word's own styles."""

import datetime
from collections.abc import Iterable
from typing import BinaryIO

import docx
from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Emu, Mm, Pt, RGBColor

from matome.handouts import charts
from matome.handouts.outline import Block, Chart, Facts, Outline, Paragraph, Subheading, Table, printable, spelled

_PAGE, _MARGIN = (Mm(210), Mm(297)), Mm(20)
_WIDTH = _PAGE[0] - 2 * _MARGIN
_NAME_WIDTH = Mm(32)
_UNBROKEN_ROWS = 14
_SIZES = {"Normal": 10, "Title": 20, "Heading 1": 14, "Heading 2": 11.5}
_DRAWING = """<w:drawing {namespaces}><wp:inline>
<wp:extent cx="{width}" cy="{height}"/><wp:docPr id="{number}" name="Chart {number}"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
<c:chart r:id="{relation}"/></a:graphicData></a:graphic></wp:inline></w:drawing>"""
_PAGE_NUMBER = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
_OWN_DATA = '<c:externalData r:id="{relation}"><c:autoUpdate val="0"/></c:externalData><c:printSettings>'


def write_word(outline: Outline, file: BinaryIO) -> None:
    document = _blank(outline.title)
    document.add_heading(printable(outline.title), 0)
    _add_blocks(document, outline.opening)
    for section in outline.sections:
        document.add_heading(printable(section.title), 1)
        _add_blocks(document, section.blocks)
    document.save(file)


def _blank(title: str) -> Document:
    document = docx.Document()
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.comments = printable(title)[:255], "matome", ""
    about.created = about.modified = datetime.datetime.now(datetime.UTC)
    page.page_width, page.page_height = _PAGE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    for name, size in _SIZES.items():
        style = document.styles[name]
        style.font.size = Pt(size)
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # The theme's fonts would win, and may give kanji their Chinese shapes.
        fonts.attrib.update({qn(f"w:{script}"): charts.FONT for script in ("ascii", "hAnsi", "eastAsia")})
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "ja-JP")
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(parse_xml(_PAGE_NUMBER))
    spacing = document.styles["Normal"].paragraph_format
    spacing.space_after, spacing.line_spacing = Pt(4), 1.0
    return document


def _add_blocks(document: Document, blocks: Iterable[Block]) -> None:
    for block in blocks:
        match block:
            case Paragraph():
                run = document.add_paragraph().add_run(printable(block.text))
                if block.is_note:
                    run.font.size, run.font.color.rgb = Pt(9), RGBColor(0x66, 0x6C, 0x75)
            case Subheading():
                document.add_heading(printable(block.text), 2)
            case Facts():
                _add_facts(document, block)
            case Table():
                if block.chart:
                    _add_chart(document, block, block.chart)
                _add_table(document, block)


def _add_facts(document: Document, facts: Facts) -> None:
    if facts.heading:
        document.add_heading(printable(facts.heading), 2)
    for name, value in facts.pairs:
        paragraph = document.add_paragraph()
        layout = paragraph.paragraph_format
        layout.left_indent, layout.first_line_indent, layout.space_after = _NAME_WIDTH, -_NAME_WIDTH, Pt(1)
        layout.tab_stops.add_tab_stop(_NAME_WIDTH)
        paragraph.add_run(printable(name)).font.color.rgb = RGBColor(0x66, 0x6C, 0x75)
        paragraph.add_run("\t" + printable(value))


def _add_table(document: Document, table: Table) -> None:
    added = document.add_table(0, len(table.columns), "Medium Shading 1 Accent 1")
    added.autofit = False
    whole = sum(column.width for column in table.columns)
    for column, own in zip(table.columns, added.columns, strict=True):
        own.width = Emu(_WIDTH * column.width // whole)
    for number, cells in enumerate([[column.name for column in table.columns], *table.rows]):
        row = added.add_row()
        for mark in ("cantSplit", "tblHeader") if number == 0 else ("cantSplit",):
            row._tr.get_or_add_trPr().append(OxmlElement(f"w:{mark}"))
        for column, cell, value in zip(table.columns, row.cells, cells, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.paragraph_format.space_after = Pt(0)
            paragraph.paragraph_format.keep_with_next = number == 0 or number < len(table.rows) <= _UNBROKEN_ROWS
            cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column.is_number else None
            run = paragraph.add_run(spelled(value))
            run.font.size, run.bold = Pt(9 if len(table.columns) < 7 else 8), number == 0


def _add_chart(document: Document, table: Table, chart: Chart) -> None:
    """python-docx has no charts, so the chart and its workbook join the package as parts."""
    xml, workbook = charts.standalone(table, chart)
    package, number = document.part.package, document.part.next_id
    data = Part(package.next_partname("/word/embeddings/data%d.xlsx"), CONTENT_TYPE.SML_SHEET, workbook, package)
    own_data = _OWN_DATA.format(relation="rId1").encode()
    xml = xml.replace(b"<c:printSettings>", own_data)
    part = Part(package.next_partname("/word/charts/chart%d.xml"), CONTENT_TYPE.DML_CHART, xml, package)
    part.rels.add_relationship(RELATIONSHIP_TYPE.PACKAGE, data, "rId1")
    drawing = parse_xml(
        _DRAWING.format(
            namespaces=nsdecls("w", "wp", "a", "c", "r"),
            width=_WIDTH,
            height=_WIDTH * charts.HEIGHT_PIXELS // charts.WIDTH_PIXELS,
            number=number,
            relation=document.part.relate_to(part, RELATIONSHIP_TYPE.CHART),
        )
    )
    next(drawing.iter(qn("wp:docPr"))).set("descr", chart.title)
    document.add_paragraph().add_run().element.append(drawing)
