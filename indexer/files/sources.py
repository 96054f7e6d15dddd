"""The names by which a store remembers where a document came from.

A file is `file:` and its real path, and a pipe `stdin:` and a name. A workbook's sheet follows after `//`,
which neither a real path nor a sheet's name holds.
"""

from pathlib import Path

FILE = "file:"
PIPE = "stdin:"
_SHEET = "//"


def spelled(name: str | Path) -> str:
    """A name as text. Bytes that are not UTF-8, as an archive from Windows leaves them, are written \\x93."""
    return str(name).encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def file_source(real_path: Path) -> str:
    return FILE + spelled(real_path)


def pipe_source(name: str) -> str:
    return PIPE + spelled(name).replace("%", "%25").replace("/", "%2F").replace("#", "%23")


def sheet_source(source: str, sheet: str) -> str:
    return f"{source}{_SHEET}{sheet}" if sheet else source


def without_sheet(source: str) -> str:
    return source.partition(_SHEET)[0]


def path_of(source: str) -> Path | None:
    return Path(without_sheet(source).removeprefix(FILE)) if source.startswith(FILE) else None


def names_in(source: str) -> tuple[str, ...]:
    """The file's name without its ending, and the sheet's."""
    name, _, sheet = source.partition(_SHEET)
    return Path(name).stem if name.startswith(FILE) else name.removeprefix(PIPE), sheet


def is_gone(source: str) -> bool:
    """Whether the source is a file that is known not to exist. One that cannot be looked at may still be there."""
    path = path_of(source)
    if path is None or "\\x" in str(path):
        return False
    try:
        path.stat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return path.resolve() != path  # it was moved, and a link stands in its place


def described(source: str, at: str = "") -> str:
    name, _, sheet = source.partition(_SHEET)
    if name.startswith(PIPE + "#"):
        name = "an earlier standard input"
    return place(name.removeprefix(FILE), sheet, at)


def place(name: str, sheet: str = "", at: str = "") -> str:
    """Such as "日報.xlsx, sheet 4月, row 12"."""
    return ", ".join(part for part in (name, sheet and f"sheet {sheet}", at) if part)
