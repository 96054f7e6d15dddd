"""What floats over the cells of an .xlsx sheet: text boxes and tick boxes."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from selectolax.lexbor import LexborHTMLParser

from indexer.files.tables import TextBox
from indexer.files.typography import PLAIN, TICKED, UNTICKED, Style, plain_text


def text_boxes(archive: ZipFile, sheet: str) -> Iterator[TextBox]:
    """From top to bottom. The hidden shapes that stand in for controls are left out."""
    boxes = []
    for drawing in _parts(archive, sheet, "drawing"):
        root = fromstring(drawing)
        for anchor in (*root, *root.iterfind("{*}AlternateContent/{*}Choice/*")):
            row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{name}", "0")) for name in ("row", "col"))
            for shape in (*anchor.iterfind("{*}sp"), *anchor.iterfind("{*}grpSp//{*}sp")):
                text = "\n".join(plain_text(_runs(line)) for line in shape.iterfind("{*}txBody/{*}p")).strip()
                if text and shape.find(".//{*}cNvPr[@hidden='1']") is None:
                    boxes.append((row + 1, column, text))
    return ((row, text) for row, _, text in sorted(boxes, key=lambda box: box[:2]))


def tick_boxes(archive: ZipFile, sheet: str) -> list[tuple[int, int, str]]:
    """Row, column, and the box with its caption."""
    boxes = []
    for drawing in _parts(archive, sheet, "vmlDrawing"):
        # VML is not always well-formed XML, and Excel reads it as it would HTML.
        for data in LexborHTMLParser(drawing).css('[objecttype="Checkbox"], [objecttype="Radio"]'):
            fields = {node.tag: node.text() for node in data.traverse()}
            left, offset, top, _, _, _, bottom, _ = map(int, fields["x:anchor"].split(","))
            shape = data.parent
            if shape and "visibility:hidden" not in (shape.attributes.get("style") or ""):
                caption = "".join(node.text() for node in shape.iter() if node.tag == "v:textbox")
                mark = TICKED if fields.get("x:checked", "").strip() == "1" else UNTICKED
                boxes.append(((top + bottom) // 2 + 1, left + 1, offset, mark + " ".join(caption.split())))
    return [(row, column, text) for row, column, _, text in sorted(boxes)]


def _parts(archive: ZipFile, sheet: str, kind: str) -> Iterator[bytes]:
    names = set(archive.namelist())
    if (path := get_rels_path(sheet)) in names:
        parts = get_dependents(archive, path)
        yield from (
            archive.read(each.target) for each in parts if each.Type.endswith(f"/{kind}") and each.target in names
        )


def _runs(paragraph: Element) -> Iterator[tuple[str, Style]]:
    for run in paragraph:
        if run.tag.endswith("}br"):
            yield "\n", PLAIN
        elif (text := run.findtext("{*}t")) and (look := run.find("{*}rPr")) is not None:
            rise = float(look.get("baseline", "0").rstrip("%"))
            font = next((each.get("typeface", "") for each in look.iterfind("{*}latin")), "")
            position = "superscript" if rise > 0 else "subscript" if rise else ""
            yield text, Style(font, position, look.get("strike", "noStrike") != "noStrike")
        elif text:
            yield text, PLAIN
