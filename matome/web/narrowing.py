"""From the search page's address to its hits: by the query and the filters, and then by a pattern or a subtopic.

Patterns and subtopics depend on the hits that they are found among. So the address keeps the filters under which
one was chosen, and later filters only take reports out of it. That is why a count equals what its click gives.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from indexer.store.protocol import Store
from indexer.store.queries import Filters
from matome.web.search_form import SearchForm
from summarizer.summary import Subtopic, Summary
from worker.search.hits import Found, SearchRequest, SummaryOptions, find, summarize_found, surveyor_of
from worker.search.patterns import Survey, Surveyor, matching_ids


@dataclass(frozen=True, eq=False)
class Narrowing:
    """`whole` has the hits that the patterns or subtopics are found among."""

    store: Store
    form: SearchForm
    request: SearchRequest
    whole: Found

    @cached_property
    def surveyor(self) -> Surveyor:
        return surveyor_of(self.store, self.whole)

    @cached_property
    def has_patterns(self) -> bool:
        return self._can_narrow and self.surveyor.are_reports and self.surveyor.has_patterns

    @cached_property
    def survey(self) -> Survey:
        """Under all the filters, but not narrowed."""
        return self.surveyor.survey(self.request.filters, with_patterns=self.has_patterns)

    @cached_property
    def whole_summary(self) -> Summary:
        return summarize_found(self.whole, SummaryOptions(self.form.length()))

    @cached_property
    def subtopics(self) -> tuple[Subtopic, ...]:
        """Each with those of its documents that meet all the filters."""
        found = self.whole_summary.subtopics if self._can_narrow and not self.has_patterns else ()
        if not found or self.whole.query.filters == self.request.filters:
            return found
        ids = tuple({id_: None for each in found for id_ in each.document_ids})
        kept = matching_ids(self.store, replace(self.whole.query, filters=replace(self.request.filters, ids=ids)))
        return tuple(Subtopic(each.label, tuple(filter(kept.__contains__, each.document_ids))) for each in found)

    @cached_property
    def members(self) -> tuple[str, ...] | None:
        """None where nothing is chosen, or what was chosen is gone."""
        if not self.form.sub:
            return None
        if self.has_patterns:
            return self.surveyor.members(self.form.sub)
        return next((each.document_ids for each in self.subtopics if each.label == self.form.sub), None)

    @property
    def label(self) -> str | None:
        """Of what is chosen. The reports that are in no pattern have none."""
        return self.surveyor.label(self.form.sub) if self.has_patterns else self.form.sub

    @property
    def filters(self) -> Filters:
        return replace(self.request.filters, ids=self.members)

    @cached_property
    def found(self) -> Found:
        """The hits that the address stands for."""
        if self.members is None:
            return self.whole
        found = find(self.store, replace(self.request, filters=self.filters))
        # A subtopic's label joins the query, so that the summary turns toward it.
        text = found.query.text if self.has_patterns else f"{found.query.text} {self.form.sub}"
        return replace(found, query=replace(found.query, text=text))

    @property
    def _can_narrow(self) -> bool:
        # Similar cases are the nearest few under whatever filters, so no count of them would hold.
        return bool(self.whole.total) and self.whole.match != "similar" and not self.form.is_blank


def narrow(store: Store, form: SearchForm, offset: int, limit: int) -> Narrowing:
    request = SearchRequest(form.q, form.filters(), offset, limit, order=form.ordering())
    if form.sub:
        narrowing = Narrowing(store, form, request, find(store, SearchRequest(form.q, form.scope(), limit=0)))
        if narrowing.members is not None:
            return narrowing
    return Narrowing(store, replace(form, sub="", among=""), request, find(store, request))
