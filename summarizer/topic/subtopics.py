"""Names for the clusters: noun phrases that their sentences share and that the others lack."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from summarizer.summary import Subtopic
from summarizer.text.analysis import text_terms
from summarizer.text.tokens import Tokenizer
from summarizer.topic.pool import Pool
from summarizer.topic.vectors import Floats, Ints, count_vectors, distinct, row_of_entry, sums

MAX_SUBTOPICS = 5
_MAX_LABEL_CHARS = 16
_FULL_LABEL_CHARS = 6  # a compound says more than a word, up to about this length
_MIN_PART_CHARS = 4  # from here on, a label also counts within a longer phrase; 京都 does not in 東京都
_CANDIDATES = 80
_MIN_MERIT_SHARE = 0.15
_MAX_DOCUMENT_OVERLAP = 0.75
_MANY_DOCUMENTS = 10  # from here on, what only one document says is no subtopic
# A figure is no theme (給水車22台), but a number may be part of a name (台風8号, 第2工場, KX-240B).
_NUMBERED_NAME = re.compile(r"\d+(?:号|系|型|形|番)|第\d+|(?<![A-Za-z])(?!UTC|GMT)[A-Z]{1,6}-?\d+[A-Z\d]*(?![.\d])")
_VAGUE = re.compile(
    r"[同両各本当].|同[社氏市県省].*|.*(?:関係者|担当者|可能性|以[上下降内外]|程度|現在|時点|時間|付近|[前後中頃])|[ぁ-ん]{1,2}|.*[ヶヵ].?"
    r"|.*新聞|テレビ..|(?:共同|時事|ロイター)通信|まとめ|.{1,2}者"
)


def label_subtopics(
    pool: Pool, clusters: Ints, scores: Floats, query: str, tokenizer: Tokenizer
) -> tuple[Subtopic, ...]:
    """At most one label a cluster, the weightiest first. A subtopic's documents are those that use its label."""
    rows = np.flatnonzero(scores > 0)
    by_row = [pool.statements[row].phrases for row in rows.tolist()]
    counts, columns = count_vectors(by_row)
    if not columns:
        return ()
    phrases, width, entry_rows = list(columns), len(columns), rows[row_of_entry(counts)]
    used = distinct(pool.owners[entry_rows] * width + counts.indices)[0] % width
    cells, cell = distinct(clusters[entry_rows] * width + counts.indices)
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

    asked = set(text_terms(query, tokenizer))
    named: dict[int, Subtopic] = {}
    least = 0.0
    for at in np.argsort(-merit, kind="stable")[:_CANDIDATES].tolist():
        label, cluster = phrases[cell_phrases[at]], int(cell_clusters[at])
        if merit[at] <= least or len(named) == MAX_SUBTOPICS:
            break
        if cluster in named or not _names_a_theme(label):
            continue
        sought = label if len(label) >= _MIN_PART_CHARS else f" {label} "
        ids = tuple(id_ for id_, wording in wordings.items() if sought in wording)
        if _is_new(label, ids, list(named.values()), documents) and not set(text_terms(label, tokenizer)) <= asked:
            named[cluster] = Subtopic(label, ids)
            least = least or _MIN_MERIT_SHARE * merit[at]
    return tuple(named.values())


def _aptness(phrases: list[str], spread: Ints, documents: int) -> Floats:
    """Best is a compound that several documents use, and several others do not."""
    lengths = np.fromiter(map(len, phrases), np.int64)
    aptness: Floats = (np.minimum(lengths, _FULL_LABEL_CHARS) - 1) * np.sqrt(spread) * np.log((documents + 1) / spread)
    aptness[(lengths > _MAX_LABEL_CHARS) | ((spread == documents) & (documents > 2))] = 0
    aptness[spread == 1] *= 0.1 if documents >= _MANY_DOCUMENTS else 0.5
    return aptness


def _names_a_theme(label: str) -> bool:
    return not _VAGUE.fullmatch(label) and not re.search(r"\d", _NUMBERED_NAME.sub("", label))


def _is_new(label: str, ids: tuple[str, ...], subtopics: Sequence[Subtopic], documents: int) -> bool:
    """Whether it tells its documents from the others' (a lone document's themes can differ only in name)."""
    for each in subtopics:
        overlap = len({*ids} & {*each.document_ids}) / len({*ids, *each.document_ids})
        if label in each.label or each.label in label or (documents > 1 and overlap > _MAX_DOCUMENT_OVERLAP):
            return False
    return True
