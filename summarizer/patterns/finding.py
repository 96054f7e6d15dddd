"""From cases to patterns: group them all, then count, test and quote those that are shown."""

import datetime
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from summarizer.cases import Cases
from summarizer.gist import FIELDS, Wording
from summarizer.patterns import wording
from summarizer.patterns.facets import Values
from summarizer.patterns.grouping import MIN_REPORTS, Group, in_usual_words, sort_claims
from summarizer.patterns.kinship import kinship, usual_form, usual_noun
from summarizer.patterns.labels import label_of
from summarizer.patterns.pattern import Pattern
from summarizer.patterns.periods import Period, periods_of
from summarizer.patterns.rises import CountPeers, Rises
from summarizer.patterns.table import Claims
from summarizer.ranking.vectors import Flags, Ints
from summarizer.summary import SummarySentence
from summarizer.text.claims import MARKS
from summarizer.text.tokens import Tokenizer

MAX_PARTS = 3  # the causes of a pattern, and likewise its actions
_FAIR_SHARE = 0.5
_SPARES = 3
_FEW_REPORTS = 10  # among fewer, an action that was taken once is worth showing

Dates = Mapping[datetime.date, int]
Fetch = Callable[[Sequence[str]], Mapping[str, wording.Source]]


@dataclass(frozen=True, slots=True, eq=False)
class Branch:
    """A labelled group, with the groups of its reports' causes and actions."""

    claims: Claims
    group: Group
    label: str
    key: str
    causes: tuple["Branch", ...] = ()
    actions: tuple["Branch", ...] = ()

    @property
    def reports(self) -> Ints:
        return self.claims.owners[self.group.rows]

    def among(self, shown: Flags) -> "Branch":
        group = self.group._replace(rows=self.group.rows[shown[self.reports]])
        return Branch(self.claims, group, self.label, self.key, _among(self.causes, shown), _among(self.actions, shown))


def _among(branches: Sequence[Branch], shown: Flags) -> tuple[Branch, ...]:
    narrowed = [each for branch in branches if len((each := branch.among(shown)).reports)]
    return tuple(sorted(narrowed, key=lambda each: -len(each.reports)))


def group_cases(cases: Cases, asked: Collection[str], most: int) -> tuple[Branch, ...]:
    """`asked` are the query's terms."""
    asked = frozenset(each for term in asked for each in (term, usual_noun(term), *usual_form(term)) if each)
    told_events = Claims.of(_beyond_the_query(cases, asked))
    told_causes, told_actions = Claims.of(cases.causes), Claims.of(cases.actions)
    events, causes, actions = map(in_usual_words, (told_events, told_causes, told_actions))
    nouns = (*events.subjects.names, *kinship().nouns) if asked else ()
    asked |= {usual_noun(each) for each in nouns if each[2:] and each[:-1] in asked}  # 減速機 has the one term 減速
    groups = sort_claims(events, asked, are_events=True).groups(most)
    # A report often tells its event and its cause in one clause. The event is not its own cause.
    told = np.full(len(cases), -1)
    places = {name: place for place, name in enumerate(events.predicates.names)}
    for group in groups:
        told[events.owners[group.rows]] = events.predicates.numbers[group.rows]
    as_events = np.array([places.get(name, -2) for name in causes.predicates.names])[causes.predicates.numbers]
    by_cause = sort_claims(causes, frozenset(), are_events=False, barred=as_events == told[causes.owners])
    by_action = sort_claims(actions, frozenset(), are_events=False)

    def labelled(claims: Claims, found: Sequence[Group], role: str = "") -> tuple[Branch, ...]:
        return tuple(Branch(claims, each, label_of(claims, each), role + each.key) for each in found)

    def least_actions(branch: Branch) -> int:
        return 1 if len(branch.reports) < _FEW_REPORTS else MIN_REPORTS

    return tuple(
        replace(
            branch,
            causes=labelled(told_causes, by_cause.groups_within(branch.reports, MAX_PARTS, MIN_REPORTS), "cause "),
            actions=labelled(
                told_actions, by_action.groups_within(branch.reports, MAX_PARTS, least_actions(branch)), "action "
            ),
        )
        for branch in labelled(told_events, groups)
    )


def _beyond_the_query(cases: Cases, asked: frozenset[str]) -> Sequence[str]:
    """The events. Among the hits for 停止, what keeps happening is also what led to the stop."""
    mains = [line.partition("\t")[0] for line in cases.events] if asked else []
    repeats = {each for each in set(mains) if usual_form(each)[0].strip(MARKS) in asked}
    if not repeats:
        return cases.events
    lines = zip(mains, cases.events, cases.causes, strict=True)
    return [
        f"{event}\t{cause}" if cause and main in repeats and not _has_a_mishap(event, repeats) else event
        for main, event, cause in lines
    ]


def _has_a_mishap(event: str, repeats: set[str]) -> bool:
    """Besides the one that was asked for."""
    others = (usual_form(each)[0] for each in event.split("\t")[::FIELDS] if each not in repeats)
    return any(each in kinship().damage or each in kinship().accidents for each in others)


class Findings:
    """The patterns of `branches` among the cases that are `shown`, in the periods that `dates` make.

    `fetch` gives the few documents that are quoted.
    """

    def __init__(
        self, cases: Cases, branches: Sequence[Branch], shown: Flags, dates: Dates, fetch: Fetch, tokenizer: Tokenizer
    ) -> None:
        self._cases, self._shown, self._fetch, self._tokenizer = cases, shown, fetch, tokenizer
        self._branches = _among(branches, shown)
        self.periods, places = periods_of(dates)
        self._places = np.array([places.get(date, -1) if date else -1 for date in cases.dates], dtype=np.int64)
        self._days = np.array([date.toordinal() if date else 0 for date in cases.dates], dtype=np.int64)

    def patterns(self, values: Values, count_peers: CountPeers) -> tuple[Pattern, ...]:
        branches, rises = self._branches, Rises(self._cases, self._days, self._shown, count_peers)
        parts = [part for each in branches for part in (*each.causes, *each.actions)]
        rows = self._central(branches) + [wording.plainest_row(each.claims, each.group) for each in parts]
        quoted = self._quoted([*branches, *parts], rows, len(branches))

        def counted(found: Sequence[Branch], may_rise: bool) -> Iterator[Pattern]:
            for branch in filter(quoted.__contains__, found):
                days = self._days[reports := branch.reports]
                rising = may_rise and rises.is_rising(reports, sum(len(each.group.rows) for each in found))
                yield Pattern(
                    branch.label,
                    tuple(map(self._cases.ids.__getitem__, reports[np.argsort(-days, kind="stable")].tolist())),
                    quoted[branch],
                    tuple(counted(branch.causes, rising)),
                    tuple(counted(branch.actions, False)),
                    self._counted_periods(reports),
                    rising,
                    values.standouts(self._flags(reports), self._shown, len(found)) if found is branches else (),
                    branch.key,
                )

        return tuple(counted(branches, True))

    def timeline(self) -> tuple[Period, ...]:
        """The periods, each with an event of its largest pattern, or of one nearly as large that was told less."""
        leading: dict[int, Branch] = {}
        told: Counter[str] = Counter()
        for number in range(len(self.periods)):
            is_inside = self._places == number
            inside = _among([replace(each, causes=(), actions=()) for each in self._branches], is_inside)
            if fair := [each for each in inside if len(each.reports) >= _FAIR_SHARE * len(inside[0].reports)]:
                leading[number] = min(fair, key=lambda each: told[each.label])
                told[leading[number].label] += 1
        branches = list(leading.values())
        quoted = self._quoted(branches, self._central(branches), len(branches))
        keys = {
            number: replace(quoted[each], label=each.label, count=len(each.reports))
            for number, each in leading.items()
            if each in quoted
        }
        return tuple(replace(period, key=keys.get(number)) for number, period in enumerate(self.periods))

    def _central(self, branches: Sequence[Branch]) -> list[int]:
        groups = [each.group for each in branches]
        return wording.central_rows(branches[0].claims, groups, self._cases.terms) if groups else []

    def _quoted(self, branches: Sequence[Branch], rows: Sequence[int], events: int) -> dict[Branch, SummarySentence]:
        """The first so many branches are `events`. Where a report has changed meanwhile, another member is quoted."""
        found: dict[Branch, SummarySentence] = {}
        wanted = dict(zip(branches, rows, strict=True))
        spares = {each: iter(each.group.rows[:_SPARES].tolist()) for each in branches}
        while wanted:
            ids = {each: self._cases.ids[each.claims.owners[row]] for each, row in wanted.items()}
            sources = self._fetch(list(dict.fromkeys(ids.values())))
            for branch, row in wanted.items():
                source, words = sources.get(ids[branch]), branch.claims.wording(row)
                if source and wording.is_in(source, words):
                    found[branch] = self._quote(source, words, branch in branches[:events])
            wanted = {each: row for each in wanted if each not in found and (row := next(spares[each], -1)) >= 0}
        return found

    def _quote(self, source: wording.Source, words: Wording, is_event: bool) -> SummarySentence:
        return wording.quote_event(source, words, self._tokenizer) if is_event else wording.quote_clause(source, words)

    def _counted_periods(self, reports: Ints) -> tuple[Period, ...]:
        counts = np.bincount(self._places[reports] + 1, minlength=len(self.periods) + 1)[1:].tolist()
        return tuple(Period(each.first, each.last, each.unit, n) for each, n in zip(self.periods, counts, strict=True))

    def _flags(self, reports: Ints) -> Flags:
        flags = np.zeros(len(self._cases), dtype=bool)
        flags[reports] = True
        return flags
