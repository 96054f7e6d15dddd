"""A PDF file's text, with the lines that the page's width broke joined again."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium
from pypdfium2 import raw

from indexer.files.pdf.glyphs import LINE_END_HYPHEN, UNKNOWN, glyphs_of, text_of
from indexer.files.pdf.rows import Row, rows_of
from indexer.files.prose import Prose
from indexer.files.rows import Skip, check_length
from summarizer.errors import InputError
from summarizer.text.lines import LIST_MARKER, logical_lines

_PAGE_NUMBER = re.compile(
    r"[-‐–—－( ]*(?:[pP]\.|[pP]age)? ?\d{1,4}(?: ?(?:/|／|of) ?\d{1,4})? ?(?:ページ|頁)?[-‐–—－) ]*"
)
_EDGE = 0.1  # of the page's height: where running heads and page numbers stand
_MIN_WRAPPED_EMS = 12
_SYLLABLE_BREAK = re.compile(f"(?<=[a-z]){LINE_END_HYPHEN}\\s*(?=[a-z])")
_HYPHEN = re.compile(f"{LINE_END_HYPHEN}\\s*")
_UNBREAKABLE = re.compile(r"[「（(]?(?:[!-~]+|.)[、。」）ーっゃゅょッャュョ]*")


@dataclass(frozen=True, slots=True)
class _Line:
    """`em` is the size of its letters. A vertical one is measured as if the page lay on its side."""

    text: str
    left: float
    right: float
    bottom: float
    em: float
    at_edge: bool
    page: int
    page_width: float
    vertical: bool


def read_pdf(path: Path) -> Prose:
    try:
        document = pdfium.PdfDocument(path.open("rb"), autoclose=True)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError("it is protected by a password. Save a copy without one.") from None
        raise InputError("it is damaged, or not a PDF. Save it again.") from None
    pages: list[list[_Line]] = []
    size = 0
    with document:
        if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            document.init_forms()
        for number, page in enumerate(document, 1):
            text = text_of(page)
            size += text.count_chars()
            check_length(size)
            width, height = page.get_size()
            pages.append([_line(row, number, width, height) for row in rows_of(glyphs_of(page, text), height)])
            page.close()
    furniture = _furniture([line for lines in pages for line in lines])
    pages = [[line for line in lines if line not in furniture] for lines in pages]
    if not any(pages):
        raise InputError("it has no text layer, so it is probably a scan. Run OCR on it first.")
    blank = ", ".join(str(number) for number, lines in enumerate(pages, 1) if not lines)
    missed = [Skip("no text layer: a scan, a picture or a blank", f"page {blank}")] if blank else []
    body = _HYPHEN.sub("-", _SYLLABLE_BREAK.sub("", _joined(pages)))
    if 4 * body.count(UNKNOWN) > len(body):
        raise InputError("its fonts do not say which letters they show. Run OCR on it first.")
    if UNKNOWN in body:
        missed.append(
            Skip(f"a font does not say which letters it shows, and they are stored as {UNKNOWN}", certain=True)
        )
    return Prose(body, missed=tuple(missed))


def _line(row: Row, page: int, width: float, height: float) -> _Line:
    glyphs = row.glyphs
    em, bottom = median(glyph.size for glyph in glyphs), median(glyph.baseline for glyph in glyphs)
    at_edge = not row.vertical and not _EDGE * height < glyphs[0].y < (1 - _EDGE) * height
    length = height if row.vertical else width
    return _Line(row.text, glyphs[0].left, glyphs[-1].right, bottom, em, at_edge, page, length, row.vertical)


def _furniture(lines: list[_Line]) -> set[_Line]:
    """Page numbers, and running heads after their first page: they would land in the middle of a sentence."""
    found, seen = set(), set()
    for line in lines:
        if line.at_edge and "。" not in line.text:
            if _PAGE_NUMBER.fullmatch(line.text) or (line.text, round(line.bottom)) in seen:
                found.add(line)
            seen.add((line.text, round(line.bottom)))
    return found


def _joined(pages: list[list[_Line]]) -> str:
    """A line goes on in the next if it fills its column, or if its wording says so, as in a table's narrow cell."""
    lines = [line for page in pages for line in page]
    filling = {line for page in pages for line in _filling(page)}
    breaks = [_break(*pair) for pair in pairwise(lines)]
    pieces = [line.text + end for line, end in zip(lines, [*breaks, ""], strict=True)]
    starts = {line.start for line in logical_lines("".join(pieces))}
    for at, start in enumerate(accumulate(map(len, pieces[:-1]))):
        line, following = lines[at : at + 2]
        if start not in starts or (breaks[at] == "\n" and line in filling and _could_go_on(line, following)):
            pieces[at] = line.text + _glue(line.text, following.text)
    return "".join(pieces)


def _break(line: _Line, following: _Line) -> str:
    is_far = line.page == following.page and line.bottom - following.bottom > 3 * line.em
    differs = abs(line.em - following.em) > 0.25 * line.em or line.vertical != following.vertical
    return "\n\n" if is_far or differs else "\n"


def _could_go_on(line: _Line, following: _Line) -> bool:
    """An indent opens a paragraph, unless it hangs from a list's marker, as it commonly does in vertical text."""
    is_next = line.page == following.page and line.bottom > following.bottom
    indent = (following.left - line.left) / line.em if is_next and not LIST_MARKER.match(line.text) else 0
    in_number = line.text[-2:-1].isdigit() and line.text[-1] == "．" and following.text[0].isdigit()
    is_closed = (line.text[-1] in "。．！？" and not in_number) or LIST_MARKER.match(following.text)
    return indent < (3 if line.vertical else 0.5) and not is_closed


def _filling(page: list[_Line]) -> Iterator[_Line]:
    """The lines that end at the right edge of their column."""
    column_of = {line: (line.vertical, round(3 * line.left / (line.page_width or 1) - 0.4)) for line in page}
    edges: dict[tuple[bool, int], float] = {}
    for line, column in column_of.items():
        edges[column] = max(edges.get(column, 0), line.right)
    # A word or a number moves to the next line whole, and leaves a gap of its own width.
    carried = {
        line: _width(found[0]) for line, following in pairwise(page) if (found := _UNBREAKABLE.match(following.text))
    }
    reaching = [
        line
        for line, column in column_of.items()
        if line.right >= edges[column] - line.em * (min(carried.get(line, 1), 6) + 0.7)
        and line.right - line.left >= _MIN_WRAPPED_EMS * line.em
    ]
    # A page of short lines has a longest one too. An edge is one that several reach, or that mirrors the left margin.
    counts = Counter(column_of[line] for line in reaching)
    for line in reaching:
        mirrors = edges[column_of[line]] >= line.page_width - line.left - 3 * line.em
        if mirrors or (counts[column_of[line]] > 2 and re.search("[ぁ-ん]", line.text) and "：" not in line.text[:12]):
            yield line


def _width(text: str) -> float:
    return sum(0.6 if char.isascii() else 1 for char in text)


def _glue(line: str, following: str) -> str:
    return " " if (line[-1] + following[0]).isascii() and " " in line else ""
