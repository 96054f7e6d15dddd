"""Word documents: paragraphs, lists, tables and text boxes, in order and as they stand after tracked changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn

from indexer.files.archives import is_archive, open_archive
from indexer.files.forms import form_lines
from indexer.files.limits import MAX_WORD_XML_BYTES
from indexer.files.prose import BULLET, Prose, joined
from indexer.files.rows import Skip
from indexer.files.typography import PLAIN, TICKED, UNTICKED, Style, placed, plain_text
from summarizer.errors import InputError

# python-docx's own `text` leaves out insertions, content controls and text boxes, so its XML is walked instead.
_Element = Any

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _BOX = (qn(f"w:{name}") for name in ("p", "tbl", "tr", "tc", "r", "txbxContent"))
_TEXT, _SYMBOL, _FIELD, _CODE = (qn(f"w:{name}") for name in ("t", "sym", "fldChar", "instrText"))
_VALUE, _EQUATION = qn("w:val"), qn("m:oMath")
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_UNSEEN = {
    *(qn(f"w:{name}") for name in ("del", "moveFrom", "rt", "pPr", "rPr")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a second copy of each text box
}
_NOT_ENTERED = {qn("w:sdt"): f"{qn('w:sdtPr')}/{qn('w:showingPlcHdr')}", _ROW: f"{qn('w:trPr')}/{qn('w:del')}"}
# The field EQ sets one text over another: a reading over its word, or a circle around a letter.
_OVERSET = re.compile(r"\s*eq\b[^(]*\\o[^(]*\((?:\\s\\(?:up|do)[^(]*\([^()]*\)|[○□△◇]),(.*)\)\s*", re.IGNORECASE)
_OPERATORS = {"f": "{0}/{1}", "rad": "{0}√{1}"}


@dataclass(frozen=True, slots=True)
class _Styles:
    """By id: the name of each style, and its element."""

    names: dict[str, str]
    elements: dict[str, _Element]


def read_word(path: Path) -> Prose:
    if not is_archive(path):
        raise InputError("it is damaged, protected by a password, or an old .doc. Save a plain copy as .docx.")
    with open_archive(path, MAX_WORD_XML_BYTES) as file:
        document = docx.Document(file)
    # Japanese Word gives its styles ids such as "a3", but keeps their English names.
    names = {style.style_id: (style.name or "").lower() for style in document.styles}
    styles = _Styles(names, {style.style_id: style.element for style in document.styles})
    titles: list[str] = []
    body = joined(list(_lines(document.element.body, styles, titles)))
    embedded = document.element.xpath("//w:object | //w:altChunk")
    missed = (Skip("an embedded object or document in it is not read", certain=True),) if embedded else ()
    return Prose(body, titles[0] if titles and body.startswith(titles[0]) else "", missed=missed)


def _found(element: _Element, *tags: str) -> Iterator[_Element]:
    """The outermost elements with these tags, but for deletions and the prompts of fields that nobody filled in."""
    for child in element:
        if child.tag in _UNSEEN or (child.tag in _NOT_ENTERED and _is_on(child.find(_NOT_ENTERED[child.tag]))):
            if child.tag == qn("w:sdt") and _CELL in tags:  # the cell stays, or those after it would shift
                yield from (cell.makeelement(_CELL) for cell in _found(child, _CELL))
        elif child.tag in tags:
            yield child
        else:
            yield from _found(child, *tags)


def _is_on(switch: _Element) -> bool:
    return switch is not None and switch.get(_VALUE) not in ("0", "false", "off")


def _lines(element: _Element, styles: _Styles, headings: list[str]) -> Iterator[str]:
    for block in _found(element, _PARAGRAPH, _TABLE):
        if block.tag == _TABLE:
            rows = [_found(row, _CELL) for row in _found(block, _ROW)]
            yield from form_lines([[joined(list(_lines(cell, styles, headings))) for cell in row] for row in rows])
            continue
        text = plain_text(_runs(block, styles))
        style = styles.names.get(block.style, "")
        if text.strip() and style.startswith(("title", "heading")):
            headings.append(text.strip())
            yield from ("", text.strip(), "")
        elif text.strip() and (
            style.startswith(("list bullet", "list number")) or block.xpath("w:pPr/w:numPr/w:numId[@w:val!='0']")
        ):
            yield BULLET + text
        else:
            yield text
        for box in _found(block, _BOX):
            yield from _lines(box, styles, headings)


def _runs(paragraph: _Element, styles: _Styles) -> Iterator[tuple[str, Style]]:
    code = ""
    for run in _found(paragraph, _RUN, _EQUATION):
        if run.tag == _EQUATION:
            yield _equation(run), PLAIN
            continue
        style = _style(run, styles.elements.get(paragraph.style), styles)
        for part in _found(run, _TEXT, _SYMBOL, _FIELD, _CODE, _BOX, *_CHARACTERS):
            if part.tag == _CODE:
                code += part.text or ""
            elif part.tag == _FIELD:
                yield _field(code) + _choice(part), replace(style, font="")
                code = ""
            elif part.tag == _SYMBOL:
                yield chr(int(part.get(qn("w:char")), 16)), replace(style, font=part.get(qn("w:font"), ""))
            else:
                yield part.text or "" if part.tag == _TEXT else _CHARACTERS.get(part.tag, ""), style


def _style(run: _Element, of_paragraph: _Element, styles: _Styles) -> Style:
    owners = (of_paragraph, styles.elements.get(run.style), run)
    look = {each.tag: each for owner in owners if owner is not None for each in owner.iterfind(f"{qn('w:rPr')}/*")}
    font, position = look.get(qn("w:rFonts"), {}), look.get(qn("w:vertAlign"), {})
    struck = any(_is_on(look.get(qn(name))) for name in ("w:strike", "w:dstrike", "w:vanish"))
    return Style(font.get(qn("w:ascii"), ""), position.get(_VALUE, ""), struck)


def _field(code: str) -> str:
    """The text of a field for which Word stores no result."""
    if found := _OVERSET.fullmatch(code[:1000]):
        return found[1]
    return code.strip()[2:].strip() if code.lstrip()[:3].lower() == "eq " else ""


def _choice(field: _Element) -> str:
    """The state of a form's tick box or list."""
    if (box := field.find(".//{*}checkBox")) is not None:
        state = box.find("{*}checked")
        return TICKED if _is_on(box.find("{*}default") if state is None else state) else UNTICKED
    entries = [entry.get(_VALUE) for entry in field.iterfind(".//{*}listEntry")]
    chosen = [
        each.get(_VALUE) for name in ("result", "default") for each in field.iterfind(f".//{{*}}ddList/{{*}}{name}")
    ]
    return str(entries[int(chosen[0]) if chosen else 0]) if entries else ""


def _equation(element: _Element) -> str:
    """On one line, as it would be typed."""
    name = element.tag.rpartition("}")[2]
    if name == "t":
        return element.text or ""
    parts = [_equation(child) for child in element if child.tag not in _UNSEEN and not child.tag.endswith("Pr")]
    signs: dict[str, str] = {
        each.tag.rpartition("}")[2]: each.get(qn("m:val"), "") for each in element.iterfind(f"{{*}}{name}Pr/*")
    }
    if name in ("sup", "deg", "sub"):
        return placed("".join(parts), "subscript" if name == "sub" else "superscript")
    if name in _OPERATORS and len(parts) == 2:
        text = _OPERATORS[name].format(*(part if part.isalnum() or not part else f"({part})" for part in parts))
        before = element.getprevious()
        return f"({text})" if before is not None and before.findtext(qn("m:t"), "")[-1:].isdigit() else text
    if name == "d":
        return f"{signs.get('begChr', '(')}{signs.get('sepChr', '|').join(parts)}{signs.get('endChr', ')')}"
    if name == "nary":
        return signs.get("chr", "∫") + "".join(parts)
    if name in ("acc", "bar"):
        return "".join(parts) + signs.get("chr", "\u0302" if name == "acc" else "\u0305")
    return (" " if name in ("m", "mr", "eqArr") else "").join(parts)
