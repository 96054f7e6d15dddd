"""Reports into groups by what they claim. Every member says what its group's label says, or a near-synonym."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from summarizer.patterns.kinship import kinship, usual_form, usual_noun
from summarizer.patterns.table import Claims, Column
from summarizer.ranking.vectors import Flags, Floats, Ints, distinct, ratio, sums
from summarizer.text.claims import DENIED, MARKS

MIN_REPORTS = 2

_BOUND_SHARE, _SOME_SHARE, _UNDERSTOOD_SHARE = 0.6, 0.3, 0.8
_COMMON_SHARE, _COMMON_REPORTS = 0.15, 3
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
    are_denied: Flags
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
        """The commonest kinds among the best claims of some reports. One that tells two omissions counts for both."""
        is_in = np.zeros(self.claims.reports, dtype=bool)
        is_in[reports] = True
        rows = np.flatnonzero(is_in[self.claims.owners] & (self.shares > 0.5))
        rows = np.union1d(self._firsts(rows), rows[self.are_denied[rows]])
        _, firsts = np.unique(self.claims.owners[rows] * len(self.names) + self.kinds[rows], return_index=True)
        return self._largest(rows[np.sort(firsts)], most, least)

    def _firsts(self, rows: Ints) -> Ints:
        firsts: Ints = rows[np.diff(self.claims.owners[rows], prepend=-1) > 0]
        return firsts

    def _largest(self, rows: Ints, most: int, least: int) -> list[Group]:
        kinds = self.kinds[rows]
        counts = np.bincount(kinds)
        order = np.argsort(-counts, kind="stable")[:most].tolist()
        return [Group(self.names[at][0], self.names[at][1], rows[kinds == at]) for at in order if counts[at] >= least]


def sort_claims(claims: Claims, asked: frozenset[str], *, are_events: bool, barred: Flags | None = None) -> Sorted:
    """Of claims `in_usual_words`. One that only repeats the terms `asked` for, or is `barred`, cannot count."""
    is_outcome = claims.predicates.where(kinship().outcomes.__contains__)
    is_alone = np.bincount(claims.owners[~is_outcome], minlength=claims.reports)[claims.owners] == 0
    is_asked = claims.predicates.where(lambda name: name.strip(MARKS) in asked)
    is_alone &= are_events and is_alone.sum() >= max(_COMMON_SHARE * claims.reports, is_asked.sum())
    weights = claims.weights * (~is_outcome | is_alone) * (True if barred is None else ~barred)
    best = np.zeros(claims.reports)
    np.maximum.at(best, claims.owners, weights)
    shares = ratio(weights, best[claims.owners])
    predicates, subjects, noun_names = claims.predicates.numbers, claims.subjects, claims.subjects.names
    nouns, is_whole = _telling_subjects(claims, shares**3, are_events)

    # Among the hits for 墜落, that someone fell is no news. From where, or what fell, is.
    if is_asked.any():
        nears = Column.of(claims.nears)
        noun_names = subjects.names + nears.names
        by_subject = subjects.numbers * subjects.where(lambda name: name.removesuffix("を") not in asked)
        is_place = nears.where(lambda name: bool(name) and name[-1] not in "がはも" and _noun(name) not in asked)
        is_origin = is_place & nears.where(lambda name: name.endswith("から"))
        if (is_asked & is_origin).sum() >= _SOME_SHARE * (is_asked & is_place).sum():
            is_place = is_origin  # all who fall land on the ground
        is_place &= nears.where(lambda name: _noun(name) not in kinship().anywhere)
        as_subject = {f"{name}を": at for at, name in enumerate(subjects.names)}  # 頭部を挟まれた is 頭部が挟まれた
        places = np.array([as_subject.get(name, at) for at, name in enumerate(nears.names, len(subjects.names))])
        others = np.where(subjects.numbers > 0, by_subject, places[nears.numbers] * is_place)
        nouns, is_whole = np.where(is_asked, others, nouns), np.where(is_asked, others > 0, is_whole)
        # The best of a report's other claims then takes the place of the one that says nothing.
        left = np.zeros(claims.reports)
        np.maximum.at(left, claims.owners, shares * is_whole)
        shares = np.where(np.isin(claims.owners, claims.owners[is_asked]), ratio(shares, left[claims.owners]), shares)

    keys, kinds = distinct(predicates * len(noun_names) + nouns)
    names = [
        (claims.predicates.names[key // len(noun_names)], noun_names[key % len(noun_names)]) for key in keys.tolist()
    ]
    return Sorted(claims, kinds, shares * is_whole, claims.predicates.where(_is_denied), names)


def in_usual_words(claims: Claims) -> Claims:
    """One name for near-synonyms. Where others have the parts, 油漏れ is 油 and 漏れ, and a 小箱 is a 箱."""
    written, subjects = claims.predicates, claims.subjects
    verbs, nouns = set(written.names), dict(zip(subjects.names, np.bincount(subjects.numbers).tolist(), strict=False))
    forms = [
        (usual_form(name[1:])[0], name[0]) if name[2:] and name[0] in nouns and name[1:] in verbs else usual_form(name)
        for name in written.names
    ]
    heads = [_head(name, nouns) for name in subjects.names] + [each and usual_noun(each) for _, each in forms]
    usual, named = Column.of([name for name, _ in forms]), Column.of(heads)
    implied, predicates = named.numbers[len(subjects.names) + written.numbers], usual.numbers[written.numbers]
    return replace(
        claims,
        predicates=_as_said_of_people(claims, Column(predicates, usual.names)),
        subjects=Column(np.where(implied > 0, implied, named.numbers[subjects.numbers]), named.names),
    )


def _as_said_of_people(claims: Claims, usual: Column) -> Column:
    """落下 is said of things and of people, and only in the second use is it 墜落."""
    known, written, numbers = kinship(), claims.predicates, usual.numbers.copy()
    counts = Counter(dict(zip(usual.names, np.bincount(numbers).tolist(), strict=False)))
    may_be_of_a_thing = cache(partial(_may_be_of_a_thing, claims, usual))
    for name, first in known.of_people.items():
        if name in written.names and counts[first] > counts[own := usual_form(name)[0]]:
            is_of_people = (written.numbers == written.names.index(name)) & (claims.subjects.numbers == 0)
            if own in known.damage:
                is_of_people &= ~may_be_of_a_thing(first)
            numbers[is_of_people] = usual.names.index(first)
    return Column(numbers, usual.names)


def _may_be_of_a_thing(claims: Claims, usual: Column, accident: str) -> Flags:
    """The claims that name no person, in reports that name a thing or another accident: 荷が外れて落下し、激突した."""
    tells_of_one = claims.subjects.where(lambda each: bool(each) and each[-1] != "を")
    tells_of_one |= usual.where((kinship().accidents - {accident}).__contains__)
    is_named = Column.of(claims.nears).where(lambda each: each.endswith(("が", "は", "も")))
    return np.isin(claims.owners, claims.owners[tells_of_one]) & ~is_named


def _head(name: str, counts: Mapping[str, int]) -> str:
    """The commoner noun that a compound ends in, or else itself."""
    for end in _ends(name):
        if counts.get(end, 0) > counts.get(name, 0):
            return usual_noun(end)
    return usual_noun(name)


@lru_cache(maxsize=50_000)
def _ends(name: str) -> tuple[str, ...]:
    """Its last kanji, or three or more of its last kana."""
    noun = name.removesuffix("を")
    return tuple(name[at:] for at in (range(1, len(noun) - 2) if noun[-1:] < "一" else [len(noun) - 1]))


def _is_denied(predicate: str) -> bool:
    return predicate.startswith(DENIED)


def _noun(near: str) -> str:
    return near[: -2 if near.endswith("から") else -1]


def _telling_subjects(claims: Claims, votes: Floats, are_events: bool) -> tuple[Ints, Flags]:
    """Each claim's subject where its kind should name it, else 0; and whether the claim is whole without more."""
    predicates, names = claims.predicates.numbers, claims.predicates.names
    # 安定性を損なう is 安定性が損なわれる.
    places = {name: at for at, name in enumerate(claims.subjects.names)}
    subjects = np.array([places.get(name.removesuffix("を"), at) for name, at in places.items()])[
        claims.subjects.numbers
    ]
    sizes, with_subject = sums(predicates, votes, len(names)), sums(predicates, votes * (subjects > 0), len(names))
    _, pairs = distinct(predicates * len(claims.subjects.names) + subjects)
    alike = sums(pairs, votes)[pairs] * (subjects > 0)
    is_common = alike >= np.maximum(_COMMON_SHARE * sizes[predicates], _COMMON_REPORTS)
    # Where nearly all name one subject, those that leave it out mean it too.
    is_understood = is_common & (alike >= _UNDERSTOOD_SHARE * with_subject[predicates])
    understood = np.zeros(len(names), dtype=np.int64)
    understood[predicates[is_understood]] = subjects[is_understood]

    takes_object = claims.subjects.where(lambda name: name.endswith("を"))
    is_denied = np.array(list(map(_is_denied, names)))
    needs = ratio(with_subject, sizes) >= np.where(is_denied & (understood > 0), _SOME_SHARE, _BOUND_SHARE)
    needs |= ratio(sums(predicates, votes * takes_object, len(names)), sizes) >= _SOME_SHARE  # 失う what?
    if are_events:
        known, are_varied = kinship(), 2 * sums(predicates, votes * is_common, len(names)) < sizes
        for at in np.flatnonzero(needs & ~is_denied).tolist():
            term = names[at].strip(MARKS)
            needs[at] = not (term in known.accidents or (term in known.damage and are_varied[at]))
    else:
        needs |= is_denied & (with_subject > 0)  # 使用していなかった is no cause without what
    needs |= np.array([name in kinship().vague for name in names])
    nouns = np.where(subjects > 0, subjects, understood[predicates]) * needs[predicates]
    return nouns, ~needs[predicates] | (nouns > 0)
