"""Hits over time, and the key sentence of each period."""

import datetime
from collections.abc import Mapping
from dataclasses import replace

from summarizer.patterns.periods import Period, periods_of
from summarizer.topic import key_sentences
from worker.search.hits import Found

_KEY_CHARS = 160


def timeline(found: Found, counts: Mapping[datetime.date, int]) -> tuple[Period, ...]:
    """A period's key is None where the topic cluster has no sentence of it that stands alone."""
    periods, places = periods_of(counts)
    if not periods:
        return ()
    documents = [record.document for record in found.cluster]
    groups = [
        [i for i, each in enumerate(documents) if each.date and places.get(each.date) == n] for n in range(len(periods))
    ]
    keys = key_sentences(
        documents, found.analyses, found.query.text, groups, max_chars=_KEY_CHARS, dictionary=found.dictionary
    )
    return tuple(replace(period, key=key) for period, key in zip(periods, keys, strict=True))
