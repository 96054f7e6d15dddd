"""PDF files with a text layer, with the lines that the page's width broke joined again."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from indexer.files.prose import Prose
from indexer.files.rows import Skip, check_length
from summarizer.errors import InputError
from summarizer.text.lines import LIST_MARKER, logical_lines

_PAGE_NUMBER = re.compile(
    r"[-‐–—－( ]*(?:[pP]\.|[pP]age)? ?\d{1,4}(?: ?(?:/|／|of) ?\d{1,4})? ?(?:ページ|頁)?[-‐–—－) ]*"
)
_EDGE = 0.1  # of the page's height: where running heads and page numbers stand
_MIN_WRAPPED_EMS = 12
_GUESSED_SPACE = "\x00"
_UNBREAKABLE = re.compile(r"[「（(]?(?:[!-~]+|.)[、。」）ーっゃゅょッャュョ]*")

# Many PDF writers map a kanji to the radical that shares its glyph, which no search would find.
_RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)} | str.maketrans(
    "⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀"
)


@dataclass(frozen=True, slots=True)
class _Glyph:
    char: str
    space_before: str
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class _Line:
    """`em` is the height of its letters."""

    text: str
    left: float
    right: float
    bottom: float
    em: float
    at_edge: bool
    page: int
    page_width: float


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
        for number, page in enumerate(document, 1):
            text = page.get_textpage()
            size += text.count_chars()
            check_length(size)
            pages.append(list(_lines(text, number, *page.get_size())))
            page.close()
    furniture = _furniture([line for lines in pages for line in lines])
    pages = [[line for line in lines if line not in furniture] for lines in pages]
    if not any(pages):
        raise InputError("it has no text layer, so it is probably a scan. Run OCR on it first.")
    blank = ", ".join(str(number) for number, lines in enumerate(pages, 1) if not lines)
    missed = (Skip("no text layer: a scan, a picture or a blank", f"page {blank}"),) if blank else ()
    return Prose(_unwrapped(_joined(pages)), missed=missed)


def _lines(page: pdfium.PdfTextPage, number: int, width: float, height: float) -> Iterator[_Line]:
    for glyphs in _glyph_rows(page):
        # Some fonts give only the box of the ink, so the tallest glyph stands for the size.
        em = max(glyph.top - glyph.bottom for glyph in glyphs)
        spelled = glyphs[0].char + "".join(_space(one, other, em) + other.char for one, other in pairwise(glyphs))
        text = spelled.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_RADICALS)
        bottom = min(glyph.bottom for glyph in glyphs)
        at_edge = not _EDGE * height < bottom + em / 2 < (1 - _EDGE) * height
        yield _Line(text, glyphs[0].left, glyphs[-1].right, bottom, em, at_edge, number, width)


def _glyph_rows(page: pdfium.PdfTextPage) -> Iterator[list[_Glyph]]:
    row: list[_Glyph] = []
    space = ""
    for at in range(page.count_chars()):
        char = chr(min(raw.FPDFText_GetUnicode(page, at), 0x10FFFF))
        if char.isspace():
            space += _GUESSED_SPACE if char == " " and raw.FPDFText_IsGenerated(page, at) else char
        elif char not in "\x00\x02\ufffe":  # PDFium's marks for a hyphen that ended a line
            glyph = _Glyph(char, space, *page.get_charbox(at, loose=True))
            # PDFium marks most line ends, but not all.
            if row and ("\n" in space or (glyph.right < row[-1].left and glyph.top < row[-1].bottom + 1)):
                yield row
                row = []
            row.append(glyph)
            space = ""
    if row:
        yield row


def _space(one: _Glyph, other: _Glyph, em: float) -> str:
    """PDFium takes any gap for a space. In Japanese a narrow one is only justification, and would split a word."""
    is_meant = (one.char + other.char).isascii() or other.left - one.right > 0.8 * em
    return other.space_before.replace(_GUESSED_SPACE, " " if is_meant else "")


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
    lines = [line for page in pages for line in page]
    filling = {line for page in pages for line in _filling(page)}
    pieces = [lines[0].text]
    for line, following in pairwise(lines):
        drop = line.bottom - following.bottom if line.page == following.page else 0
        indented = drop > 0 and following.left > line.left + line.em / 2 and not LIST_MARKER.match(line.text)
        if abs(line.em - following.em) > 0.25 * line.em or drop > 3 * line.em:
            pieces.append("\n\n")
        elif line in filling and not (indented or line.text[-1] in "。．！？" or LIST_MARKER.match(following.text)):
            pieces.append(_glue(line.text, following.text))
        else:
            pieces.append("\n")
        pieces.append(following.text)
    return "".join(pieces)


def _filling(page: list[_Line]) -> Iterator[_Line]:
    """The lines that end at the right edge of their column."""
    column_of = {line: round(3 * line.left / (line.page_width or 1) - 0.4) for line in page}
    edges: dict[int, float] = {}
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
        mirrors = line.right >= line.page_width - line.left - 3 * line.em
        if mirrors or (counts[column_of[line]] > 2 and re.search("[ぁ-ん]", line.text) and "：" not in line.text[:12]):
            yield line


def _width(text: str) -> float:
    return sum(0.6 if char.isascii() else 1 for char in text)


def _unwrapped(text: str) -> str:
    """Join the breaks that only the wording gives away, as in vertical text and in table cells."""
    pieces, end = [], 0
    for line in logical_lines(text):
        parts = text[line.start : line.end].split("\n")
        pieces += [text[end : line.start], parts[0], *(_glue(one, other) + other for one, other in pairwise(parts))]
        end = line.end
    return "".join(pieces)


def _glue(line: str, following: str) -> str:
    return " " if (line[-1] + following[0]).isascii() and " " in line else ""
