"""Reports into groups by what they claim. Every member says what its group's label says, or a near-synonym."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from summarizer.patterns.kinship import is_trouble_by_itself, likeness
from summarizer.patterns.table import Claims, Column
from summarizer.ranking.vectors import Flags, Floats, Ints, distinct, ratio, sums
from summarizer.text.claims import MARKS

MIN_REPORTS = 2

_COMPARED_PREDICATES, _LEADERS = 100, 30
_SUBJECT_GAP, _ENOUGH_TO_TELL = 0.35, 4
_BOUND_SHARE = 0.6
_OWN_GROUP_SHARE, _OWN_GROUP_REPORTS = 0.15, 3
_PULL = 0.25


class Group(NamedTuple):
    """`rows` has one claim of each member. They share `predicate` or its near-synonyms, and `noun` if there is one."""

    predicate: str
    noun: str
    rows: Ints

    @property
    def key(self) -> str:
        return f"{self.noun} {self.predicate}".strip()


@dataclass(frozen=True, slots=True, eq=False)
class Sorted:
    """Each claim's `kind`, which is a place in `names`, and its `share` of its report's best: 0 if it cannot count."""

    claims: Claims
    kinds: Ints
    shares: Floats
    names: list[tuple[str, str]]

    def groups(self, most: int) -> list[Group]:
        """The commonest kinds, largest first. A report whose best claim is of none of them may join by its next."""
        rows = np.flatnonzero(self.shares)
        sizes = sums(self.kinds[rows], self.shares[rows] ** 3, len(self.names))
        scores = self.shares * sizes[self.kinds] ** _PULL
        rows = rows[np.lexsort((-scores[rows], self.claims.owners[rows]))]
        # Fewer and fewer kinds compete, so that the reports of those that drop out can go to the others.
        for keep in (2 * most, most + most // 2, most, most):
            is_kept = np.zeros(len(sizes), dtype=bool)
            is_kept[np.argsort(-sizes, kind="stable")[:keep]] = True
            is_kept &= sizes >= (MIN_REPORTS if keep == most else 0)
            picked = self._firsts(rows[is_kept[self.kinds[rows]]])
            sizes = sums(self.kinds[picked], np.ones(len(picked)), len(sizes))
        return self._largest(picked, most, MIN_REPORTS)

    def groups_within(self, reports: Ints, most: int, least: int) -> list[Group]:
        """The commonest kinds among the best claims of some reports."""
        is_in = np.zeros(self.claims.reports, dtype=bool)
        is_in[reports] = True
        return self._largest(self._firsts(np.flatnonzero(is_in[self.claims.owners] & (self.shares > 0.5))), most, least)

    def _firsts(self, rows: Ints) -> Ints:
        firsts: Ints = rows[np.diff(self.claims.owners[rows], prepend=-1) > 0]
        return firsts

    def _largest(self, rows: Ints, most: int, least: int) -> list[Group]:
        kinds = self.kinds[rows]
        counts = np.bincount(kinds)
        order = np.argsort(-counts, kind="stable")[:most].tolist()
        return [Group(self.names[at][0], self.names[at][1], rows[kinds == at]) for at in order if counts[at] >= least]


def sort_claims(claims: Claims, asked: frozenset[str], *, are_events: bool, barred: Flags | None = None) -> Sorted:
    """A claim that only repeats the terms `asked` for cannot count, and neither can one that is `barred`."""
    claims = _with_compounds_opened(claims)
    best = np.zeros(claims.reports)
    weights = claims.weights if barred is None else claims.weights * ~barred
    np.maximum.at(best, claims.owners, weights)
    shares = ratio(weights, best[claims.owners])
    votes = shares**3
    predicates = _leading_predicates(claims, votes)
    nouns, is_whole = _telling_subjects(claims, predicates, votes, are_events)
    subjects, nears = claims.subjects, claims.nears

    # Among the hits for 墜落, that someone fell is no news. From where, or what fell, is.
    is_asked = np.isin(predicates, predicates[claims.predicates.where(lambda name: name.strip(MARKS) in asked)])
    if is_asked.any():
        by_subject = subjects.numbers * subjects.where(lambda name: name.removesuffix("を") not in asked)
        is_place = nears.where(lambda name: bool(name) and name[-1] not in "がはも" and _noun(name) not in asked)
        others = np.where(subjects.numbers > 0, by_subject, (nears.numbers + len(subjects.names)) * is_place)
        nouns, is_whole = np.where(is_asked, others, nouns), np.where(is_asked, others > 0, is_whole)

    noun_names = subjects.names + nears.names
    keys, kinds = distinct(predicates * len(noun_names) + nouns)
    names = [
        (claims.predicates.names[key // len(noun_names)], noun_names[key % len(noun_names)]) for key in keys.tolist()
    ]
    return Sorted(claims, kinds, shares * is_whole, names)


def _with_compounds_opened(claims: Claims) -> Claims:
    """Where other reports have the parts: 油漏れ is 油 and 漏れ, and a 小箱 is a 箱."""
    predicates, subjects = claims.predicates, claims.subjects
    verbs, nouns = ({name: at for at, name in enumerate(each.names) if name} for each in (predicates, subjects))
    to_predicate, to_subject = np.arange(len(predicates.names)), np.zeros(len(predicates.names), dtype=np.int64)
    for name, at in verbs.items():
        if len(name) > 2 and name[0] in nouns and name[1:] in verbs:
            to_predicate[at], to_subject[at] = verbs[name[1:]], nouns[name[0]]
    counts, to_head = np.bincount(subjects.numbers, minlength=len(subjects.names)).tolist(), [0]
    for name, at in nouns.items():
        head = nouns.get(name[-1], at)
        to_head.append(head if counts[head] > counts[at] else at)
    opened = to_subject[predicates.numbers]
    return replace(
        claims,
        predicates=Column(to_predicate[predicates.numbers], predicates.names),
        subjects=Column(np.where(opened > 0, opened, np.array(to_head)[subjects.numbers]), subjects.names),
    )


def _noun(near: str) -> str:
    return near[: -2 if near.endswith("から") else -1]


def _leading_predicates(claims: Claims, votes: Floats) -> Ints:
    """For each claim, the commonest near-synonym of its predicate."""
    names, numbers = claims.predicates.names, claims.predicates.numbers
    sizes, has_subject = sums(numbers, votes, len(names)), claims.subjects.numbers > 0
    leader_of = np.arange(len(names))
    leaders: list[int] = []
    for number in np.argsort(-sizes, kind="stable")[: min(_COMPARED_PREDICATES, np.count_nonzero(sizes))].tolist():
        kin = [(alike, leader) for leader in leaders if (alike := likeness(names[number], names[leader]))]
        if kin:
            leader_of[number] = max(kin)[1]
        elif len(leaders) < _LEADERS:
            leaders.append(number)
    # 落下 is said of things and of people, and only in the second use is it 墜落.
    of_things = ratio(sums(numbers, votes * has_subject, len(names)), sizes)
    gap = (of_things - of_things[leader_of])[numbers]
    is_apart = np.where(has_subject, gap, -gap) > _SUBJECT_GAP
    is_apart &= np.minimum(sizes, sizes[leader_of])[numbers] >= _ENOUGH_TO_TELL
    return np.where(is_apart, numbers, leader_of[numbers])


def _telling_subjects(claims: Claims, predicates: Ints, votes: Floats, are_events: bool) -> tuple[Ints, Flags]:
    """Each claim's subject where its kind should name it, else 0; and whether the claim is whole without more."""
    subjects, names = claims.subjects.numbers, claims.predicates.names
    sizes = sums(predicates, votes, len(names))
    is_bound = ratio(sums(predicates, votes * (subjects > 0), len(names)), sizes) >= _BOUND_SHARE
    needs = is_bound.copy()
    if are_events:
        needs[is_bound] = [not is_trouble_by_itself(names[each]) for each in np.flatnonzero(is_bound).tolist()]
    takes_object = claims.subjects.where(lambda name: name.endswith("を"))
    needs |= ratio(sums(predicates, votes * takes_object, len(names)), sizes) >= _BOUND_SHARE  # 負う what?
    _, pairs = distinct(predicates * len(claims.subjects.names) + subjects)
    is_common = sums(pairs, votes)[pairs] >= np.maximum(_OWN_GROUP_SHARE * sizes[predicates], _OWN_GROUP_REPORTS)
    return subjects * (needs[predicates] | (is_bound[predicates] & is_common)), ~needs[predicates] | (subjects > 0)
