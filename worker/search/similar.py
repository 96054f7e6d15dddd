"""The stored documents that are most like an example: the store finds candidates, and the learned space ranks them."""

import re
from dataclasses import replace

from indexer.store.protocol import Store
from indexer.store.queries import Filters, Query
from indexer.store.records import Record
from summarizer.analysis import Analysis
from summarizer.query.conditions import Condition, any_of
from summarizer.similar.space import Leads
from summarizer.text.keys import term_phrase
from worker.search.learned import learned_from

MAX_SIMILAR = 20

_MIN_PROSE_CHARS = 50
_WORD_AND_GRAMMAR = re.compile("[一-鿿ァ-ヺー][ぁ-ゖ]")
_CHARS_PER_GRAMMAR, _CHARS_PER_SPACE = 20, 10
_AS_SYNTAX = re.compile(r'^[「"“].*[」"”]$|\sOR\s', re.DOTALL)
_BY_WORDS, _FROM_THE_SAMPLE = 30, 14
_RARE_TERMS, _COMMON_TERMS = 14, 4
_MATCHES_TO_SCORE = 2_500


def is_prose(text: str) -> bool:
    """Whether a query is a pasted report: long, with the grammar that a list of words lacks, and not one phrase."""
    text = text.strip()
    has_grammar = len(_WORD_AND_GRAMMAR.findall(text)) * _CHARS_PER_GRAMMAR >= len(text)
    is_a_list = len(text.split()) * _CHARS_PER_SPACE > len(text)
    return len(text) >= _MIN_PROSE_CHARS and has_grammar and not (is_a_list or _AS_SYNTAX.search(text))


def nearest_cases(
    store: Store, example: Analysis, filters: Filters, own_id: str | None = None
) -> list[tuple[Record, Analysis]]:
    learned = learned_from(store)
    leads = learned.space.leads(example)
    records = {record.id: record for record in _by_words(store, leads, filters, learned.documents)}
    near = (learned.ids[at] for at in leads.nearest[:_FROM_THE_SAMPLE])
    if ids := tuple(id_ for id_ in near if id_ not in records and (filters.ids is None or id_ in filters.ids)):
        hits = store.search(Query(filters=replace(filters, ids=ids)), 0, len(ids) + 1).hits
        records |= {hit.record.id: hit.record for hit in hits}
    cases = [(record, Analysis.decode(record.analysis)) for id_, record in sorted(records.items()) if id_ != own_id]
    return [cases[at] for at in learned.space.rank(example, [analysis for _, analysis in cases])[:MAX_SIMILAR]]


def _by_words(store: Store, leads: Leads, filters: Filters, documents: int) -> list[Record]:
    """A store scores every match, so a match needs one of the rarer terms, as well as one of the weightiest others."""
    rare: list[Condition] = []
    common: list[Condition] = []
    matches = 0.0
    for term, share in leads.terms:
        if not (phrase := term_phrase(term)):
            continue
        if len(rare) < _RARE_TERMS and matches + share * documents <= _MATCHES_TO_SCORE:
            rare.append(phrase)
            matches += share * documents
        elif len(common) < _COMMON_TERMS and len(rare) < _RARE_TERMS:
            common.append(phrase)
    strict = tuple(any_of(each) for each in (rare, common) if each) if rare else tuple(common)
    found: list[Record] = []
    for terms in dict.fromkeys([strict, (any_of([*rare, *common]),)]) if strict else ():
        found += (hit.record for hit in store.search(Query(terms, filters=filters), 0, _BY_WORDS).hits)
        if len(found) >= MAX_SIMILAR:
            break
    return found
