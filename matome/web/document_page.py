"""A document's page: its text with the cited words marked, and what its summary kept and pruned."""

import re
from contextlib import suppress
from itertools import pairwise

from fastapi import APIRouter, Response
from markupsafe import Markup

from indexer.files.sources import described
from indexer.store.records import Record
from matome.web.marks import CITED, KEPT, PRUNED, TERM, marked
from matome.web.refusals import Refusal, no_document
from matome.web.search_form import SearchForm
from matome.web.site import Site, ThisSite
from matome.web.view import EDITION_CHARS, ThisView
from summarizer.analysis import Analysis
from summarizer.query.marks import term_spans
from summarizer.summary import Card, Span
from worker.jobs.recipe import current_recipe
from worker.jobs.reports import is_pending
from worker.search.hits import MAX_QUERY_CHARS, SearchRequest, find_like_document
from worker.search.planning import current_plan
from worker.search.show import show
from worker.search.similar import is_prose

_CHARS_SEARCHED_FOR_TERMS = 50_000
_SIMILAR_CASES = 5
_SPAN = re.compile(r"([0-9]{1,7})-([0-9]{1,7})")

router = APIRouter()


@router.get("/document")
def document_page(site: ThisSite, view: ThisView, id: str = "", at: str = "", v: str = "") -> Response:
    """`at` holds the cited spans, and `v` the edition of the document that they were counted in."""
    shown = show(site.store, id)
    if shown is None:
        raise no_document()
    form = SearchForm.read(view.request.query_params)
    record, query = shown.record, "" if is_prose(form.q) else form.q[:MAX_QUERY_CHARS]
    body, summary = record.document.body, record.progress.summary
    has_changed = bool(at) and v != record.digest[:EDITION_CHARS]
    cited = [] if has_changed else [(int(start), int(end)) for start, end in _SPAN.findall(at)]
    kept = sorted(span for sentence in summary.sentences for span in sentence.spans) if summary else []
    tokenizer = site.store.info().tokenizer()
    terms = term_spans(body[:_CHARS_SEARCHED_FOR_TERMS], current_plan(query, tokenizer).wanted, tokenizer)
    return view.render(
        "document.html",
        form=form,
        record=record,
        source=described(record.source, record.place),
        topics=shown.topics,
        similar=_similar(site, record),
        body=marked(body, (CITED, cited), (KEPT, kept), (TERM, terms)),
        card=(record.progress.card or Card()).texts(),
        prunings=_prunings(record, kept),
        has_changed=has_changed,
        is_pending=is_pending(record, current_recipe(site.store)),
    )


def _similar(site: Site, record: Record) -> list[tuple[Record, dict[str, str]]]:
    """Each with the lines of its card. A busy server shows the document without them."""
    with suppress(Refusal), site.summarizing():
        found = find_like_document(site.store, record.id, SearchRequest("", limit=_SIMILAR_CASES))
        return [
            (each, {name: line.text for name, line in each.progress.further_lines().items()})
            for each in (found.hits if found else ())
        ]
    return []


def _prunings(record: Record, kept: list[Span]) -> list[Markup]:
    """Every sentence, with all that the summary left out struck out. None, if it took everything or nothing."""
    sentences, has_pruned = [], False
    for start, end in ((each.start, each.end) for each in Analysis.decode(record.analysis).statements):
        inside = [(max(a, start) - start, min(b, end) - start) for a, b in kept if a < end and b > start]
        text = record.document.body[start:end]
        gaps = [(a, b) for (_, a), (b, _) in pairwise([(0, 0), *inside, (len(text), len(text))])]
        pruned = [(a, b) for a, b in gaps if text[a:b].strip().strip("。．")]
        sentences.append(marked(text, (PRUNED, pruned)))
        has_pruned |= bool(pruned)
    return sentences if kept and has_pruned else []
