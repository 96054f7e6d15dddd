"""Word documents: paragraphs, lists, tables and text boxes, in order and as they stand after tracked changes."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn

from indexer.files.archives import check_unpacked_size
from indexer.files.forms import form_lines
from indexer.files.limits import MAX_WORD_XML_BYTES
from indexer.files.prose import BULLET, Prose, joined
from summarizer.errors import InputError

# python-docx's own `text` leaves out insertions, content controls and text boxes, so its XML is walked instead.
_Element = Any

_PARAGRAPH, _ROW, _CELL, _RUN, _TEXT, _BOX = (qn(f"w:{name}") for name in ("p", "tr", "tc", "r", "t", "txbxContent"))
_TABLE = qn("w:tbl")
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_UNSEEN = {
    *(qn(f"w:{name}") for name in ("del", "moveFrom", "rt", "pPr", "rPr")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a second copy of each text box
}
_TAKEN_BACK = "w:rPr/*[self::w:strike or self::w:dstrike or self::w:vanish][not(@w:val='0' or @w:val='false')]"


def read_word(path: Path) -> Prose:
    if not zipfile.is_zipfile(path):
        raise InputError("it is damaged, protected by a password, or an old .doc. Save a plain copy as .docx.")
    check_unpacked_size(path, MAX_WORD_XML_BYTES)
    with path.open("rb") as file:
        document = docx.Document(file)
    # Japanese Word gives its styles ids such as "a3", but keeps their English names.
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    titles: list[str] = []
    body = joined(list(_lines(document.element.body, styles, titles)))
    return Prose(body, titles[0] if titles and body.startswith(titles[0]) else "")


def _found(element: _Element, *tags: str) -> Iterator[_Element]:
    """The outermost elements with these tags, but for those that Word does not show."""
    for child in element:
        if child.tag in _UNSEEN or (child.tag == _RUN and child.xpath(_TAKEN_BACK)):
            continue
        if child.tag in tags:
            yield child
        else:
            yield from _found(child, *tags)


def _lines(element: _Element, styles: dict[str, str], headings: list[str]) -> Iterator[str]:
    for block in _found(element, _PARAGRAPH, _TABLE):
        if block.tag == _TABLE:
            rows = [_found(row, _CELL) for row in _found(block, _ROW)]
            yield from form_lines([[joined(list(_lines(cell, styles, headings))) for cell in row] for row in rows])
            continue
        parts = list(_found(block, _TEXT, _BOX, *_CHARACTERS))
        text = "".join(part.text or "" if part.tag == _TEXT else _CHARACTERS.get(part.tag, "") for part in parts)
        style = styles.get(block.style, "")
        if text.strip() and style.startswith(("title", "heading")):
            headings.append(text.strip())
            yield from ("", text.strip(), "")
        elif text.strip() and (
            style.startswith(("list bullet", "list number")) or block.xpath("w:pPr/w:numPr/w:numId[@w:val!='0']")
        ):
            yield BULLET + text
        else:
            yield text
        for box in (part for part in parts if part.tag == _BOX):
            yield from _lines(box, styles, headings)
