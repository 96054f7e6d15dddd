"""The wordings that a store's own reports use for the event that was searched for. They are only ever offered."""

from collections.abc import Iterator
from itertools import islice

from indexer.store.protocol import Store
from indexer.store.records import Record
from summarizer.analysis import Analysis, text_terms
from summarizer.query.conditions import phrases_in
from summarizer.query.syntax import parse
from summarizer.similar.profiles import event_parts
from summarizer.similar.wordings import Wording
from summarizer.text.denials import denials
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer, tokenizer_for, with_ends
from summarizer.text.words import Role
from worker.search.hits import Found
from worker.search.learned import learned_from

MAX_RELATED = 3

_WORDS_LOOKED_AT = 3
_HITS_READ, _REPORTS_READ = 20, 5
_CANDIDATES_READ = 25
_MIN_SHARE_OF_BEST = 0.7
_CLAUSE_CHARS = 400


def related_wordings(store: Store, found: Found) -> dict[str, str]:
    """Each wording, with the query that finds it as well."""
    if found.match != "all" or not found.cluster:
        return {}
    tokenizer, groups = tokenizer_for(found.dictionary), parse(found.typed).groups
    query, offers = normalize(found.typed).text.strip(), dict[str, str]()
    for typed in [group[-1] for group in groups if not group[-1].is_quoted][:_WORDS_LOOKED_AT]:
        terms = tuple(text_terms(typed.text, tokenizer))
        if not (0 < len(terms) <= 2 and any(_spelled(terms, each, tokenizer) for each in found.cluster[:_HITS_READ])):
            continue
        for text in islice(_others(store, terms, found, tokenizer), MAX_RELATED):
            offers[text] = f" {query} ".replace(f" {typed.text} ", f" {typed.text} OR {text} ", 1).strip()
    return dict(islice(offers.items(), MAX_RELATED))


def _others(store: Store, wording: Wording, found: Found, tokenizer: Tokenizer) -> Iterator[str]:
    learned, best, offered = learned_from(store), 0.0, set[str]()
    said = {*text_terms(found.query.text, tokenizer), *" ".join(phrases_in(found.query.terms)).split()}
    for other, likeness in learned.wordings.like(wording, found.analyses)[:_CANDIDATES_READ]:
        if other[-1] in said or offered.intersection(other) or likeness < _MIN_SHARE_OF_BEST * best:
            continue
        ids = [learned.ids[at] for at in learned.wordings.reports[other][:_REPORTS_READ]]
        spellings = [text for record in store.get(ids).values() if (text := _spelled(other, record, tokenizer))]
        if 2 * len(spellings) > len(ids):  # otherwise it is a thing, and no event
            offered, best = offered.union(other), best or likeness
            yield max(sorted(spellings), key=spellings.count)


def _spelled(wording: Wording, record: Record, tokenizer: Tokenizer) -> str | None:
    """As this report's event has it, if it is told there as something that happened: エンジンが停止, はさまれ."""
    for part in event_parts(Analysis.decode(record.analysis)):
        if " ".join(wording) not in part.terms:
            continue
        text = normalize(record.document.body[max(part.start, part.end - _CLAUSE_CHARS) : part.end]).text
        words = tokenizer.words(text)
        places = [(at, end) for at, (word, end) in enumerate(with_ends(words)) if word.content]
        for (first, opened), (last, end) in zip(places, places[len(wording) - 1 :], strict=False):
            if (words[first].content, words[last].content) != (wording[0], wording[-1]) or last in denials(words):
                continue
            after = words[last + 1 : last + 2]
            is_verb, lemmas = words[last].role == Role.VERB, [word.fields[5] for word in after]
            spelled = text[opened - len(words[first].surface) : end]
            if (is_verb or lemmas == ["為る"]) and spelled.isalpha():
                if is_verb and lemmas in (["れる"], ["られる"]):
                    return spelled + after[0].surface
                return spelled.removesuffix(words[last].surface) + words[last].fields[5] if is_verb else spelled
    return None
