"""The past cases that are most like a report. See docs/search.md."""

from collections.abc import Iterable

from summarizer.analysis import analyze_all
from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.similar.space import Space
from summarizer.text.tokens import tokenizer_for


def find_similar(
    document: Document, documents: Iterable[Document], limit: int = 10, *, dictionary: tuple[str, ...] = ()
) -> list[Document]:
    """Those of `documents` that are most like `document`, the nearest first. One with its id is left out."""
    given = list(documents) if isinstance(documents, Iterable) else [documents]
    if not all(isinstance(each, Document) for each in (document, *given)):
        raise InputError("find_similar takes a matome.Document and a list of them.")
    if isinstance(limit, bool) or not isinstance(limit, int) or limit < 1:
        raise InputError(f"limit must be a whole number of 1 or more, not {limit!r}.")
    tokenizer, others = tokenizer_for(dictionary), [each for each in given if each.id != document.id]
    example, *analyses = analyze_all([document, *others], tokenizer)
    return [others[at] for at in Space([example, *analyses]).rank(example, analyses)[:limit]]
