"""Where a query's words stand in a text."""

from collections import defaultdict
from collections.abc import Iterable

from summarizer.query.conditions import Condition, phrases_in
from summarizer.summary import Span
from summarizer.text.keys import BREAK, chain, loose_keys
from summarizer.text.normalization import normalize
from summarizer.text.sentences import body_offsets, split_sentences
from summarizer.text.tokens import Tokenizer


def term_spans(text: str, conditions: Iterable[Condition], tokenizer: Tokenizer) -> list[Span]:
    """In order, with spans that touch or overlap made one."""
    wanted: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for phrase in (each for whole in phrases_in(conditions) for each in whole.split(BREAK)):
        wanted[phrase.partition(" ")[0]].add(tuple(phrase.split()))
    found: list[Span] = []
    for sentence in split_sentences(text) if wanted else ():
        normalized = normalize(sentence.text)
        words = tokenizer.words(normalized.text)
        links = chain(normalized.text, words)
        keys = tuple(key for key, _, _ in links)
        places = [
            (start, end) for key, start, end in loose_keys(normalized.text, words) if (key,) in wanted.get(key, ())
        ]
        places += (
            (links[at][1], links[at + len(phrase) - 1][2])
            for at, key in enumerate(keys)
            for phrase in wanted.get(key, ())
            if keys[at : at + len(phrase)] == phrase
        )
        offsets = body_offsets(text, sentence) if places else []
        found += ((offsets[start], offsets[end - 1] + 1) for start, end in (normalized.span(*each) for each in places))
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans
