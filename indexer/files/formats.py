"""Which reader a file gets."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from indexer.files.confinement import Confinement
from indexer.files.delimited import is_table, read_delimited
from indexer.files.encoding import open_text
from indexer.files.inputs import SUFFIXES, Input
from indexer.files.json_rows import read_json, read_json_lines
from indexer.files.prose import prose_items, read_plain
from indexer.files.rows import Fault, Item, ReadOptions, Skip
from summarizer.errors import InputError

_STREAMED = {"jsonl": read_json_lines, "json": read_json, "csv": read_delimited}
_ZIP, _OLD_OFFICE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_HTML_START = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)


class Reader:
    """Reads any number of files. Close it when done."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._confinement = Confinement()

    def read(self, file: Input) -> Iterator[Item]:
        """At least one item. Whatever stops the reading becomes a last `Fault`."""
        try:
            empty = True
            for item in self._items(file) if file.path.stat().st_size else ():
                empty = False
                yield item
            if empty:
                yield Skip("it is empty")
        except OSError as error:
            yield Fault(f"{error.strerror}.")
        except InputError as error:
            yield Fault(str(error))

    def close(self) -> None:
        self._confinement.close()

    def _items(self, file: Input) -> Iterable[Item]:
        options = self._options
        format_ = options.format or _format_of(file, options)
        if format_ in _STREAMED:
            return _STREAMED[format_](file.path, options)
        if format_ == "text":
            return prose_items(read_plain(file.path, options.encoding), file.title, options)
        return self._confinement.call(_read_whole, format_, file.path, file.title, options)


def _format_of(file: Input, options: ReadOptions) -> str:
    named = SUFFIXES.get(file.suffix)
    with file.path.open("rb") as stream:
        start = stream.read(8)
    if start.startswith(_PDF):
        return "pdf"
    if start.startswith((_ZIP, _OLD_OFFICE)):
        is_word = named == "docx" or file.suffix == ".doc" or (named is None and _holds_word(file.path))
        return "docx" if is_word else "excel"
    if named not in (None, "text") and file.suffix != ".xls":
        return str(named)
    with open_text(file.path, options.encoding) as text:
        opening = text.buffer.read(2000).decode(text.encoding, "ignore")
    if _JSON_START.match(opening):
        return "jsonl"
    if file.suffix == ".xls":  # many systems give this name to a text table, since Excel opens it all the same
        if opening.lstrip().startswith("<"):
            raise InputError("it is HTML or XML under a workbook's name. Open it in Excel and save it as .xlsx.")
        return "csv"
    if _HTML_START.match(opening):
        return "html"
    return "csv" if is_table(file.path, options) else "text"


def _holds_word(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.startswith("word/") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False


def _read_whole(format_: str, path: Path, title: str, options: ReadOptions) -> list[Item]:
    """Runs in confinement, and loads only the library that it needs."""
    if format_ == "excel":
        from indexer.files.workbooks import read_workbook

        return read_workbook(path, options)
    if format_ == "docx":
        from indexer.files.word import read_word

        return prose_items(read_word(path), title, options)
    if format_ == "pdf":
        from indexer.files.pdf.text import read_pdf

        return prose_items(read_pdf(path), title, options)
    from indexer.files.markup import read_html, read_markdown

    read = read_html if format_ == "html" else read_markdown
    return prose_items(read(path, options.encoding), title, options)
