"""Whether hits are separate incidents, and their summary if they are: one event for each pattern."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from summarizer.analysis import Analysis
from summarizer.cases import Cases
from summarizer.patterns.pattern import Pattern
from summarizer.summary import Subtopic, Summary, SummarySentence
from summarizer.text.usage import names_in

MIN_INCIDENTS = 5
_MIN_TROUBLED, _MIN_COVERED = 0.7, 0.3
_STORY_DOCUMENTS, STORY_DAYS = 50, 90


def are_reports(cases: Cases) -> bool:
    return 2 * cases.kinds.count("report") > len(cases)


def may_be_incidents(cases: Cases, analyses: Sequence[Analysis]) -> bool:
    """Enough reports, of which most tell of a trouble, and not all of the same one. `analyses` may be of a few."""
    troubled = len(cases) - cases.events.count("")
    is_enough = len(cases) >= MIN_INCIDENTS and troubled >= _MIN_TROUBLED * len(cases)
    return is_enough and are_reports(cases) and not _are_one_story(cases, analyses)


def _are_one_story(cases: Cases, analyses: Sequence[Analysis]) -> bool:
    """A few texts from a short time, most of which name the same place or person."""
    days = [date.toordinal() for date in cases.dates if date]
    if len(cases) > _STORY_DOCUMENTS or max(days, default=0) - min(days, default=0) > STORY_DAYS:
        return False
    return bool(shared_names(analyses))


def shared_names(analyses: Sequence[Analysis]) -> set[str]:
    """The proper names that most of the texts have."""
    names = Counter(
        name
        for analysis in analyses
        for name in {name for each in analysis.statements for name in names_in(each.terms, each.usage)}
    )
    return {name for name, count in names.items() if 2 * count > len(analyses)}


def cover_enough(counted: int, examined: int) -> bool:
    """Whether patterns that hold so many reports can stand for all."""
    return counted >= max(1, _MIN_COVERED * examined)


def summary_of(patterns: Sequence[Pattern], max_chars: int, max_sentences: int | None) -> Summary | None:
    """The largest patterns' events, as far as they fit. None if not even the first does."""
    sentences: list[SummarySentence] = []
    for pattern in patterns[:max_sentences]:
        if (max_chars := max_chars - len(pattern.sentence.text)) < 0:
            break
        sentences.append(replace(pattern.sentence, label=pattern.label, count=pattern.count))
    subtopics = tuple(Subtopic(each.label, each.document_ids) for each in patterns)
    return Summary("default", tuple(sentences), subtopics) if sentences else None
