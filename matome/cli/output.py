"""A file that a command writes. It appears under its name only once it is whole, and replaces nothing unasked."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from summarizer.errors import InputError

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]


def check_target(output: Path, store: Path, overwrite: bool) -> None:
    own = [Path(f"{store.resolve()}{ending}") for ending in ("", "-wal", "-shm", "-journal", "-lock")]
    if output.resolve() in own or (output.exists() and store.exists() and output.samefile(store)):
        raise InputError(f"{output} is the store itself. Name another file.")
    if os.path.lexists(output) and not (overwrite and output.is_file()):
        raise InputError(f"{output} exists. Name another file, or replace a plain file with --overwrite.")


@contextmanager
def whole_file(output: Path) -> Iterator[BinaryIO]:
    target = output.resolve()
    # Beside the target: on Windows, a file from a temporary folder would keep that folder's owner-only access.
    draft = target.with_name(f".matome-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
