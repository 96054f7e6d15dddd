"""A query's plan, with the synonyms that the settings name at this moment."""

import os
from functools import lru_cache
from pathlib import Path

from summarizer.errors import InputError
from summarizer.query.plan import Plan, plan_for
from summarizer.query.synonyms import Synonyms, read_synonyms
from summarizer.text.tokens import Tokenizer
from worker.settings import SearchSettings


def current_plan(text: str, tokenizer: Tokenizer) -> Plan:
    return plan_for(text, tokenizer, current_synonyms(tokenizer)) if text.strip() else Plan()


def current_synonyms(tokenizer: Tokenizer) -> Synonyms:
    """The file is read again once it changes, so that no server needs a restart."""
    if (path := _named(os.environ.get("MATOME_SYNONYMS"), Path.cwd())) is None:
        return Synonyms()
    try:
        stat = path.stat()
        return _read(path, tokenizer, (stat.st_ino, stat.st_mtime_ns, stat.st_size))
    except OSError as error:
        raise InputError("The synonyms {file} cannot be read: {why}.", file=path.name, why=error.strerror) from error


@lru_cache(maxsize=1)
def _named(variable: str | None, folder: Path) -> Path | None:
    """Loading the settings would be a twentieth of every search."""
    return SearchSettings.load().synonyms


@lru_cache(maxsize=2)
def _read(path: Path, tokenizer: Tokenizer, edition: tuple[int, ...]) -> Synonyms:
    return read_synonyms(path, tokenizer)
