"""All of a query's hits taken together: their patterns, their facets and their periods."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial
from itertools import compress
from typing import Any, Self

import numpy as np

from indexer.store.protocol import Store
from indexer.store.queries import MAX_DEPTH, Filters, Query
from indexer.store.records import MAX_NAME_CHARS, Record, metadata_key
from summarizer.analysis import Analysis, text_terms
from summarizer.cases import Cases, id_of
from summarizer.errors import Message
from summarizer.patterns import USUAL_PATTERNS, Pattern, check_max_patterns
from summarizer.patterns.facets import Facet, Values, facets_json, ranked
from summarizer.patterns.finding import Branch, Findings, group_cases
from summarizer.patterns.incidents import are_reports, cover_enough, may_be_incidents
from summarizer.patterns.periods import Period
from summarizer.patterns.rises import Peers
from summarizer.patterns.wording import Source
from summarizer.ranking.vectors import Flags
from summarizer.text.tokens import tokenizer_for

MAX_EXAMINED = MAX_DEPTH
OTHER = "-"  # the key of the reports that are in no pattern
WITHIN = "/"  # joins a pattern's key and that of one of its causes or actions


@dataclass(frozen=True, slots=True)
class Survey:
    """`ids` are the hits that were examined: all `total`, or an even sample. Patterns count only these.

    `facets` count all hits. `sources` holds the documents that are quoted.
    `are_incidents`: the hits are separate incidents, whose summary follows the patterns.
    """

    total: int = 0
    ids: tuple[str, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    facets: tuple[Facet, ...] = ()
    sources: Mapping[str, Record] = field(default_factory=dict)
    are_incidents: bool = False

    @property
    def examined(self) -> int:
        return len(self.ids)

    @property
    def other(self) -> int:
        return self.examined - sum(each.count for each in self.patterns)

    @property
    def notice(self) -> Message | None:
        """To be shown wherever a pattern's count is."""
        if self.examined >= self.total:
            return None
        key = "Patterns are counted in an even sample: {examined:,} of the {total:,} hits."
        return Message(key, examined=self.examined, total=self.total)

    @property
    def trend_notice(self) -> Message | None:
        """To be shown beside the patterns' periods."""
        unplaced = sum(each.count - each.placed for each in self.patterns if each.periods)
        return Message("Left out for want of a date that fits a period: {n:,}.", n=unplaced) if unplaced else None

    def to_json(self, query: str) -> dict[str, Any]:
        """The answer of `matome patterns --json` and of `/api/patterns`."""
        return {
            "query": query,
            "total": self.total,
            "examined": self.examined,
            "other": self.other,
            "patterns": [each.to_json() for each in self.patterns],
            "facets": facets_json(self.facets),
        }


def matching_ids(store: Store, query: Query) -> frozenset[str]:
    """Of all the hits, or of their sample."""
    return frozenset(map(id_of, store.cases(query, MAX_EXAMINED)[1]))


class Surveyor:
    """Groups a query's hits once. The groups can then be counted under narrower filters, and stay the same groups.

    `analyses` are those of the best hits.
    """

    def __init__(
        self,
        store: Store,
        query: Query,
        dictionary: tuple[str, ...],
        analyses: Sequence[Analysis] = (),
        max_patterns: int = USUAL_PATTERNS,
    ) -> None:
        check_max_patterns(max_patterns)
        self._store, self._query, self._analyses, self._most = store, query, analyses, max_patterns
        self._tokenizer = tokenizer_for(dictionary)
        self._total, encoded = store.cases(query, MAX_EXAMINED)
        self._cases = Cases.decode(encoded)
        self._values = Values.of(self._cases.metadata)
        self._shown_by: dict[str, Flags] = {}
        self.sources: dict[str, Record] = {}

    @cached_property
    def _branches(self) -> tuple[Branch, ...]:
        return group_cases(self._cases, text_terms(self._query.text, self._tokenizer), self._most)

    @property
    def are_reports(self) -> bool:
        return are_reports(self._cases)

    @property
    def has_patterns(self) -> bool:
        return bool(self._branches)

    @cached_property
    def are_incidents(self) -> bool:
        return may_be_incidents(self._cases, self._analyses) and cover_enough(
            sum(len(each.reports) for each in self._branches), len(self._cases)
        )

    def survey(self, filters: Filters | None = None, *, with_patterns: bool = True) -> Survey:
        """Of the hits that also meet `filters`, which must be no wider than the query's own."""
        filters = filters or self._query.filters
        survey = self.patterned(filters) if with_patterns else self._counted(filters)
        facets = self._values.facets(self._shown(filters))
        if survey.total > survey.examined and facets:
            keys = [metadata_key(each.name, each.value) for each in facets]
            counts = self._store.metadata_counts(replace(self._query, filters=filters), keys)
            facets = ranked({each[:2]: counts[key] for each, key in zip(facets, keys, strict=True) if key in counts})
        return replace(survey, facets=facets)

    def patterned(self, filters: Filters) -> Survey:
        """As `survey`, without the facets, for which every hit is visited."""
        survey = self._counted(filters)
        if not self._branches:
            return survey
        findings = self._findings(self._branches, self._shown(filters))
        patterns = findings.patterns(self._values, partial(self._count_since, filters))
        return replace(survey, patterns=patterns, sources=dict(self.sources), are_incidents=self.are_incidents)

    def regrouped(self, max_patterns: int) -> Self:
        """The same hits, which are not read again, in up to so many patterns."""
        other = copy(self)
        other._most = max_patterns
        for grouped in ("_branches", "_by_key", "are_incidents"):
            vars(other).pop(grouped, None)
        return other

    def _counted(self, filters: Filters) -> Survey:
        return Survey(self._total_under(filters), tuple(compress(self._cases.ids, self._shown(filters))))

    def members(self, key: str) -> tuple[str, ...] | None:
        """The ids that a key names: a pattern's, OTHER, or a pattern's and its part's joined by WITHIN."""
        if key == OTHER:
            is_other = np.ones(len(self._cases), dtype=bool)
            for each in self._branches:
                is_other[each.reports] = False
            return tuple(compress(self._cases.ids, is_other))
        branch = self._by_key.get(key)
        return tuple(self._cases.ids[at] for at in branch.reports.tolist()) if branch else None

    def label(self, key: str) -> str | None:
        branch = self._by_key.get(key)
        return branch.label if branch else None

    @cached_property
    def _by_key(self) -> dict[str, Branch]:
        parts = {
            each.key + WITHIN + part.key: part for each in self._branches for part in (*each.causes, *each.actions)
        }
        return parts | {each.key: each for each in self._branches}

    def timeline(self, filters: Filters) -> tuple[Period, ...]:
        """The periods count all hits. Each has an event of a pattern that is large in it."""
        shown = self._shown(filters)
        is_sample = self._total_under(filters) > shown.sum()
        dates = self._store.date_counts(replace(self._query, filters=filters)) if is_sample else None
        return self._findings(self._branches, shown, dates).timeline()

    def _findings(self, branches: Sequence[Branch], shown: Flags, dates: Mapping[date, int] | None = None) -> Findings:
        dates = dates or Counter(filter(None, compress(self._cases.dates, shown)))
        return Findings(self._cases, branches, shown, dates, self._fetch, self._tokenizer)

    def _shown(self, filters: Filters) -> Flags:
        if filters == self._query.filters:
            return np.ones(len(self._cases), dtype=bool)
        if (key := repr(filters)) not in self._shown_by:
            # The sample comes first in the store's order, so the narrower hits' first cases include all of its own.
            ids = matching_ids(self._store, replace(self._query, filters=filters))
            self._shown_by[key] = np.fromiter(map(ids.__contains__, self._cases.ids), np.bool_, len(self._cases))
        return self._shown_by[key]

    def _total_under(self, filters: Filters) -> int:
        if self._total == len(self._cases):
            return int(self._shown(filters).sum())
        is_own = filters == self._query.filters
        return self._total if is_own else self._store.search(replace(self._query, filters=filters), 0, 0).total

    def _count_since(self, filters: Filters, peers: Peers, days: Sequence[date]) -> list[int]:
        """Among all that the filters alone would find, which is what a rise is measured against."""
        names = tuple([name[:MAX_NAME_CHARS] for name in peers.names])
        wider = replace(filters, kind=peers.kind, names=names, ids=None, changed_since=None)
        return self._store.counts_since(wider, days)

    def _fetch(self, ids: Sequence[str]) -> dict[str, Source]:
        if wanted := tuple(each for each in ids if each not in self.sources):
            hits = self._store.search(Query(filters=Filters(ids=wanted)), 0, len(wanted) + 1).hits
            self.sources |= {hit.record.id: hit.record for hit in hits}
        records = [self.sources[each] for each in ids if each in self.sources]
        return {each.id: Source(each.document, Analysis.decode(each.analysis)) for each in records}
