"""The default method: spectral ClusterCMRW, focused on the query, without repeats, within a budget."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from summarizer.summary import Summary, SummarySentence
from summarizer.text.analysis import Trait, text_terms
from summarizer.text.tokens import Tokenizer
from summarizer.topic import reasons
from summarizer.topic.clustering import cluster_count, fast_spectral
from summarizer.topic.focus import query_share, related_to_query, restart, term_weights
from summarizer.topic.offers import Offers, whole_sentences
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget, Model
from summarizer.topic.selection import select
from summarizer.topic.subtopics import label_subtopics
from summarizer.topic.vectors import Flags, Floats, Ints, Sparse
from summarizer.topic.walk import cluster_strength, walk

METHOD = "default"
Clustering = Callable[[Sparse, int, float], Ints]

_MAX_CLUSTERS = 32  # keeps the time linear in the sentences
_TOLERANCE = 1e-2  # the share of the total score that the last step may move


@dataclass(frozen=True, slots=True)
class Ranking:
    """By row of the pool. Rows that are not `usable` take no part, and have 0 for all the rest."""

    usable: Flags
    start: Floats
    clusters: Ints
    scores: Floats


def summarize_by_default(
    pool: Pool,
    query: str,
    budget: Budget,
    model: Model,
    tokenizer: Tokenizer,
    *,
    compress: bool = False,
    clustering: Clustering = fast_spectral,
) -> Summary:
    if pool.having(Trait.BOILERPLATE).all():
        return Summary(METHOD, reason=reasons.ONLY_BOILERPLATE)
    ranking = rank(pool, query, model, tokenizer, clustering)
    weights = term_weights(pool, ranking.scores, ranking.start)
    offers = whole_sentences(pool, ranking.scores, ranking.start)
    chosen = [] if compress else select(pool, offers, weights, budget)
    if not chosen:
        from summarizer.topic.shortening import with_shortened  # loads the parser, which most searches never need

        offers = with_shortened(pool, offers, weights, budget, tokenizer)
        chosen = select(pool, offers, weights, budget)
    if not chosen:
        return Summary(METHOD, reason=reasons.NOTHING_FITS)
    subtopics = label_subtopics(pool, ranking.clusters, ranking.scores, query, tokenizer)
    return Summary(METHOD, _sentences(pool, offers, chosen, budget), subtopics)


def focus_on(pool: Pool, query: str, tokenizer: Tokenizer) -> tuple[Flags, Floats]:
    """The sentences that may be used, and the restart vector. The pool must hold more than boilerplate."""
    asked = list(dict.fromkeys(text_terms(query, tokenizer)))
    on_query = query_share(pool, asked)
    usable = ~pool.having(Trait.BOILERPLATE)
    for preferred in (related_to_query(pool, asked, on_query), ~pool.having(Trait.LABEL)):
        if (usable & preferred).any():
            usable &= preferred
    return usable, restart(pool, usable, on_query)


def rank(pool: Pool, query: str, model: Model, tokenizer: Tokenizer, clustering: Clustering = fast_spectral) -> Ranking:
    usable, start = focus_on(pool, query, tokenizer)
    rows = np.flatnonzero(usable)
    units = pool.units[rows]
    clusters, scores = np.zeros(len(pool), dtype=np.int64), np.zeros(len(pool))
    k = min(model.k or min(cluster_count(len(rows)), _MAX_CLUSTERS), pool.count_distinct(rows.tolist()))
    clusters[rows] = clustering(units, k, model.sigma)
    scores[rows] = walk(units, cluster_strength(units, clusters[rows]), start[rows], model.lambda_, _TOLERANCE)
    return Ranking(usable, start, clusters, scores)


def _sentences(pool: Pool, offers: Offers, chosen: list[int], budget: Budget) -> tuple[SummarySentence, ...]:
    """A connective comes back where the sentence that it follows is shown too, and there is room."""
    room = budget.max_chars - int(offers.lengths[chosen].sum())
    rows = set(offers.rows[chosen].tolist())
    sentences = []
    for offer, also_in in zip(chosen, pool.also_in(offers.rows[chosen].tolist()), strict=True):
        row = int(offers.rows[offer])
        if offer < len(pool):
            opener = pool.statements[row].opener
            connects = pool.follows(row) and row - 1 in rows and opener <= room
            room -= opener * connects
            sentences.append(pool.quote(row, also_in, with_opener=connects))
        else:
            form = offers.shortened[offer - len(pool)]
            sentences.append(SummarySentence(form.text, pool.document(row).id, form.spans, also_in))
    return tuple(sentences)
