"""One sentence for each part of a topic, such as each period of a timeline."""

from collections.abc import Sequence

import numpy as np

from summarizer.analysis import Analysis, Trait, text_terms
from summarizer.document import Document
from summarizer.ranking.vectors import with_data
from summarizer.summary import SummarySentence
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.focus import focus_on
from summarizer.topic.offers import whole_sentences
from summarizer.topic.pool import gather
from summarizer.topic.scoring import bundled_scoring


def key_sentences(
    documents: Sequence[Document],
    analyses: Sequence[Analysis],
    query: str,
    groups: Sequence[Sequence[int]],
    *,
    max_chars: int,
    dictionary: tuple[str, ...] = (),
) -> list[SummarySentence | None]:
    """For each group of positions in `documents`, the sentence that best tells of it and stands alone, if one fits."""
    pool = gather(documents, analyses)
    if pool.having(Trait.BOILERPLATE).all():
        return [None] * len(groups)
    focus = focus_on(pool, text_terms(query, tokenizer_for(dictionary)), bundled_scoring().sentences)
    offers = whole_sentences(pool, focus.start, focus)
    merit = offers.merit * (offers.lengths <= max_chars) * ~pool.having(Trait.LEANS)
    owner_of = {document.id: owner for owner, document in enumerate(pool.documents)}
    members = np.zeros((len(documents), len(groups)))
    for column, group in enumerate(groups):
        members[[owner_of[documents[at].id] for at in group], column] = 1
    inside = members[pool.owners]
    terms = with_data(pool.counts, np.ones(pool.counts.nnz))
    gains = terms @ (terms.T @ (focus.start[:, None] * inside)) * merit[:, None] * inside
    best = [int(np.argmax(column)) if column.any() else None for column in gains.T]
    also_in = iter(pool.also_in([row for row in best if row is not None]))
    return [None if row is None else pool.quote(row, next(also_in), with_opener=False) for row in best]
