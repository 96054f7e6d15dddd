"""The zip archives that Office files are."""

import io
import re
import zipfile
from pathlib import Path
from typing import IO

from indexer.files.limits import MAX_UNPACKED_BYTES, MEGABYTE
from summarizer.errors import LimitError

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def is_archive(path: Path) -> bool:
    """By its start: an old Office file may hold an archive, such as its theme, near its end."""
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def open_archive(path: Path, max_xml_bytes: int = MAX_UNPACKED_BYTES) -> IO[bytes]:
    """A file saved as "Strict Open XML" comes back under the usual names, the only ones that the libraries know."""
    with zipfile.ZipFile(path) as archive:
        _check_size(archive.infolist(), max_xml_bytes)
        if not _STRICT.search(archive.read("_rels/.rels")):
            return path.open("rb")
        with zipfile.ZipFile(usual := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name)))
    return usual


def _check_size(parts: list[zipfile.ZipInfo], max_xml_bytes: int) -> None:
    for what, suffix, limit in (("it", "", MAX_UNPACKED_BYTES), ("its text", ".xml", max_xml_bytes)):
        size = sum(part.file_size for part in parts if part.filename.endswith(suffix))
        if size > limit:
            raise LimitError(
                f"{what} unpacks to {size // MEGABYTE:,} MB; the limit is {limit // MEGABYTE:,} MB. Split it up."
            )
