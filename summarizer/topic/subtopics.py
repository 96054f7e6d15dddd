"""Names for the clusters: noun phrases that their sentences share and that the others lack."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from summarizer.ranking.vectors import Floats, Ints, distinct, distinct_keys, sums, term_mentions
from summarizer.summary import Subtopic
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role
from summarizer.topic.pool import Pool

MAX_SUBTOPICS = 5
_FULL_LABEL_CHARS = 6  # a compound says more than a word, up to about this length
_SHORT_LABEL = 0.3  # two characters are mostly a word such as 発表, which names no theme
_MIN_PART_CHARS = 4  # from here on, a label also counts within a longer phrase; 京都 does not in 東京都
_MIN_SENTENCES = 150  # past this many, labels come from the best third
_CANDIDATES = 80
_MIN_MERIT_SHARE = 0.15
_MAX_DOCUMENT_OVERLAP = 0.75
_MANY_DOCUMENTS = 5  # from here on, what only one document says is no subtopic


def label_subtopics(
    pool: Pool, clusters: Ints, scores: Floats, query: str, tokenizer: Tokenizer
) -> tuple[Subtopic, ...]:
    """At most one label a cluster, the weightiest first. A subtopic's documents are those that use its label."""
    rows = np.flatnonzero(scores > 0)
    by_row = [pool.statements[row].phrases for row in rows.tolist()]
    best = np.sort(np.argsort(-scores[rows], kind="stable")[: max(_MIN_SENTENCES, len(rows) // 3)])
    places, uses, columns = term_mentions([by_row[at] for at in best.tolist()])
    if not columns:
        return ()
    phrases, width, entry_rows = list(columns), len(columns), rows[best[places]]
    used = distinct_keys(pool.owners[entry_rows] * width + uses) % width
    cells, cell = distinct(clusters[entry_rows] * width + uses)
    cell_clusters, cell_phrases = np.divmod(cells, width)

    bounds = pairwise(np.searchsorted(pool.owners[rows], np.arange(len(pool.documents) + 1)).tolist())
    wordings = {
        each.id: f" {' '.join(by_row[a:b])} " for each, (a, b) in zip(pool.documents, bounds, strict=True) if a < b
    }
    documents = len(wordings)
    spread = np.bincount(used, minlength=width)
    inside = np.bincount(cell)
    purity = inside / sums(cell_phrases, inside)[cell_phrases]
    merit = np.sqrt(sums(cell, scores[entry_rows]) * purity) * _aptness(phrases, spread, documents)[cell_phrases]

    words = tokenizer.words(normalize(query).text)
    spellings = (each for word in words if word.role != Role.PARTICLE for each in (word.surface.lower(), word.term))
    asked = sorted(dict.fromkeys(spellings), key=len, reverse=True)
    named: dict[int, Subtopic] = {}
    least = 0.0
    for at in np.argsort(-merit, kind="stable")[:_CANDIDATES].tolist():
        label, cluster = phrases[cell_phrases[at]], int(cell_clusters[at])
        if merit[at] <= least or len(named) == MAX_SUBTOPICS:
            break
        if cluster in named or _is_asked(label, asked):
            continue
        sought = label if len(label) >= _MIN_PART_CHARS else f" {label} "
        ids = tuple(id_ for id_, wording in wordings.items() if sought in wording)
        if _is_new(label, ids, list(named.values()), documents):
            named[cluster] = Subtopic(label, ids)
            least = least or _MIN_MERIT_SHARE * merit[at]
    return tuple(named.values())


def _aptness(phrases: list[str], spread: Ints, documents: int) -> Floats:
    """Best is a compound that several documents use, and several others do not."""
    lengths = np.fromiter(map(len, phrases), np.int64)
    aptness: Floats = (np.minimum(lengths, _FULL_LABEL_CHARS) - 1) * np.sqrt(spread) * np.log((documents + 1) / spread)
    aptness[(spread == documents) & (documents > 2)] = 0
    aptness[lengths == 2] *= _SHORT_LABEL
    aptness[spread == 1] *= 0.1 if documents >= _MANY_DOCUMENTS else 0.5
    return aptness


def _is_asked(label: str, asked: Sequence[str]) -> bool:
    """Whether the label is made of the query's words, but for a long vowel mark or a hyphen."""
    rest = label.lower().replace("-", "")
    for spelling in asked:
        rest = rest.replace(spelling, "")
    return not rest.strip("ー")


def _is_new(label: str, ids: tuple[str, ...], subtopics: Sequence[Subtopic], documents: int) -> bool:
    """Whether it tells its documents from the others' (a lone document's themes can differ only in name)."""
    for each in subtopics:
        overlap = len({*ids} & {*each.document_ids}) / len({*ids, *each.document_ids})
        if label in each.label or each.label in label or (documents > 1 and overlap > _MAX_DOCUMENT_OVERLAP):
            return False
    return True
