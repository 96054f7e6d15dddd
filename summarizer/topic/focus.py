"""Where the walk restarts, and what each term is then worth to the summary."""

from collections.abc import Sequence

import numpy as np

from summarizer.text.analysis import Trait
from summarizer.topic.pool import Pool
from summarizer.topic.vectors import Flags, Floats, group_sums, ratio, row_of_entry

P = dict(
    query=1.0,
    title=1.0,
    point=0.5,
    opening=4.0,
    decay=1.0,
    earn=1.0,
    docsize=0.3,
    own=0.5,
    concave=0.7,
    lennorm=0.3,
    follow=0.5,
    digit=0.7,
    single=0.7,
    qterm=1.0,
    tterm=0.5,
    again=0.3,
    quality=0.2,
    novelty=0.3,
    floor=0.0,
    unclosed=0.7,
    fit=0.0,
    walk=1.0,
    spread=0.0,
)


P.update(ante=.7,short=2,decay=2,own=.2,quality=.5,year=.7,verb=1,latin=1,df=0,tf=0,nosubj=1,tiny=0,mq=0,hira=0,damp=.85,exps=(1,.6,0),stop=0)
P.update(mu=0,ag2=1,own=.3,single=.6,earn=.7,ls=0)
P.update(ls=.7,verb=.7,exps=(1,0.5),cm=1,recent=.05,pe=.3,cands=16,rounds=1,step=.8,minc=20)
def mentions(terms: Sequence[str], term: str) -> Flags:
    """Which of these strings of space-joined terms have `term`: alone, or within a code or a user's term."""
    if len(term) > 1 and not term.isdigit():
        return np.array([term in each for each in terms], dtype=bool)
    return np.array([term in each and term in each.split() for each in terms], dtype=bool)


def query_share(pool: Pool, query_terms: Sequence[str]) -> Floats:
    """For each sentence, the share of the query that it has, with the rarer terms counting for more."""
    terms = [statement.terms for statement in pool.statements]
    share, total = np.zeros(len(pool)), 0.0
    for term in query_terms:
        if (found := mentions(terms, term)).any():
            weight = 1 + np.log(len(pool) / found.sum())
            share, total = share + weight * found, total + weight
    return share / (total or 1)


def title_share(pool: Pool) -> Floats:
    """For each sentence, the share of its own document's title that it has."""
    width = len(pool.columns)
    titles = [set(analysis.title_terms.split()) for analysis in pool.analyses]
    keys = [
        at * width + pool.columns[term] for at, title in enumerate(titles) for term in title if term in pool.columns
    ]
    rows = row_of_entry(pool.counts)
    shared = np.bincount(rows, np.isin(pool.owners[rows] * width + pool.counts.indices, keys), len(pool))
    return ratio(shared, np.array([len(title) + 1.0 for title in titles])[pool.owners])


def standing(pool: Pool, usable: Flags) -> Floats:
    """How far the rest of its document takes up each sentence, where 1 is the document's best."""
    rows = row_of_entry(pool.units)
    data = pool.units.data * usable[rows]
    _, cell = np.unique(pool.owners[rows] * len(pool.columns) + pool.units.indices, return_inverse=True)
    echo = np.bincount(rows, data * (np.bincount(cell, data)[cell] - data), len(pool))
    best = np.zeros(len(pool.documents))
    np.maximum.at(best, pool.owners, echo)
    return np.where(best[pool.owners] > 1e-9, ratio(echo, best[pool.owners]), usable)


def restart(pool: Pool, usable: Flags, on_query: Floats) -> Floats:
    own = standing(pool, usable)
    earned = own ** P["earn"]
    before = np.cumsum(earned) - earned
    before -= before[np.searchsorted(pool.owners, pool.owners)]
    follows_on = pool.having(Trait.LEANS) | np.array([statement.opener > 0 for statement in pool.statements])
    weight = (1 + P["opening"] * earned * np.exp(-before / P["decay"])) * (1 + P["fit"] * own)
    weight *= (
        (1 + P["query"] * on_query) * (1 + P["title"] * title_share(pool)) * (1 + P["point"] * pool.having(Trait.POINT))
    )
    weight *= np.where(follows_on, P["follow"], 1) * usable
    totals = np.bincount(pool.owners, weight)[pool.owners]
    sizes = np.bincount(pool.owners, usable)[pool.owners]
    return ratio(weight, totals) * sizes ** P["docsize"]


def term_weights(pool: Pool, scores: Floats, start: Floats, query_terms: Sequence[str]) -> Floats:
    rows = row_of_entry(pool.counts)
    blend = (scores ** P["walk"]) ** (1 - P["own"]) * start ** P["own"] / np.diff(pool.counts.indptr) ** P["lennorm"]
    weights = np.bincount(pool.counts.indices, blend[rows], len(pool.columns)) ** P["concave"]
    weights *= [(P["digit"] if len(term)<3 else P["year"]) if term.isdigit() else P["single"] if len(term) == 1 else P["verb"] if "ぁ"<=term[-1]<="ん" else P["latin"] if term.isascii() else 1.0 for term in pool.columns]
    weights[[pool.columns[term] for term in query_terms if term in pool.columns]] *= P["qterm"]
    df=np.bincount(np.unique(pool.owners[rows]*len(pool.columns)+pool.counts.indices)%len(pool.columns))
    weights*=df**P["df"]*np.bincount(pool.counts.indices,pool.counts.data)**P["tf"]
    titled = {pool.columns[term] for each in pool.analyses for term in each.title_terms.split() if term in pool.columns}
    weights[list(titled)] *= 1 + P["tterm"]
    if P["mu"]:
        mu=weights/weights.sum()*P["mu"]
        return mu/(1+mu)
    return weights / weights.max()
