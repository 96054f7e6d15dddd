"""JSON Lines files of references, labels and trees."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from summarizer.errors import InputError


def read_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object in the file, after its place ("cases.jsonl, line 3") for use in error messages."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8, with one JSON object a line.") from error
    if not text.strip():
        raise InputError(f"{path} is empty. It should hold one JSON object a line.")
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                row = json.loads(line)
            except (ValueError, RecursionError) as error:
                cause = error.msg if isinstance(error, json.JSONDecodeError) else "too large"
                raise InputError(f"{place}: not valid JSON ({cause}). Write one JSON object a line.") from error
            if not isinstance(row, dict):
                raise InputError(f"{place}: expected a JSON object, {{...}}. Write one JSON object a line.")
            yield place, row
