"""The zip archives that Office files are."""

import zipfile
from pathlib import Path

from indexer.files.limits import MAX_UNPACKED_BYTES, MEGABYTE
from summarizer.errors import LimitError


def check_unpacked_size(path: Path, max_xml_bytes: int = MAX_UNPACKED_BYTES) -> None:
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
    for what, suffix, limit in (("it", "", MAX_UNPACKED_BYTES), ("its text", ".xml", max_xml_bytes)):
        size = sum(part.file_size for part in parts if part.filename.endswith(suffix))
        if size > limit:
            raise LimitError(
                f"{what} unpacks to {size // MEGABYTE:,} MB; the limit is {limit // MEGABYTE:,} MB. Split it up."
            )
