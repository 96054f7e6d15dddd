"""From a search's hits to the topic cluster: the hits that are about the query, not those that only mention it."""

from collections.abc import Sequence

import numpy as np

from summarizer.analysis import Analysis, Trait, text_terms
from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.ranking.vectors import Flags, Floats, count_vectors, group_sums, nearest_cosines
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.focus import mentions

_MIN_SCORE_SHARE = 0.25  # of the best hit's score
_MIN_COVERAGE_SHARE = 0.7  # of the most that any hit has of the query
_MIN_SENTENCE_SHARE = 0.25
_MIN_RECURRING_SHARE = 0.15
_MIN_LIKENESS = 0.3


def on_topic(
    documents: Sequence[Document],
    analyses: Sequence[Analysis],
    query: str,
    scores: Sequence[float],
    *,
    dictionary: tuple[str, ...] = (),
    all_match: bool = False,
) -> list[int]:
    """The positions of the hits that form the topic, in the order given; never none of one or more hits.

    `scores` are any store's BM25. Only their ratios count, and only to drop the very weak: SQLite gives next to
    nothing for a term that most documents have. The text decides the rest. With `all_match`, each hit is known to
    meet the whole query, if only by a synonym, another reading or its metadata, and the scores do not count.
    """
    if not len(documents) == len(analyses) == len(scores):
        raise InputError("documents, analyses and scores must be of one length.")
    terms = list(dict.fromkeys(text_terms(query, tokenizer_for(dictionary))))
    if len(documents) < 2 or not terms:
        return list(range(len(documents)))
    coverage, dwells = _evidence(analyses, terms)
    strength = np.maximum(np.array(scores, dtype=float), 0)
    if all_match and (whole := coverage >= _MIN_COVERAGE_SHARE * _in_boilerplate(analyses, terms)).any():
        eligible = whole
    else:
        eligible = coverage >= _MIN_COVERAGE_SHARE * coverage.max()
        eligible &= strength >= _MIN_SCORE_SHARE * strength[eligible].max()
    core = eligible & dwells
    if core.any() and (eligible & ~core).any():
        eligible &= core | (_likeness(analyses, core, terms) >= _MIN_LIKENESS)
    kept: list[int] = np.flatnonzero(eligible).tolist()
    return kept


def _in_boilerplate(analyses: Sequence[Analysis], terms: list[str]) -> Floats:
    """For each hit, how many of the terms it has in its stock wording."""
    texts = [" ".join([s.terms for s in each.statements if s.traits & Trait.BOILERPLATE]) for each in analyses]
    counts: Floats = np.sum([mentions(texts, term) for term in terms], axis=0, dtype=float)
    return counts


def _evidence(analyses: Sequence[Analysis], terms: list[str]) -> tuple[Floats, Flags]:
    """For each hit, how much of the query it has, and whether it dwells on that."""
    statements = [
        (owner, statement)
        for owner, analysis in enumerate(analyses)
        for statement in analysis.statements
        if not statement.traits & Trait.BOILERPLATE
    ]
    owners = np.array([owner for owner, _ in statements], dtype=np.int64)
    by_hit = group_sums(owners, len(analyses))
    texts, titles = [each.terms for _, each in statements], [analysis.title_terms for analysis in analyses]
    in_sentence = np.column_stack([mentions(texts, term) for term in terms])
    in_title = np.column_stack([mentions(titles, term) for term in terms])
    times = by_hit @ in_sentence.astype(float)
    has = in_title | (times > 0)
    coverage = has.sum(axis=1).astype(float)
    together = (in_sentence | in_title[owners] | ~has[owners]).all(axis=1) & in_sentence.any(axis=1)
    telling = np.array(
        [bool(each.traits & (Trait.TROUBLE | Trait.REMEDY | Trait.LABEL)) for _, each in statements], dtype=bool
    )
    telling[np.unique(owners, return_index=True)[1]] = True  # the first sentence that is no stock wording
    meetings = by_hit @ together.astype(float)
    sizes = np.bincount(owners, minlength=len(analyses))
    often = times >= np.maximum(2, np.minimum(_MIN_RECURRING_SHARE * sizes, 4))[:, None]
    recurs = (meetings > 0) & (often | in_title | ~has).all(axis=1)
    titled = (in_title | ~has).all(axis=1)
    prominent = (meetings >= _MIN_SENTENCE_SHARE * np.maximum(sizes, 1)) | (
        by_hit @ (together & telling).astype(float) > 0
    )
    return coverage, titled | recurs | prominent


def _likeness(analyses: Sequence[Analysis], core: Flags, terms: list[str]) -> Floats:
    """Each hit's cosine with the nearest hit of the core, leaving out the query's own terms."""
    counts, columns = count_vectors(
        [" ".join(statement.terms for statement in analysis.statements if statement.terms) for analysis in analyses]
    )
    return nearest_cosines(counts, core, [columns[term] for term in terms if term in columns])
