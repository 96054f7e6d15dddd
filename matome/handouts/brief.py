"""The brief's outline, and its file in each format."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

from indexer.store.protocol import Store
from matome.handouts.formats import BriefFormat
from matome.handouts.listing import listed
from matome.handouts.markdown import markdown
from matome.handouts.outline import Block, Cell, Chart, Column, Facts, Outline, Paragraph, Section, Table
from matome.handouts.wording import Pair, caption, cited, cut, filter_pairs
from matome.language import Language
from summarizer.patterns import USUAL_PATTERNS, Pattern
from summarizer.patterns.facets import MAX_VALUES
from worker.search.brief import Brief, every_hit
from worker.search.patterns import Survey

_VALUES_IN_PRINT = 10
_TITLE_CHARS = 60


def write_brief(
    store: Store, brief: Brief, format_: BriefFormat, language: Language, zone: datetime.tzinfo, file: BinaryIO
) -> None:
    outline = _outline(brief, language, zone, MAX_VALUES if format_ == "xlsx" else _VALUES_IN_PRINT)
    if format_ == "xlsx":
        from matome.handouts.excel import write_excel

        with listed(every_hit(store, brief), language) as (columns, rows):
            write_excel(outline, language.say("Hits"), columns, rows, file)
    elif format_ == "docx":
        from matome.handouts.word import write_word

        write_word(outline, file)
    else:
        file.write(markdown(outline).encode())


def title_of(brief: Brief, language: Language) -> str:
    return cut(brief.found.typed.strip(), _TITLE_CHARS) or language.say("All documents")


def _outline(brief: Brief, language: Language, zone: datetime.tzinfo, most_values: int) -> Outline:
    found, survey = brief.found, brief.found.survey
    facts = [(language.say("Query"), found.typed.strip()), *filter_pairs(found.query.filters, language)]
    facts += [
        (language.say("Narrowed to"), brief.narrowed_to),
        (language.say("Found"), language.count("{n} document", "{n} documents", survey.total)),
        (language.say("Made"), language.moment(brief.made_at.astimezone(zone))),
    ]
    notices = (Paragraph(language.message(each), is_note=True) for each in found.notices)
    sections = {
        language.say("Summary"): _summary(brief, language),
        language.say("Patterns"): _patterns(survey, language),
        language.say("Trend"): _trend(brief, language),
        language.say("Facets"): _facets(survey, language, most_values),
    }
    return Outline(
        language.say("Brief: {query}", query=title_of(brief, language)),
        (Facts(tuple(each for each in facts if each[1])), *notices),
        tuple(Section(title, blocks) for title, made in sections.items() if (blocks := tuple(made))),
    )


def _summary(brief: Brief, language: Language) -> Iterator[Block]:
    found = brief.found
    yield from cited(brief.summary, found.sources, language)
    if brief.summary.sentences and not brief.summary.follows_patterns:
        drawn = language.count("Drawn from {n} document", "Drawn from the {n} closest documents", len(found.cluster))
        yield Paragraph(drawn, is_note=True)


def _patterns(survey: Survey, language: Language) -> Iterator[Block]:
    if not survey.patterns:
        return
    columns = [Column(language.say("Pattern"), 30), *_counting(language), Column(language.say("Tendency"), 12)]
    counts = [(each.label, each.count, language.say("Rising") if each.rising else "") for each in survey.patterns]
    counts += [(language.say("Other"), survey.other, "")] * bool(survey.other)
    any_rises = any(each.rising for each in survey.patterns)
    width = len(columns) - (not any_rises)
    rows = tuple((label, count, count / survey.examined, tendency)[:width] for label, count, tendency in counts)
    yield Table(tuple(columns[:width]), rows, Chart("ranking", language.say("Reports by pattern"), range(1, 2)))
    note = language.say("Reports are grouped by the wording of their events, and each counts once.")
    yield Paragraph(note, is_note=True)
    if any_rises:
        note = language.say("“Rising” marks a clearly larger share of the latest reports than of earlier ones.")
        yield Paragraph(note, is_note=True)
    for each in survey.patterns:
        heading = language.say("{label} ({n:,})", label=each.label, n=each.count)
        yield Facts(tuple(pair for pair in _details(each, survey, language) if pair[1]), heading)


def _counting(language: Language) -> tuple[Column, Column]:
    return Column(language.say("Count"), 10, is_number=True), Column(language.say("Share"), 10, is_number=True)


def _details(pattern: Pattern, survey: Survey, language: Language) -> Iterator[Pair]:
    def counted(pairs: Iterable[tuple[str, int]]) -> str:
        return " / ".join(language.say("{label} ({n:,})", label=label, n=count) for label, count in pairs)

    yield language.say("Example"), pattern.sentence.text
    yield language.say("Quoted from"), caption(survey.sources[pattern.sentence.document_id])
    yield language.say("Cause"), counted((each.label, each.count) for each in pattern.causes)
    yield language.say("Action"), counted((each.label, each.count) for each in pattern.actions)
    yield language.say("Often"), counted((f"{name}={value}", n) for name, value, n in pattern.standouts)


def _trend(brief: Brief, language: Language) -> Iterator[Block]:
    """More patterns than have colours would make the chart unreadable, so the smaller ones join the rest."""
    if not brief.periods:
        return
    survey = brief.found.survey
    patterns = [each for each in survey.patterns if each.placed][:USUAL_PATTERNS]
    by_period = [{period.first: period.hits for period in each.periods} for each in patterns]
    names = [each.label for each in patterns] + [language.say("Other")] * bool(patterns)
    rows: list[Sequence[Cell]] = []
    for period in brief.periods:
        counts = [each.get(period.first, 0) for each in by_period]
        rows.append((language.period(period), *counts, *[period.hits - sum(counts)] * bool(counts), period.hits))
    columns = [Column(name, 13, is_number=True) for name in (*names, language.say("Total"))]
    chart = Chart("trend", language.say("Hits by period"), range(1, 1 + max(len(names), 1)))
    yield Table((Column(language.say("Period"), 25), *columns), tuple(map(tuple, rows)), chart)
    if (unplaced := survey.total - sum(each.hits for each in brief.periods)) > 0:
        note = language.say("Left out for want of a date that fits a period: {n:,}.", n=unplaced)
        yield Paragraph(note, is_note=True)


def _facets(survey: Survey, language: Language, most_values: int) -> Iterator[Block]:
    """Each name's rows add up to all the hits."""
    rows: list[tuple[Cell, ...]] = []
    for name, facets in groupby(survey.facets, key=lambda each: each.name):
        counts = [(each.value, each.hits) for each in facets][:most_values]
        if rest := survey.total - sum(count for _, count in counts):
            counts.append((language.say("(another value, or none)"), rest))
        rows += ((name, value, count, count / survey.total) for value, count in counts)
    if rows:
        columns = Column(language.say("Field"), 22), Column(language.say("Value"), 52), *_counting(language)
        yield Table(columns, tuple(rows))
