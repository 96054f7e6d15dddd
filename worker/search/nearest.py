"""The word in the store that is nearest to one that is not there."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice

from indexer.store.protocol import Store
from indexer.store.queries import Query
from indexer.store.records import Record
from summarizer.analysis import Analysis
from summarizer.query.distance import edits
from summarizer.text.keys import chain, whole_key
from summarizer.text.normalization import normalize
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import Role, is_asked_for

_MIN_CHARS, _MAX_CHARS = 2, 24
_MIN_LATIN_CHARS = 4  # any shorter one is a letter away from dozens
_CHARS_PER_EDIT = 3
_DOCUMENTS = 20
_TEXTS_PER_DOCUMENT = 6
_TEXT_CHARS = 400


def nearest_word(store: Store, word: str, tokenizer: Tokenizer) -> str | None:
    """The index knows keys, not spellings. So like keys lead to documents, and the word is taken from their text."""
    if not (_MIN_LATIN_CHARS if word.isascii() else _MIN_CHARS) <= len(word) <= _MAX_CHARS:
        return None
    own = [key for key, _, _ in chain(word, tokenizer.words(word)) if len(key) > 1 and not key.isdigit()]
    near = [other for key in dict.fromkeys([whole_key(word), *own]) if key for other in store.keys_near(key)]
    seen: Counter[str] = Counter()
    for keys in filter(None, (own, near)):
        for hit in store.search(Query(tuple(keys), every_term=False), 0, _DOCUMENTS).hits:
            texts = islice(_texts_sharing(hit.record, word), _TEXTS_PER_DOCUMENT)
            seen.update({each for text in texts for each in _words_as_long(text, len(word), tokenizer)})
    most, typed = max(1, min(2, len(word) // _CHARS_PER_EDIT)), word.lower()
    # A mere part of the word is the last resort: 熱中症 before 熱中.
    ranked = ((edits(typed, each.lower(), most), each in word, -count, each) for each, count in seen.items())
    return min((rank for rank in ranked if 0 < rank[0] <= most), default=(None,))[-1]


def _texts_sharing(record: Record, word: str) -> Iterator[str]:
    document, letters = record.document, set(word.lower())
    sentences = (document.body[each.start : each.end] for each in Analysis.decode(record.analysis).statements)
    texts = [normalize(text[:_TEXT_CHARS]).text for text in (document.title, *document.metadata.values(), *sentences)]
    return iter(sorted(texts, key=lambda text: -len(letters.intersection(text.lower()))))


def _words_as_long(text: str, length: int, tokenizer: Tokenizer) -> Iterator[str]:
    """Each word or run of words, with no grammar in it, that is within two characters of `length`."""
    words = tokenizer.words(text)
    ends = list(accumulate(word.width for word in words))
    fit = [is_asked_for(word) or word.role in (Role.LATIN, Role.NUMBER) for word in words]
    for first, opening in enumerate(words):
        start = ends[first] - len(opening.surface)
        for last in range(first, len(words)) if fit[first] and opening.role != Role.SUFFIX else ():
            if ends[last] - start > length + 2 or not (fit[last] or words[last].role == Role.JOINER):
                break
            if fit[last] and ends[last] - start >= max(_MIN_CHARS, length - 2):
                yield text[start : ends[last]]
