"""What a corpus shows of single words: which nouns are incomplete alone, and which verbs take an object."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

LEXICON_FILE = Path(__file__).with_name("model") / "lexicon.json"


class Lexicon(NamedTuple):
    """Sets of `Form.key`. `relational` nouns want a genitive (…の上), `contentful` ones a clause (…するおそれ)."""

    relational: frozenset[str]
    contentful: frozenset[str]
    transitive: frozenset[str]


@cache
def lexicon() -> Lexicon:
    return Lexicon(**{name: frozenset(words) for name, words in json.loads(LEXICON_FILE.read_bytes()).items()})
