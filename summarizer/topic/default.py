"""The default method: spectral ClusterCMRW, focused on the query, without repeats, within a budget."""

from collections.abc import Callable

import numpy as np

from summarizer.summary import Summary, SummarySentence
from summarizer.text.analysis import Trait, text_terms
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.topic import reasons
from summarizer.topic.clustering import cluster_count, fast_spectral
from summarizer.topic.focus import P, query_share, restart, term_weights
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget, Model
from summarizer.topic.offers import Offers, whole_sentences
from summarizer.topic.selection import select
from summarizer.topic.subtopics import label_subtopics
from summarizer.topic.vectors import Flags, Floats, Ints, Sparse, with_data
from summarizer.topic.walk import cluster_strength, walk

METHOD = "default"
_MAX_CLUSTERS = 32  # keeps the time linear in the sentences
_TOLERANCE = 1e-4


def summarize_by_default(
    pool: Pool,
    query: str,
    budget: Budget,
    model: Model,
    tokenizer: Tokenizer,
    *,
    compress: bool = False,
    cluster: Callable[[Sparse, int, float], Ints] = fast_spectral,
) -> Summary:
    usable = ~pool.having(Trait.BOILERPLATE | Trait.LABEL)
    if not usable.any():
        usable = ~pool.having(Trait.BOILERPLATE)
    if not usable.any():
        return Summary(METHOD, reason=reasons.ONLY_BOILERPLATE)
    asked = list(dict.fromkeys(text_terms(query, tokenizer)))
    on_query = query_share(pool, asked)
    start = restart(pool, usable, on_query)
    rows = np.flatnonzero(usable)
    units = pool.units[rows]
    clusters, scores = np.zeros(len(pool), dtype=np.int64), np.zeros(len(pool))
    k = min(model.k or min(cluster_count(len(rows)), _MAX_CLUSTERS), len(rows))
    clusters[rows] = cluster(units, k, model.sigma)
    scores[rows] = walk(units, cluster_strength(units, clusters[rows]), start[rows], model.lambda_, _TOLERANCE)
    weights = term_weights(pool, scores, start, asked)
    offers = whole_sentences(pool, usable, scores)
    chosen = [] if compress else select(pool, offers, weights, budget)
    if not chosen:
        from summarizer.topic.shortening import with_shortened  # loads the parser, which most searches never need

        offers = with_shortened(pool, offers, weights, budget, tokenizer)
        chosen = select(pool, offers, weights, budget)
    if not chosen:
        return Summary(METHOD, reason=reasons.NOTHING_FITS)
    subtopics = label_subtopics(pool, clusters, scores, usable, normalize(query).text.lower())
    return Summary(METHOD, _sentences(pool, offers, chosen, budget), subtopics)


def _sentences(pool: Pool, offers: Offers, chosen: list[int], budget: Budget) -> tuple[SummarySentence, ...]:
    """A connective comes back where the sentence that it follows is shown too, and there is room."""
    room = budget.max_chars - int(offers.lengths[chosen].sum())
    rows = set(offers.rows[chosen].tolist())
    sentences = []
    for offer in chosen:
        row = int(offers.rows[offer])
        if offer >= len(pool):
            form = offers.shortened[offer - len(pool)]
            sentences.append(SummarySentence(form.text, pool.document(row).id, form.spans, pool.also_in(row)))
            continue
        opener = pool.statements[row].opener
        connects = pool.follows(row) and row - 1 in rows and opener <= room
        room -= opener * connects
        sentences.append(pool.quote(row, with_opener=connects))
    return tuple(sentences)
