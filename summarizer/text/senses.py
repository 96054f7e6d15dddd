"""What kind of thing a word means in a report, so that a model can judge a word that it never met.

Each line of senses.txt is a sense and some of its lemmas. training/GUIDE.md defines the senses.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path


@cache
def senses() -> Mapping[str, str]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return {lemma: sense for sense, *lemmas in map(str.split, lines) for lemma in lemmas}
