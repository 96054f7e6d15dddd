"""What PDFium finds on a page: its letters, less those struck out, and what was entered into its fields."""

import ctypes
import math
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from indexer.files.typography import TICKED, UNTICKED, with_symbols

GUESSED_SPACE = "\x00"
LINE_END_HYPHEN = "\x02"
UNKNOWN = "〓"

# Many PDF writers map a kanji to the radical that shares its glyph, and a bracket to its form for vertical text.
_PLAIN_FORMS = {
    code: unicodedata.normalize("NFKC", chr(code)).translate(str.maketrans("(),", "（），"))
    for code in (*range(0x2F00, 0x2FD6), *range(0xFE10, 0xFE19), *range(0xFE35, 0xFE45), *range(0xFB00, 0xFB05))
} | str.maketrans("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲\ufffe", "母民虎西長青食骨鬼麦黄斉歯竜亀" + LINE_END_HYPHEN)
_MIDDLE = 0.36  # of a letter, in ems above its baseline
_INK, _OUTLINE = 0.01, 3  # in points; outlines overlap where a letter is printed twice to look bold
_SYMBOL_FONTS = {"wingdings2": "Wingdings 2", "wingdings3": "Wingdings 3", "wingdings": "Wingdings", "symbol": "Symbol"}


@dataclass(frozen=True, slots=True)
class Glyph:
    """Its place is on the page as shown, from the lower left corner. `size` is that of its font."""

    char: str
    space_before: str
    left: float
    bottom: float
    right: float
    top: float
    size: float
    baseline: float

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.bottom + self.top) / 2


def is_below(one: Glyph, other: Glyph) -> bool:
    size = max(one.size, other.size)
    return abs(one.x - other.x) < 0.6 * size and 0.3 * size < one.y - other.y < 1.4 * size


def is_vertical(glyphs: list[Glyph]) -> bool:
    """Whether a good part of the Japanese runs down the page."""
    steps_down = sum(one.char > "\u3000" and is_below(one, other) for one, other in pairwise(glyphs))
    return steps_down > 4 and 3 * steps_down > sum(glyph.char > "\u3000" for glyph in glyphs)


def text_of(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """PDFium passes over text that has no ink, as a lone letter has none where neither file nor machine has its font.

    An outline gives it some.
    """
    for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        left, _, right, _ = each.get_bounds()
        if right - left < _INK and not raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(each)):
            raw.FPDFTextObj_SetTextRenderMode(each, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_SetStrokeWidth(each, _OUTLINE)
            each.transform(pdfium.PdfMatrix())  # which measures it again
    return page.get_textpage()


def glyphs_of(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> list[Glyph]:
    shown = partial(_as_shown, quarters=page.get_rotation() // 90, size=page.get_size())
    glyphs = _unstruck(list(map(shown, _letters(text))), list(map(shown, _strokes(page))))
    for field in _fields(page):
        _insert(shown(field), glyphs)
    return glyphs


def _as_shown(glyph: Glyph, quarters: int, size: tuple[float, float]) -> Glyph:
    """Turned clockwise with its page, whose `size` is that as shown."""
    for quarter in range(quarters, 0, -1):
        bottom, top = size[quarter % 2] - glyph.right, size[quarter % 2] - glyph.left
        baseline = (bottom + top) / 2 - _MIDDLE * glyph.size
        glyph = replace(glyph, left=glyph.bottom, bottom=bottom, right=glyph.top, top=top, baseline=baseline)
    return glyph


def _letters(text: pdfium.PdfTextPage) -> Iterator[Glyph]:
    space, matrix, x, y = "", raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for at in range(text.count_chars()):
        char = chr(min(raw.FPDFText_GetUnicode(text, at), 0x10FFFF))
        if char > "~" and raw.FPDFText_HasUnicodeMapError(text, at) == 1:
            char = UNKNOWN
        elif "\uf020" <= char <= "\uf0ff":
            char = with_symbols(char, _symbol_font(text, at))
        elif char < " " and not char.isspace() and not raw.FPDFText_IsHyphen(text, at):
            char = UNKNOWN
        if char.isspace():
            space += GUESSED_SPACE if char == " " and raw.FPDFText_IsGenerated(text, at) else char
            continue
        left, bottom, right, top = text.get_charbox(at, loose=True)
        raw.FPDFText_GetMatrix(text, at, matrix)
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        size = abs(raw.FPDFText_GetFontSize(text, at)) * math.hypot(matrix.c, matrix.d)
        baseline = y.value if matrix.a > abs(matrix.b) else (bottom + top) / 2 - _MIDDLE * size  # if on its side
        # A font that is drawn, not embedded, may count in any unit.
        size = size if (top - bottom) / 3 < size < 20 * (top - bottom) else max(top - bottom, 1)
        yield Glyph(char.translate(_PLAIN_FORMS), space, left, bottom, right, top, size, baseline)
        space = ""


def _symbol_font(text: pdfium.PdfTextPage, at: int) -> str:
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(text, at, name, len(name), None)
    squeezed = "".join(filter(str.isalnum, name.value.decode("latin-1").lower()))
    return next((font for part, font in _SYMBOL_FONTS.items() if part in squeezed), "")


def _strokes(page: pdfium.PdfPage) -> Iterator[Glyph]:
    """Thin lines, and the marks that say to strike text out, as glyphs with no text."""
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, bottom, right, top = path.get_bounds()
        if min(top - bottom, right - left) < 3 < max(top - bottom, right - left):
            yield Glyph("", "", left, bottom, right, top, 0, 0)
    for note in _annotations(page, raw.FPDF_ANNOT_STRIKEOUT):
        for at in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
            raw.FPDFAnnot_GetAttachmentPoints(note, at, quad := raw.FS_QUADPOINTSF())
            y = (quad.y1 + quad.y3) / 2
            yield Glyph("", "", min(quad.x1, quad.x2), y, max(quad.x1, quad.x2), y, 0, 0)


def _crossed(letters: list[tuple[float, float, float, float]], lines: list[tuple[float, float, float]]) -> list[int]:
    """Each is its middle and, along the line, its start and end; a letter has its size too.

    A stroke that strikes out begins and ends with the text, unlike a table's rule that text has run into.
    """
    order = sorted(range(len(letters)), key=letters.__getitem__) if lines else []
    crossed = []
    for middle, start, end in lines:
        low, high = (bisect_left(order, middle + step, key=lambda at: letters[at][0]) for step in (-8, 8))
        near = {at: letters[at] for at in order[low:high] if abs(letters[at][0] - middle) < 0.22 * letters[at][3]}
        hit = {at: each for at, each in near.items() if start < (each[1] + each[2]) / 2 < end}
        if hit:
            _, starts, ends, sizes = zip(*hit.values(), strict=True)
            crossed += list(hit) if max(min(starts) - start, end - max(ends)) < 0.6 * max(sizes) else []
    return crossed


def _unstruck(glyphs: list[Glyph], strokes: list[Glyph]) -> list[Glyph]:
    if not strokes:
        return glyphs
    if is_vertical(glyphs):
        letters = [(glyph.x, glyph.bottom, glyph.top, glyph.size) for glyph in glyphs]
        lines = [(each.x, each.bottom, each.top) for each in strokes if each.right - each.left < 3]
    else:
        letters = [(glyph.baseline + _MIDDLE * glyph.size, glyph.left, glyph.right, glyph.size) for glyph in glyphs]
        lines = [(each.y, each.left, each.right) for each in strokes if each.top - each.bottom < 3]
    struck = {at for at, count in Counter(_crossed(letters, lines)).items() if count <= 2}  # more would be hatching
    kept, space = [], ""
    for is_struck, same in groupby(enumerate(glyphs), key=lambda each: each[0] in struck):
        first, *rest = (glyph for _, glyph in same)
        if is_struck:
            space = "".join(glyph.space_before for glyph in (first, *rest) if "\n" in glyph.space_before)
        else:
            kept += [replace(first, space_before=space + first.space_before), *rest]
    return kept


def _annotations(page: pdfium.PdfPage, *kinds: int) -> Iterator[object]:
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, at)
        if raw.FPDFAnnot_GetSubtype(note) in kinds and not raw.FPDFAnnot_GetFlags(note) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            yield note
        raw.FPDFPage_CloseAnnot(note)


def _fields(page: pdfium.PdfPage) -> Iterator[Glyph]:
    """Each filled field, and each text that was typed onto the page, as if it were one glyph."""
    form = page.formenv
    for note in _annotations(page, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
        kind = raw.FPDFAnnot_GetFormFieldType(form, note) if form else -1
        if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
            value = TICKED if raw.FPDFAnnot_IsChecked(form, note) else UNTICKED
        elif kind < 0:
            key = b"V" if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_WIDGET else b"Contents"
            value = _string(raw.FPDFAnnot_GetStringValue, note, key)
        elif raw.FPDFAnnot_GetFormFieldFlags(form, note) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
            continue
        else:
            value = _string(raw.FPDFAnnot_GetFormFieldValue, form, note)
        raw.FPDFAnnot_GetRect(note, box := raw.FS_RECTF())
        if value := "\n".join(line.strip() for line in value.splitlines() if line.strip()):
            bottom, top = sorted((box.bottom, box.top))
            yield Glyph(value, "", box.left, bottom, box.right, top, 10, bottom)


def _string(function: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(function(*arguments, None, 0))
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\x00")


def _insert(field: Glyph, glyphs: list[Glyph]) -> None:
    """After its label: the text to its left, or else that above it. A tick box that opens a line goes before it."""
    beside = [at for at, glyph in enumerate(glyphs) if field.bottom < glyph.y < field.top]
    before = [at for at in beside if glyphs[at].x < field.left]
    is_tick = field.char in (TICKED, UNTICKED)
    if before:
        at = max(before, key=lambda at: glyphs[at].right)
        label, after = glyphs[at], [each for each in glyphs[at + 1 : at + 3] if each.left > field.left]
        colon = "：" if label.char[-1].isalpha() and not is_tick else ""
        glyphs.insert(at + 1, replace(label, char=colon + field.char, space_before=" " * is_tick, left=label.right))
        if not is_tick and len(after) == 2 and all(each.char.isalpha() and each.char > "ん" for each in after):
            glyphs[at + 1] = replace(glyphs[at + 1], char=colon + field.char + "\n")  # the next label, and no unit
    elif beside:
        at = min(beside, key=lambda at: glyphs[at].left)
        first = glyphs[at]
        glyphs[at : at + 1] = replace(first, char=field.char, left=field.left), replace(first, space_before="")
    else:
        above = [at for at, glyph in enumerate(glyphs) if glyph.y > field.top]
        at = min(above, key=lambda at: (round(glyphs[at].baseline), -at), default=-1)
        size = glyphs[at].size if above else field.size
        bottom = field.top - size
        glyphs.insert(at + 1, Glyph(field.char, "\n", field.left, bottom, field.left + size, field.top, size, bottom))
