"""The digest's outline."""

import datetime
from collections.abc import Iterable, Iterator

from indexer.store.records import Record
from matome.handouts.outline import Block, Facts, Outline, Paragraph, Section, Subheading
from matome.handouts.wording import Pair, caption, card_pairs, cited, filter_pairs, opening
from matome.language import Language
from worker.search.digest import News, Notable
from worker.search.wording import ANY_WORD


def digest_outline(since: datetime.datetime, topics: Iterable[News], language: Language) -> Outline:
    sections = tuple(Section(each.topic.query, tuple(_blocks(each, language))) for each in topics)
    hint = () if sections else (Paragraph(language.say("No topic is saved. Save one with: matome topic add QUERY")),)
    return Outline(language.say("New since {when}", when=language.moment(since)), hint, sections)


def told_by(record: Record, language: Language) -> list[Pair]:
    """A document's card, or else its one line or its opening."""
    if pairs := card_pairs(record, language):
        return pairs
    if (summary := record.progress.summary) and summary.text:
        return [(language.say("Summary"), summary.text)]
    return [(language.say("Opening"), opening(record))]


def _standing(notable: Notable, language: Language) -> str:
    marks = [language.say("New")] * notable.is_new + [language.say("Rising")] * notable.pattern.rising
    return " / ".join(marks)


def _blocks(news: News, language: Language) -> Iterator[Block]:
    if filters := tuple(filter_pairs(news.topic.filters, language)):
        yield Facts(filters)
    if news.failure:
        yield Paragraph(f"{language.say('This search cannot be run')}: {language.message(news.failure)}")
        return
    yield Paragraph(language.say("{new:,} new, of {total:,} in all", new=news.new_total, total=news.total))
    if news.total and news.match == "any":
        yield Paragraph(language.message(ANY_WORD))
    if news.new_total:
        yield Subheading(language.say("What they add"))
        yield from cited(news.summary, news.sources, language)
    if news.patterns:
        yield Subheading(language.say("New or rising patterns"))
        yield from (_pattern(each, news, language) for each in news.patterns)
        if news.notice:
            yield Paragraph(language.message(news.notice))
    if news.new_total:
        yield Subheading(language.say("New documents"))
        yield from (Facts(tuple(told_by(each, language)), caption(each)) for each in news.new)
    if more := news.new_total - len(news.new):
        yield Paragraph(language.say("And {n:,} more.", n=more))


def _pattern(notable: Notable, news: News, language: Language) -> Facts:
    pattern = notable.pattern
    pairs = (
        (language.say("Count"), language.say("{new:,} new, of {total:,} in all", new=notable.new, total=pattern.count)),
        (language.say("Example"), pattern.sentence.text),
        (language.say("Quoted from"), caption(news.sources[pattern.sentence.document_id])),
    )
    return Facts(pairs, f"{pattern.label} ({_standing(notable, language)})")
