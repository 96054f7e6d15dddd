"""The paper's three methods: rank the sentences, take the best that fit."""

import numpy as np

from summarizer.ranking.clustering import cluster_count, fast_spectral, kmeans, spectral
from summarizer.ranking.vectors import Floats
from summarizer.ranking.walk import cluster_strength, walk
from summarizer.summary import Summary
from summarizer.topic import reasons
from summarizer.topic.pool import Pool
from summarizer.topic.request import Budget, Model

MAX_EXACT_SENTENCES = 2_500


def paper_scores(pool: Pool, method: str, model: Model) -> Floats:
    strength = np.ones(len(pool))
    if method != "mrw":
        k = min(model.k or cluster_count(len(pool)), pool.count_distinct(range(len(pool))))
        if method == "kmeans":
            clusters = kmeans(pool.counts, k)
        elif len(pool) <= MAX_EXACT_SENTENCES:
            clusters = spectral(pool.counts, k, model.sigma)
        else:
            clusters = fast_spectral(pool.units, k, model.sigma)
        strength = cluster_strength(pool.units, clusters)
    return walk(pool.units, strength, np.ones(len(pool)), model.lambda_)


def summarize_by_paper(pool: Pool, method: str, budget: Budget, model: Model) -> Summary:
    chosen: list[int] = []
    room = budget.max_chars
    for row in np.argsort(-paper_scores(pool, method, model).round(12), kind="stable").tolist():
        length = pool.statements[row].opener + pool.statements[row].length
        if length <= room and len(chosen) < budget.sentences and not any(pool.say_the_same(row, at) for at in chosen):
            chosen.append(row)
            room -= length
    if not chosen:
        return Summary(method, reason=reasons.NOTHING_FITS)
    approximated = method == "spectral" and len(pool) > MAX_EXACT_SENTENCES
    chosen.sort()
    sentences = tuple(pool.quote(*each, with_opener=True) for each in zip(chosen, pool.also_in(chosen), strict=True))
    return Summary(method, sentences, reason=reasons.CLUSTERS_APPROXIMATED if approximated else None)
