"""What the brief and the digest both say, in the same words."""

from collections.abc import Iterator, Mapping

from indexer.store.queries import Filters
from indexer.store.records import Record
from matome.handouts.outline import Block, Facts, Paragraph
from matome.language import Language
from summarizer.summary import Card, Summary, SummarySentence

_TITLE_CHARS = _OPENING_CHARS = 120

Pair = tuple[str, str]


def filter_pairs(filters: Filters, language: Language) -> Iterator[Pair]:
    if filters.kind:
        yield language.say("Kind"), language.say("Report") if filters.kind == "report" else language.say("Article")
    for name, day in ((language.say("From"), filters.since), (language.say("Until"), filters.until)):
        if day:
            yield name, day.isoformat()
    for name, given in filters.metadata.items():
        yield name, " OR ".join([given] if isinstance(given, str) else given)


def card_names(language: Language) -> dict[str, str]:
    return {
        "event": language.say("Event"),
        "cause": language.say("Cause"),
        "action": language.say("Action"),
        "prevention": language.say("Prevention"),
    }


def card_pairs(record: Record, language: Language) -> list[Pair]:
    names = card_names(language)
    return [(names[name], text) for name, text in (record.progress.card or Card()).texts().items()]


def cut(text: str, most: int) -> str:
    """On one line, with an ellipsis where it goes on."""
    return " ".join(text[:most].split()) + "…" * (len(text) > most)


def opening(record: Record) -> str:
    return cut(record.document.body, _OPENING_CHARS)


def caption(record: Record) -> str:
    """Enough to find a document again: its date, its title and its id."""
    document = record.document
    title = cut(document.title, _TITLE_CHARS)
    return "  ".join(filter(None, (str(document.date or ""), title, f"ID {document.id}")))


def cited(summary: Summary, sources: Mapping[str, Record], language: Language) -> Iterator[Block]:
    """The sentences, and then their numbered sources."""
    numbers: dict[str, int] = {}
    for sentence in summary.sentences:
        number = numbers.setdefault(sentence.document_id, len(numbers) + 1)
        yield Paragraph(f"{_standing_for(sentence, language)}{sentence.text} [{number}]")
    if summary.reason:
        yield Paragraph(language.message(summary.reason), is_note=True)
    if numbers:
        yield Facts(
            tuple((language.say("Source [{n}]", n=number), caption(sources[id_])) for id_, number in numbers.items())
        )


def _standing_for(sentence: SummarySentence, language: Language) -> str:
    return language.say("{label} ({n:,}): ", label=sentence.label, n=sentence.count) if sentence.count else ""
