"""The default method: spectral ClusterCMRW, focused on the query, without repeats, within a budget."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from summarizer.analysis import Trait, text_terms
from summarizer.ranking.clustering import cluster_count, fast_spectral
from summarizer.ranking.vectors import Floats, Ints, Sparse
from summarizer.ranking.walk import cluster_strength, walk
from summarizer.summary import Summary, SummarySentence
from summarizer.text.tokens import Tokenizer
from summarizer.topic import reasons
from summarizer.topic.focus import Focus, focus_on
from summarizer.topic.offers import Offers, whole_sentences
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget, Model
from summarizer.topic.scoring import Scoring, bundled_scoring
from summarizer.topic.selection import select
from summarizer.topic.story import as_a_story
from summarizer.topic.subtopics import label_subtopics
from summarizer.topic.weights import term_weights

METHOD = "default"
Clustering = Callable[[Sparse, int, float], Ints]

_MAX_CLUSTERS = 16  # keeps the time linear in the sentences
_TOLERANCE = 1e-2  # the share of the total score that the last step may move


def summarize_by_default(
    pool: Pool,
    query: str,
    budget: Budget,
    model: Model,
    tokenizer: Tokenizer,
    *,
    compress: bool = False,
    clustering: Clustering = fast_spectral,
    scoring: Scoring | None = None,
) -> Summary:
    if pool.having(Trait.BOILERPLATE).all():
        return Summary(METHOD, reason=reasons.ONLY_BOILERPLATE)
    scoring = scoring or bundled_scoring()
    focus = focus_on(pool, text_terms(query, tokenizer), scoring.sentences)
    clusters, scores = rank(pool, focus, model, clustering)
    weights = term_weights(pool, scores, focus, scoring)
    offers, opening = as_a_story(pool, whole_sentences(pool, scores, focus), focus, budget)
    chosen = [] if compress else select(pool, offers, weights, budget, opening.rows)
    if not chosen:
        from summarizer.topic.shortening import with_shortened  # loads the parser, which most searches never need

        offers = with_shortened(pool, offers, weights, budget, tokenizer)
        chosen = select(pool, offers, weights, budget, opening.rows)
    if not chosen or not (opening.rows or offers.answers[chosen].any()):
        # A sentence alone stands under no other event's opening.
        unbound = replace(offers, scenes=np.full(len(offers.rows), -1))
        alone = select(pool, unbound, weights, replace(budget, max_sentences=1))
        chosen = alone if not chosen or offers.answers[alone].any() else chosen
    if not chosen:
        return Summary(METHOD, reason=reasons.NOTHING_FITS)
    subtopics = label_subtopics(pool, clusters, scores, query, tokenizer)
    return Summary(METHOD, _sentences(pool, offers, opening.ordered(pool, offers, chosen), budget), subtopics)


def rank(pool: Pool, focus: Focus, model: Model, clustering: Clustering = fast_spectral) -> tuple[Ints, Floats]:
    """Each row's cluster and score. Rows that may not be used take no part, and score 0."""
    rows = np.flatnonzero(focus.usable)
    units = pool.units if len(rows) == len(pool) else pool.units[rows]
    clusters, scores = np.zeros(len(pool), dtype=np.int64), np.zeros(len(pool))
    k = min(model.k or min(cluster_count(len(rows)), _MAX_CLUSTERS), pool.count_distinct(rows.tolist()))
    clusters[rows] = clustering(units, k, model.sigma)
    scores[rows] = walk(units, cluster_strength(units, clusters[rows]), focus.start[rows], model.lambda_, _TOLERANCE)
    return clusters, scores * focus.trust


def _sentences(pool: Pool, offers: Offers, chosen: list[int], budget: Budget) -> tuple[SummarySentence, ...]:
    """Room that is left makes a shortened sentence whole, or gives back a connective after what it follows."""
    room = budget.max_chars - int(offers.lengths[chosen].sum())
    rows = set(offers.rows[chosen].tolist())
    sentences = []
    for offer, also_in in zip(chosen, pool.also_in(offers.rows[chosen].tolist()), strict=True):
        row = int(offers.rows[offer])
        if (cut := int(offers.lengths[row] - offers.lengths[offer])) <= room:
            room -= cut
            opener = pool.statements[row].opener
            connects = pool.follows(row) and row - 1 in rows and opener <= room
            room -= opener * connects
            sentences.append(pool.quote(row, also_in, with_opener=connects))
        else:
            form = offers.shortened[offer - len(pool)]
            sentences.append(SummarySentence(form.text, pool.document(row).id, form.spans, also_in))
    return tuple(sentences)
