"""A page's glyphs as rows in reading order. Vertical text is turned on its side, so that its columns are rows too."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from indexer.files.pdf.glyphs import GUESSED_SPACE, Glyph, is_below, is_vertical
from indexer.files.typography import placed

_KANA = re.compile("[ぁ-ヿ]+")
_MAX_RUBY_SIZE = 0.66  # of its word's
_MAX_EXPONENT_SIZE = 0.87
_MIN_TIER_EMS = 4
_GRID = 24  # points


@dataclass(frozen=True, slots=True)
class Row:
    glyphs: list[Glyph]
    vertical: bool = False

    @property
    def text(self) -> str:
        em = max(glyph.size for glyph in self.glyphs)
        spaces = ["", *(_space(one, other, em) for one, other in pairwise(self.glyphs))]
        positions = _positions(self.glyphs)
        runs = groupby(zip(spaces, self.glyphs, positions, strict=True), key=lambda each: each[2])
        text = "".join(placed("".join(space + glyph.char for space, glyph, _ in run), at) for at, run in runs)
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def rows_of(glyphs: list[Glyph], height: float) -> list[Row]:
    vertical = is_vertical(glyphs)
    rows = list(_level_rows(_without_ruby(glyphs, vertical)))
    if not vertical:
        return list(map(Row, _with_upright_labels(rows)))
    # A vertical page has level text too: its running head, its number, and captions.
    pieces = list(_columns([glyph for row in rows if not _is_line(row) for glyph in row]))
    runs = [piece for piece in pieces if piece[0].y - piece[-1].y > piece[0].size / 2]
    top, bottom = max((run[0].top for run in runs), default=0), min((run[-1].bottom for run in runs), default=0)
    level = [*filter(_is_line, rows), *(piece for piece in pieces if not bottom < piece[0].y < top)]
    columns = _in_order([piece for piece in pieces if bottom < piece[0].y < top])
    return [
        *(Row(row) for row in level if row[0].y >= top),
        *(Row(_turned(column, height), vertical=True) for column in columns),
        *(Row(row) for row in level if row[0].y < top),
    ]


def _is_line(row: list[Glyph]) -> bool:
    return len(row) > 3 and row[-1].right - row[0].left > 2.5 * row[0].size


def _without_ruby(glyphs: list[Glyph], vertical: bool) -> list[Glyph]:
    """Small kana right above a kanji, or to its right in vertical text, only say how it is read."""
    runs = [list(run) for _, run in groupby(glyphs, key=lambda glyph: round(glyph.size, 1))]
    kanji = defaultdict(list)
    for glyph in glyphs:
        if glyph.char >= "㐀":
            kanji[glyph.x // _GRID, glyph.y // _GRID].append(glyph)

    def has_word(small: Glyph) -> bool:
        near = ((small.x // _GRID + dx, small.y // _GRID + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        for word in (word for cell in near for word in kanji.get(cell, ())):
            along, off = (small.y - word.y, small.x - word.x) if vertical else (small.x - word.x, small.y - word.y)
            if small.size < _MAX_RUBY_SIZE * word.size and abs(along) < word.size and 0.5 < off / word.size < 1.15:
                return True
        return False

    return [
        glyph
        for run in runs
        if not (_KANA.fullmatch("".join(glyph.char for glyph in run)) and 2 * sum(map(has_word, run)) > len(run))
        for glyph in run
    ]


def _level_rows(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """PDFium marks most line ends, but not all; and it marks one wherever the baseline shifts."""
    row: list[Glyph] = []
    for glyph in glyphs:
        if row:
            last, size = row[-1], max(row[-1].size, glyph.size)
            drop, gap = last.y - glyph.y, glyph.left - last.right
            if "\n" in glyph.space_before and abs(drop) < 0.6 * size and -0.4 * size < gap < size:
                glyph = replace(glyph, space_before=re.sub("[\r\n]", "", glyph.space_before))
            elif "\n" in glyph.space_before or (gap < -0.6 * size and abs(drop) > 0.6 * size):
                yield row
                row = []
        row.append(glyph)
    if row:
        yield row


def _with_upright_labels(rows: list[list[Glyph]]) -> list[list[Glyph]]:
    """A narrow cell of a form has its label written downwards."""
    joined: list[list[Glyph]] = []
    for above, row in pairwise([[], *rows]):
        pair = [*above, row[0]]
        is_alone = len(row) == 1 or abs(row[0].baseline - row[1].baseline) > 0.1 * row[0].size
        if (
            len(above) == 1
            and is_alone
            and all(each.char.isalpha() and each.char > "~" for each in pair)
            and is_below(*pair)
        ):
            joined[-1] = [*joined[-1], replace(row[0], space_before="")]
            joined += [row[1:]] if row[1:] else []
        else:
            joined.append(row)
    return joined


def _columns(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Runs that go down the page. The digits of a number may stand side by side in one."""
    column: list[Glyph] = []
    for glyph in glyphs:
        if column and not (
            abs(glyph.x - column[0].x) < 0.8 * glyph.size and -0.3 < (column[-1].y - glyph.y) / glyph.size < 3.3
        ):
            yield column
            column = []
        column.append(glyph)
    if column:
        yield column


def _in_order(columns: list[list[Glyph]]) -> list[list[Glyph]]:
    """Tiers from the top, and each from right to left. A headline that spans tiers parts what is on its two sides."""
    if len(columns) < 2:
        return columns
    em = median(glyph.size for column in columns for glyph in column)
    tiers: list[list[list[Glyph]]] = []
    top = bottom = float("inf")
    for column in sorted(columns, key=lambda column: -column[0].top):
        if not tiers or (bottom - column[0].y > em and (top - bottom > _MIN_TIER_EMS * em or len(tiers) == 1)):
            tiers.append([])
            top = column[0].top
        tiers[-1].append(column)
        bottom = min(bottom, column[-1].y - em / 2)
    if len(tiers) > 1:
        return [column for tier in tiers for column in _in_order(tier)]
    columns = sorted(columns, key=lambda column: -column[0].x)
    sides = [
        list(same) for _, same in groupby(columns, key=lambda column: len(column) > 1 and column[0].size > 1.4 * em)
    ]
    if len(sides) > 1:
        return [column for side in sides for column in _in_order(side)]
    lanes: list[list[list[Glyph]]] = []
    for column in columns:
        if not lanes or lanes[-1][0][0].x - column[0].x > 0.6 * em:
            lanes.append([])
        lanes[-1].append(column)
    return [column for lane in lanes for column in _rejoined(sorted(lane, key=lambda column: -column[0].y))]


def _rejoined(pieces: list[list[Glyph]]) -> list[list[Glyph]]:
    columns = pieces[:1]
    for piece in pieces[1:]:
        if is_below(columns[-1][-1], piece[0]):
            columns[-1] += piece
        else:
            columns.append(piece)
    return columns


def _turned(column: list[Glyph], height: float) -> list[Glyph]:
    """A space is whatever gap shows, since PDFium's guesses are for level text."""
    turned = []
    for before, glyph in pairwise([column[0], *column]):
        has_gap = glyph.space_before and before.bottom - glyph.top > 0.15 * glyph.size
        space = re.sub(f"[\r\n{GUESSED_SPACE}]", "", glyph.space_before) or (GUESSED_SPACE if has_gap else "")
        left, right = height - glyph.top, height - glyph.bottom
        turned.append(Glyph(glyph.char, space, left, glyph.left, right, glyph.right, glyph.size, glyph.x))
    return turned


def _positions(glyphs: list[Glyph]) -> Iterator[str]:
    on_the_line = glyphs[0]
    for before, glyph in pairwise([glyphs[0], *glyphs]):
        rise = (glyph.baseline - on_the_line.baseline) / on_the_line.size
        is_small = glyph.size < _MAX_EXPONENT_SIZE * on_the_line.size and glyph.left - before.right < glyph.size / 2
        if is_small and (rise > 0.2 or rise < -0.07):
            yield "superscript" if rise > 0 else "subscript"
        else:
            on_the_line = glyph
            yield ""


def _space(one: Glyph, other: Glyph, em: float) -> str:
    """PDFium takes any gap for a space. In Japanese a narrow one is only justification, and would split a word."""
    gap = other.left - one.right
    is_meant = gap > 0.8 * em or ((one.char + other.char).isascii() and (one.size == other.size or gap > 0.15 * em))
    return other.space_before.replace(GUESSED_SPACE, " " if is_meant else "")
