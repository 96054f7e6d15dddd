"""A table's native chart. Excel and Word share the format, so XlsxWriter draws for both."""

import io
import zipfile
from typing import Any

from xlsxwriter import Workbook

from matome.handouts.outline import Chart, Table, printable

WIDTH_PIXELS, HEIGHT_PIXELS = 760, 360
FONT = "Yu Gothic"

# After Okabe and Ito, whose colours stay apart for colour-blind readers. Grey is left for the rest, which comes last.
_COLOURS = ("#2B5291", "#E69F00", "#56B4E9", "#009E73", "#D55E00", "#CC79A7", "#F0E442", "#5B4A3F")
_REST, _GRID = "#C9C9C9", "#E2DFD7"
_FONT = {"name": FONT, "size": 8}
# XlsxWriter leaves out what Excel 2007 takes to be off. In a newer document, a missing switch is on.
_SWITCHES = {
    b"<c:chart>": b'<c:roundedCorners val="0"/><c:chart>',
    b'<c:ser><c:idx val="0"/>': b'<c:varyColors val="0"/><c:ser><c:idx val="0"/>',
    b"</c:scaling>": b'</c:scaling><c:delete val="0"/>',
    b"<c:tickLblPos ": b'<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos ',
    b"</c:title>": b'<c:overlay val="0"/></c:title>',
    b'<c:legendPos val="b"/><c:layout/>': b'<c:legendPos val="b"/><c:layout/><c:overlay val="0"/>',
}


def draw(book: Workbook, table: Table, chart: Chart, sheet: str, top: int) -> Any:
    """The table's header is in row `top` of `sheet`."""
    is_trend = chart.kind == "trend"
    drawn = book.add_chart({"type": "column", "subtype": "stacked"} if is_trend else {"type": "bar"})
    first, last = top + 1, top + len(table.rows)
    for number, at in enumerate(chart.columns):
        is_rest = number > 0 and at == chart.columns[-1]
        # A sheet that is streamed cannot be read back, so the chart is also given its values.
        drawn.add_series(
            {
                "name": [sheet, top, at],
                "name_data": [printable(table.columns[at].name)],
                "categories": [sheet, first, 0, last, 0],
                "categories_data": [printable(str(row[0])) for row in table.rows],
                "values": [sheet, first, at, last, at],
                "values_data": [row[at] for row in table.rows],
                "fill": {"color": _REST if is_rest else _COLOURS[number % len(_COLOURS)]},
                "gap": 50,
            }
        )
    counts = {"major_gridlines": {"visible": True, "line": {"color": _GRID}}, "line": {"none": True}, "min": 0}
    counts["num_font"] = _FONT
    if max(sum(n for at in chart.columns if isinstance(n := row[at], int)) for row in table.rows) < 10:
        counts["major_unit"] = 1
    names = {"text_axis": True, "reverse": not is_trend, "num_font": _FONT}
    drawn.set_x_axis(names if is_trend else counts)
    drawn.set_y_axis(counts if is_trend else names)
    drawn.set_title({"name": chart.title, "name_font": _FONT | {"size": 11}})
    drawn.set_legend({"position": "bottom", "font": _FONT} if len(chart.columns) > 1 else {"none": True})
    drawn.set_chartarea({"border": {"color": _GRID}})
    drawn.set_size({"width": WIDTH_PIXELS, "height": HEIGHT_PIXELS})
    return drawn


def standalone(table: Table, chart: Chart) -> tuple[bytes, bytes]:
    """The chart's XML, and a workbook with its data, in which Word lets a reader edit it."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([[column.name for column in table.columns], *table.rows]):
            for at, cell in enumerate(row[: chart.columns.stop]):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, at, cell)
        sheet.insert_chart(0, len(table.columns) + 1, draw(book, table, chart, sheet.name, 0))
    with zipfile.ZipFile(file) as package:
        xml = package.read("xl/charts/chart1.xml")
    for implied, stated in _SWITCHES.items():
        xml = xml.replace(implied, stated)
    return xml, file.getvalue()
