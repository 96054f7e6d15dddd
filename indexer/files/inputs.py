"""From the paths on a command line to the files that they stand for, each once."""

import fnmatch
import hashlib
import os
import stat
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from indexer.files.limits import MAX_LINE_CHARS, MAX_PIPE_BYTES, MEGABYTE
from indexer.files.sources import PIPE, file_source, pipe_source, spelled
from summarizer.errors import InputError, LimitError

_FORMATS = {
    "jsonl": ".jsonl .ndjson",
    "json": ".json",
    "csv": ".csv .tsv",
    "excel": ".xlsx .xlsm .xls",
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "docx": ".docx",
    "pdf": ".pdf",
}
SUFFIXES = {suffix: format_ for format_, suffixes in _FORMATS.items() for suffix in suffixes.split()}


@dataclass(frozen=True, slots=True)
class Input:
    """`name` is for messages. `path` is the same however the file was reached, and so is `source`.

    A pipe's `path` is a temporary copy. It is `anonymous` unless the user gave it a name.
    """

    name: str
    path: Path
    source: str
    suffix: str = ""
    stem: str = ""
    folder: str = ""
    anonymous: bool = False

    @property
    def title(self) -> str:
        """For a document that states none."""
        return "" if self.anonymous else self.stem


@dataclass(slots=True)
class Inputs:
    """`folders` are the real paths of those that were named. The last two lists have a name and a reason."""

    files: list[Input] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    failed: list[tuple[str, str]] = field(default_factory=list)


@contextmanager
def find_inputs(paths: Sequence[Path], exclude: Sequence[str] = (), pipe_name: str | None = None) -> Iterator[Inputs]:
    """`-` is standard input."""
    found = Inputs()
    with ExitStack() as copies:
        for path in dict.fromkeys(paths):
            name = "standard input" if str(path) == "-" else spelled(path)
            try:
                mode = stat.S_IFIFO if str(path) == "-" else path.stat().st_mode
                if stat.S_ISDIR(mode):
                    _walk(path, exclude, found)
                elif not stat.S_ISREG(mode):
                    if pipe_name and any(file.source.startswith(PIPE) for file in found.files):
                        raise InputError("--source names one pipe. Index this one in a run of its own.")
                    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as pipe:
                        folder = Path(copies.enter_context(tempfile.TemporaryDirectory(prefix="matome-")))
                        found.files.append(_copy_of_pipe(pipe, name, folder / "pipe", pipe_name))
                elif _is_clutter(path.name) or _is_excluded(path, exclude):
                    found.skipped.append((name, ""))
                else:
                    found.files.append(_input(path))
            except OSError as error:
                found.failed.append((name, f"{error.strerror}."))
            except InputError as error:
                found.failed.append((name, str(error)))
        distinct: dict[str, Input] = {}
        for each in found.files:
            distinct.setdefault(each.source, each)
        found.files = list(distinct.values())
        yield found


def _input(path: Path) -> Input:
    real = path.resolve()
    suffix = real.suffix if real.suffix.lower() in SUFFIXES else path.suffix
    return Input(spelled(path), real, file_source(real), suffix.lower(), spelled(real.stem), spelled(real.parent.name))


def _is_clutter(name: str) -> bool:
    """Hidden files, Office's lock files, and what Windows and macOS leave on a drive."""
    return name.startswith((".", "~$")) or name in ("$RECYCLE.BIN", "System Volume Information", "__MACOSX")


def _is_excluded(path: Path, patterns: Sequence[str]) -> bool:
    return any(fnmatch.fnmatch(path.name, pattern) or path.match(pattern) for pattern in patterns if pattern.strip("."))


def _walk(top: Path, exclude: Sequence[str], found: Inputs) -> None:
    root = top.resolve()
    found.folders.append(root)
    waiting = [top]
    while waiting:
        path = waiting.pop()
        try:
            if path != top and (_is_clutter(path.name) or _is_excluded(path, exclude)):
                found.skipped.append((spelled(path), ""))
            elif path != top and path.is_symlink():
                # What a link inside the folder points to is read anyway. One that leads out could publish any file.
                if not Path(os.path.realpath(path)).is_relative_to(root):
                    found.skipped.append((spelled(path), "a link out of the folder; name it to have it read"))
            elif path.is_dir():
                waiting += sorted(path.iterdir(), reverse=True)
            elif path.is_file() and path.suffix.lower() in SUFFIXES:
                found.files.append(_input(path))
            else:
                found.skipped.append((spelled(path), "not a format that matome reads"))
        except OSError as error:
            found.failed.append((spelled(path), f"{error.strerror}."))


def _copy_of_pipe(pipe: BinaryIO, name: str, copy: Path, pipe_name: str | None) -> Input:
    """A pipe with no name is known by its bytes, so that no other pipe can overwrite or prune its documents."""
    digest, size, line = hashlib.sha256(), 0, 0
    with copy.open("wb") as file:
        while block := pipe.read(MEGABYTE):
            size += len(block)
            line = 0 if b"\n" in block or b"\r" in block else line + len(block)
            if line > 4 * MAX_LINE_CHARS:
                raise LimitError(f"a line is longer than the limit of {MAX_LINE_CHARS:,} characters.")
            if size > MAX_PIPE_BYTES:
                raise LimitError(f"a pipe may carry {MAX_PIPE_BYTES // MEGABYTE:,} MB at most. Save it as a file.")
            digest.update(block)
            file.write(block)
    if pipe_name:
        return Input(name, copy, pipe_source(pipe_name), stem=spelled(pipe_name))
    return Input(name, copy, f"{PIPE}#{digest.hexdigest()[:16]}", stem="stdin", anonymous=True)
