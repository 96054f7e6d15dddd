"""Reports into groups by what they claim. Every member says what its group's label says, or a near-synonym."""

from typing import NamedTuple

import numpy as np

from summarizer.patterns.kinship import is_trouble_by_itself, likeness
from summarizer.patterns.table import Claims
from summarizer.ranking.vectors import Flags, Floats, Ints, distinct, ratio, sums
from summarizer.text.claims import DENIED, STATE

MIN_REPORTS = 2
P = dict(lead=24, frame=0.6, bound=0.6, share=0.3, least=0.25, pull=0.25)
_CASES = "がはもをにへとらりでの"
_CASE_OF = np.array([1, 1, 1, 2, 3, 3, 3, 4, 4, 5, 1])


class Group(NamedTuple):
    key: str
    rows: Ints
    with_noun: bool


def group(claims: Claims, asked: frozenset[str], most: int, usable: Flags, *, is_event: bool) -> list[Group]:
    if not usable.any():
        return []
    weights = claims.weights * usable
    best = np.zeros(claims.reports)
    np.maximum.at(best, claims.owners, weights)
    shares = ratio(weights, best[claims.owners])
    votes = shares**3
    kin = _kin(claims, votes)
    predicates = kin[claims.predicates.numbers]
    names = claims.predicates.names
    is_asked = np.isin(predicates, kin[[n for n, name in enumerate(names) if name.strip(DENIED + STATE) in asked]])
    nouns, valid = _nouns(claims, predicates, votes, is_event)
    width = len(claims.subjects.names) + len(claims.nears.names)
    if is_asked.any():
        own_subject = np.array([bool(n) and n.removesuffix("を") not in asked for n in claims.subjects.names])
        own_near = np.array([bool(n) and not any(n.startswith(a) for a in asked) for n in claims.nears.names])
        by_subject, by_near = own_subject[claims.subjects.numbers], own_near[claims.nears.numbers]
        other = np.where(by_subject, claims.subjects.numbers, (claims.nears.numbers + len(claims.subjects.names)) * by_near)
        nouns = np.where(is_asked, other, nouns)
        valid = np.where(is_asked, other > 0, valid)
    keys, places = distinct(predicates * width + nouns)
    rows = np.flatnonzero(valid & usable & (shares >= P["least"]))
    sizes = sums(places[rows], votes[rows], len(keys))
    chosen = np.argsort(-sizes, kind="stable")[: 2 * most]
    for keep in (most + most // 2, most, most):
        picked = _pick(claims, rows[np.isin(places[rows], chosen)], shares * sizes[places] ** P["pull"])
        counts = np.bincount(places[picked], minlength=len(keys))
        chosen = np.argsort(-counts, kind="stable")[:keep]
        chosen = chosen[counts[chosen] >= MIN_REPORTS]
    all_nouns = claims.subjects.names + claims.nears.names
    return [
        Group(f"{all_nouns[keys[at] % width]} {names[keys[at] // width]}".strip(), picked[places[picked] == at], bool(keys[at] % width))
        for at in chosen.tolist()
    ]


def _pick(claims: Claims, rows: Ints, scores: Floats) -> Ints:
    rows = rows[np.lexsort((-scores[rows], claims.owners[rows]))]
    return rows[np.diff(claims.owners[rows], prepend=-1) > 0]


def _kin(claims: Claims, votes: Floats) -> Ints:
    names, numbers = claims.predicates.names, claims.predicates.numbers
    sizes = sums(numbers, votes, len(names))
    cases = np.array([_CASE_OF[_CASES.find(near[-1])] if near else 0 for near in claims.nears.names])
    frames = sums(numbers * 6 + cases[claims.nears.numbers], votes, len(names) * 6).reshape(-1, 6)
    frames = (frames + 0.5) / (frames + 0.5).sum(axis=1, keepdims=True)
    kin = np.arange(len(names))
    leaders: list[int] = []
    for number in np.argsort(-sizes, kind="stable")[:100].tolist():
        if not sizes[number]:
            break
        alike = [(likeness(names[number], names[each]), each) for each in leaders]
        alike = [(a * np.minimum(frames[number], frames[e]).sum(), e) for a, e in alike if a and (sizes[number] < 5 or np.minimum(frames[number], frames[e]).sum() > P["frame"])]
        if alike:
            kin[number] = max(alike)[1]
        elif len(leaders) < P["lead"]:
            leaders.append(number)
    return kin


def _nouns(claims: Claims, predicates: Ints, votes: Floats, is_event: bool) -> tuple[Ints, Flags]:
    subjects, names = claims.subjects.numbers, claims.predicates.names
    sizes = sums(predicates, votes, len(names))
    bound = ratio(sums(predicates, votes * (subjects > 0), len(names)), sizes) >= P["bound"]
    stands = np.array([is_event and bool(b) and is_trouble_by_itself(name) for name, b in zip(names, bound.tolist())])
    _, pairs = distinct(predicates * len(claims.subjects.names) + subjects)
    pair_sizes = sums(pairs, votes)[pairs]
    large = (pair_sizes >= np.maximum(P["share"] * sizes[predicates], 3))
    needs = (bound & ~stands)[predicates]
    nouns = subjects * (needs | (bound[predicates] & large))
    return nouns, ~needs | (subjects > 0)
