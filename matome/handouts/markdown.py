"""An outline as Markdown that also reads well as the plain text of a mail."""

import re
from collections.abc import Iterable, Iterator, Sequence

from matome.handouts.outline import Block, Facts, Outline, Paragraph, Subheading, Table, printable, spelled

_BARS = "▁▂▃▄▅▆▇█"
# Only what could take effect is escaped. With no definition anywhere, a bracket is a link only before a parenthesis.
_MARKUP = re.compile(r"[\\`*<|~$#]|(?<![^\W_])_|_(?![^\W_])|&(?=[#\w])|(?<=\])\(|^[-+=>\[]")
_LIST_NUMBER = re.compile(r"^\d{1,9}(?=[.)](?: |$))")


def markdown(outline: Outline) -> str:
    parts = [f"# {_text(outline.title)}", *_blocks(outline.opening, "##")]
    for section in outline.sections:
        parts += [f"## {_text(section.title)}", *_blocks(section.blocks, "###")]
    return "\n\n".join(parts) + "\n"


def _blocks(blocks: Iterable[Block], hashes: str) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph():
                yield _text(block.text)
            case Subheading():
                yield f"{hashes} {_text(block.text)}"
            case Facts():
                indent = "  " if block.heading else ""
                lines = [f"{indent}- {_text(f'{name}: {value}')}" for name, value in block.pairs]
                yield "\n".join([f"- **{_text(block.heading)}**", *lines] if block.heading else lines)
            case Table():
                if block.chart and block.chart.kind == "trend":
                    yield "\n".join(_trend(block, at) for at in block.chart.columns)
                yield "\n".join(_table(block))


def _table(table: Table) -> Iterator[str]:
    yield _row(_text(column.name) for column in table.columns)
    yield _row("--:" if column.is_number else "---" for column in table.columns)
    yield from (_row(_text(spelled(cell)) for cell in row) for row in table.rows)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _trend(table: Table, at: int) -> str:
    counts = [cell for row in table.rows if isinstance(cell := row[at], int)]
    return f"- {_sparkline(counts)} {_text(table.columns[at].name)}"


def _sparkline(counts: Sequence[int]) -> str:
    """Only a count of none gets the lowest bar."""
    return "".join(_BARS[-(-count * (len(_BARS) - 1) // (max(counts) or 1))] for count in counts)


def _text(text: str) -> str:
    one_line = printable(" ".join(text.split())).strip()
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", one_line))
