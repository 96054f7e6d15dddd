"""The search page: the patterns or subtopics, the summary, the timeline, the facets and the hits."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from fastapi import APIRouter, Response
from markupsafe import Markup

from indexer.store.queries import Selection
from indexer.store.records import Record
from matome.language import Language
from matome.web.marks import TERM, marked
from matome.web.narrowing import Narrowing, narrow
from matome.web.refusals import refusal_for
from matome.web.search_form import HITS_PER_PAGE, LAST_PAGE, SearchForm
from matome.web.site import ThisSite
from matome.web.view import ThisView, title_of
from summarizer.errors import InputError
from summarizer.patterns.facets import Facet
from summarizer.patterns.incidents import summary_of
from summarizer.patterns.periods import Period
from summarizer.query.marks import term_spans
from summarizer.summary import Subtopic, Summary
from summarizer.text.tokens import tokenizer_for
from worker.search.hits import Found, SummaryOptions, summarize_found, surveyed
from worker.search.patterns import Survey
from worker.search.related import related_wordings
from worker.search.snippets import snippet
from worker.search.timeline import timeline

_SUGGESTED_CONDITIONS = 50
_NEARBY_PAGES = 5
_FACETS_SHOWN = 6

router = APIRouter()


@dataclass(frozen=True, slots=True)
class ShownHit:
    """`text` is the report's stored summary if `is_summary`, else a snippet.

    With no title, the summary stands as `title`, and a snippet follows only to show the words that it lacks.
    """

    record: Record
    title: Markup
    text: Markup
    is_summary: bool
    card: Mapping[str, Markup]


@dataclass(frozen=True, slots=True)
class Results:
    """`survey` and `subtopics` are what can be chosen under the filters. All else is of what is `chosen`, if any."""

    found: Found
    hits: tuple[ShownHit, ...]
    page: int
    chosen: str | None = None
    summary: Summary | None = None
    survey: Survey = field(default_factory=Survey)
    has_patterns: bool = False
    subtopics: tuple[Subtopic, ...] = ()
    periods: tuple[Period, ...] = ()
    sources: Mapping[str, Record] = field(default_factory=dict)
    related: Mapping[str, str] = field(default_factory=dict)

    @property
    def pages(self) -> int:
        return min(-(-self.found.total // HITS_PER_PAGE), LAST_PAGE)

    @property
    def linked_pages(self) -> list[int]:
        """The first, the last, and those around this one."""
        start = max(1, min(self.page - _NEARBY_PAGES // 2, self.pages - _NEARBY_PAGES + 1))
        return sorted({1, *range(start, min(start + _NEARBY_PAGES, self.pages)), self.pages})

    @property
    def facets(self) -> dict[str, list[Facet]]:
        """The values that would narrow the hits."""
        by_name: dict[str, list[Facet]] = {}
        for facet in self.found.survey.facets:
            if SearchForm.can_filter_by(facet.name) and facet.hits < self.found.total:
                by_name.setdefault(facet.name, []).append(facet)
        return dict(islice(by_name.items(), _FACETS_SHOWN))

    @property
    def conditions(self) -> list[str]:
        """The commonest metadata of the best hits, to suggest as filters."""
        pairs = Counter(pair for record in self.found.cluster for pair in record.document.metadata.items())
        short = (f"{name}={value}" for (name, value), _ in pairs.most_common() if len(name + value) < 60)
        return sorted(list(short)[:_SUGGESTED_CONDITIONS])


@router.get("/")
def search_page(site: ThisSite, view: ThisView) -> Response:
    form = SearchForm.read(view.request.query_params)
    try:
        with site.summarizing():
            narrowing = narrow(site.store, form, (form.page_number() - 1) * HITS_PER_PAGE, HITS_PER_PAGE)
            results = _results(narrowing, view.language)
    except InputError as error:
        return view.render("search.html", refusal_for(error), form=form, results=None, is_empty=False)
    is_empty = not results.found.total and not site.store.tally(Selection()).count
    is_gone = form.sub != narrowing.form.sub
    return view.render("search.html", form=narrowing.form, results=results, is_empty=is_empty, is_gone=is_gone)


def _results(narrowing: Narrowing, language: Language) -> Results:
    store, form, found = narrowing.store, narrowing.form, narrowing.found
    chosen = (narrowing.label or language.say("Other")) if form.sub else None
    plain = Results(found, _shown(found), form.page_number(), chosen)
    if form.is_blank or not found.total:
        return plain
    if found.match == "similar":
        found = surveyed(store, found)
        return replace(plain, summary=summarize_found(found, SummaryOptions(form.length())), sources=found.sources)

    surveyor, survey = narrowing.surveyor, narrowing.survey
    own = surveyor.survey(narrowing.filters, with_patterns=narrowing.has_patterns) if form.sub else survey
    found = replace(found, survey=own)
    if form.sub and own.patterns:
        (pattern,) = own.patterns
        named = ((language.say("Cause"), pattern.causes), (language.say("Action"), pattern.actions))
        parts = [replace(each, label=f"{name}: {each.label}") for name, told in named for each in told]
        summary = summary_of([pattern, *parts], form.length(), None)
    else:
        summary = None if form.sub or own.are_incidents else narrowing.whole_summary
    summary = summary or summarize_found(found, SummaryOptions(form.length()))
    if summary.follows_patterns:
        summary, periods = replace(summary, reason=survey.notice), surveyor.timeline(narrowing.filters)
    else:
        periods = timeline(found, store.date_counts(found.query))
    return replace(
        plain,
        found=found,
        summary=summary,
        survey=survey,
        has_patterns=narrowing.has_patterns,
        subtopics=narrowing.subtopics,
        periods=periods,
        sources=found.sources | surveyor.sources,
        related=related_wordings(store, narrowing.whole),
    )


def _shown(found: Found) -> tuple[ShownHit, ...]:
    terms, tokenizer = found.query.terms, tokenizer_for(found.dictionary)

    def with_terms(text: str) -> Markup:
        return marked(text, (TERM, term_spans(text, terms, tokenizer)))

    def shown(record: Record) -> ShownHit:
        title, own = with_terms(title_of(record, above_text=True)), record.progress.summary
        card = {name: with_terms(line.text) for name, line in record.progress.further_lines().items()}
        if own and own.text:
            if record.document.title.strip():
                return ShownHit(record, title, with_terms(own.text), True, card)
            if not terms or term_spans(own.text, terms, tokenizer):
                return ShownHit(record, title, Markup(), False, card)
        lines = snippet(record, terms, tokenizer)
        return ShownHit(record, title, marked(lines.text, (TERM, lines.marks)), False, card)

    return tuple(map(shown, found.hits))
