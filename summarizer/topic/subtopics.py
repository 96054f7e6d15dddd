"""Names for the clusters: noun phrases that their sentences share and that the others lack."""

from collections.abc import Sequence

import numpy as np

from summarizer.summary import Subtopic
from summarizer.topic.pool import Pool
from summarizer.topic.vectors import Flags, Floats, Ints, count_vectors, row_of_entry

MAX_SUBTOPICS = 5
_MAX_LABEL_CHARS = 16
_CANDIDATES = 60


def label_subtopics(pool: Pool, clusters: Ints, scores: Floats, usable: Flags, query: str) -> tuple[Subtopic, ...]:
    """At most one label a cluster, the weightiest first. A subtopic's documents are those that use its label."""
    rows = np.flatnonzero(usable)
    counts, columns = count_vectors([pool.statements[row].phrases for row in rows.tolist()])
    if not columns:
        return ()
    phrases, width = list(columns), len(columns)
    entry_rows = rows[row_of_entry(counts)]
    uses = np.unique(pool.owners[entry_rows] * width + counts.indices)
    spread = np.bincount(uses % width, minlength=width)
    cells, cell = np.unique(clusters[entry_rows] * width + counts.indices, return_inverse=True)
    phrase = cells % width
    inside, weight = np.bincount(cell), np.bincount(cell, scores[entry_rows])
    lengths = np.array([len(each) for each in phrases])[phrase]
    documents = len(np.unique(pool.owners[rows]))
    merit = np.sqrt(weight * spread[phrase] * inside / np.bincount(phrase, inside)[phrase])
    merit *= np.minimum(lengths - 1, 5) * (lengths <= _MAX_LABEL_CHARS) * np.log((documents + 1) / spread[phrase])
    subtopics: list[Subtopic] = []
    named: set[int] = set()
    for at in np.argsort(-merit, kind="stable")[:_CANDIDATES].tolist():
        label, cluster = phrases[phrase[at]], int(cells[at] // width)
        if merit[at] <= 0 or cluster in named or label.lower() in query:
            continue
        ids = tuple(pool.documents[owner].id for owner in (uses[uses % width == phrase[at]] // width).tolist())
        if not _is_named(label, ids, subtopics):
            named.add(cluster)
            subtopics.append(Subtopic(label, ids))
            if len(subtopics) == MAX_SUBTOPICS:
                break
    return tuple(subtopics)


def _is_named(label: str, ids: tuple[str, ...], subtopics: Sequence[Subtopic]) -> bool:
    return any(label in each.label or each.label in label or set(ids) == set(each.document_ids) for each in subtopics)
