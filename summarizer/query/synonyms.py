"""The user's synonyms, in the format of Solr and Elasticsearch."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from summarizer.errors import InputError, LimitError
from summarizer.query.units import Unit, units_of
from summarizer.text.decoding import encoding_of
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import MAX_TERM_CHARS

MAX_SYNONYMS = 100_000
MAX_SYNONYMS_OF_A_WORD = 100

_COMMA = re.compile(r"(?<!\\),")
_ARROW = re.compile(r"(?<!\\)=>")

Signature = tuple[tuple[str, bool], ...]  # each unit's keys, and whether it is denied


@dataclass(frozen=True, slots=True)
class Synonyms:
    """For each entry, all the wordings that are searched in its place."""

    wordings: Mapping[Signature, tuple[str, ...]] = field(default_factory=dict)
    longest: int = 0


def signature(units: Iterable[Unit]) -> Signature:
    return tuple((unit.phrase, bool(unit.claim and unit.claim.is_denied)) for unit in units)


def read_synonyms(path: Path, tokenizer: Tokenizer) -> Synonyms:
    data = path.read_bytes()
    try:
        text = data.decode(encoding_of(data))
    except InputError:
        raise InputError("The synonyms {file} are not text. Save them as UTF-8.", file=path.name) from None
    return parse_synonyms(text.splitlines(), tokenizer, path.name)


def parse_synonyms(lines: Iterable[str], tokenizer: Tokenizer, file: str) -> Synonyms:
    """`a, b` makes each find the other; `a => b, c` searches b and c in place of a. Rules for one entry add up."""
    wordings: dict[Signature, dict[str, None]] = {}
    for number, raw in enumerate(lines, 1):
        line = normalize(raw).text.strip()
        if not line or line.startswith("#"):
            continue
        sides = [_entries(side) for side in _ARROW.split(line)]
        entries = [entry for side in sides for entry in side]
        if len(sides) > 2 or len(entries) < 2 or not all(0 < len(entry) <= MAX_TERM_CHARS for entry in entries):
            raise InputError(
                "{file}, line {n}: write `a, b` or `a => b`, with 1 to {most} characters in each word.",
                file=file,
                n=number,
                most=MAX_TERM_CHARS,
            )
        signatures = {entry: _signature_of(entry, tokenizer) for entry in entries}
        if empty := [entry for entry in entries if not signatures[entry]]:
            raise InputError(
                "{file}, line {n}: {word!r} has no word to search for.", file=file, n=number, word=empty[0]
            )
        for entry in sides[0]:
            known = wordings.setdefault(signatures[entry], {})
            known |= dict.fromkeys(sides[-1])
            if len(known) > MAX_SYNONYMS_OF_A_WORD or len(wordings) > MAX_SYNONYMS:
                raise LimitError(
                    "{file}, line {n}: the limits are {words:,} words, and {each} synonyms of one.",
                    file=file,
                    n=number,
                    words=MAX_SYNONYMS,
                    each=MAX_SYNONYMS_OF_A_WORD,
                )
    return Synonyms({key: tuple(each) for key, each in wordings.items()}, max(map(len, wordings), default=0))


def _entries(side: str) -> list[str]:
    return [re.sub(r"\\(.)", r"\1", entry.strip()) for entry in _COMMA.split(side.removesuffix(","))]


def _signature_of(entry: str, tokenizer: Tokenizer) -> Signature:
    words = tokenizer.words(entry)
    return signature(units_of(entry, words)) or tuple((word.term, False) for word in words if word.term)
