"""The default method: the GA under rules that keep the meaning, over the most promising sentences."""

from collections.abc import Sequence

from summarizer.document import Document
from summarizer.report import reasons
from summarizer.report.choice import choose
from summarizer.report.pruning import content_start
from summarizer.report.salience import read_terms, term_weights
from summarizer.report.shortlist import Shortlist
from summarizer.report.standing import Standing, candidate_numbers, standings
from summarizer.summary import Summary, SummarySentence
from summarizer.text.sentences import Sentence, body_offsets, split_sentences
from summarizer.text.tokens import Tokenizer

METHOD = "default"

# Of a longer document, the start and the end are read.
_HEAD_CHARS, _TAIL_CHARS = 30_000, 10_000
_TITLE_CHARS = 200
_LEAST_SUBSTANCE = 1.0


def summarize_by_default(document: Document, max_chars: int, tokenizer: Tokenizer) -> Summary:
    sentences, shortened = _sentences(document.body)
    standing = standings(sentences)
    candidates = candidate_numbers(standing)
    if not candidates:
        if any(char.isalnum() for sentence in sentences for char in sentence.text):
            return Summary(METHOD, reason=reasons.ONLY_BOILERPLATE)
        return Summary(METHOD, reason=reasons.NOTHING_FITS if any(map(str.isalnum, document.body)) else reasons.NO_TEXT)
    shown = _all_that_fits(document, sentences, standing, candidates, max_chars)
    if not shown:
        terms = [read_terms(sentences[number].text, tokenizer) for number in candidates]
        weights = term_weights(terms, read_terms(document.title[:_TITLE_CHARS], tokenizer).roles)
        substance = {
            number: sum([weights[term] for term in each.roles]) + _LEAST_SUBSTANCE
            for number, each in zip(candidates, terms, strict=True)
        }
        shortlist = Shortlist(document.body, sentences, standing, substance, max_chars, tokenizer)
        options = shortlist.options(weights)
        for option, kept in choose(options, weights, max_chars):
            text, spans = option.tree.spell(document.body, kept)
            shown.append(SummarySentence(text, document.id, spans))
    if not shown:
        return Summary(METHOD, reason=reasons.NOTHING_FITS)
    return Summary(METHOD, tuple(shown), reason=reasons.MIDDLE_NOT_READ if shortened else None)


def _sentences(body: str) -> tuple[list[Sentence], bool]:
    """The sentences that are read, and whether any were not. Those next to the gap may be cut in two, and go."""
    if len(body) <= _HEAD_CHARS + _TAIL_CHARS:
        return split_sentences(body), False
    shift = len(body) - _TAIL_CHARS
    head, tail = split_sentences(body[:_HEAD_CHARS]), split_sentences(body[shift:])
    moved = [each._replace(start=each.start + shift, end=each.end + shift) for each in tail[1:]]
    return head[:-1] + moved, True


def _all_that_fits(
    document: Document,
    sentences: Sequence[Sentence],
    standing: Sequence[Standing],
    candidates: Sequence[int],
    max_chars: int,
) -> list[SummarySentence]:
    """A document within the budget is its own summary, without its greetings, bullets and repeats."""
    wanted = sorted({*candidates, *(other for number in candidates for other in standing[number].requires)})
    shown: dict[str, SummarySentence] = {}
    for number in wanted:
        sentence = sentences[number]
        text = sentence.text[(start := content_start(sentence)) :]
        if text not in shown:
            if (max_chars := max_chars - len(text)) < 0:
                return []
            span = (body_offsets(document.body, sentence)[start], sentence.end)
            shown[text] = SummarySentence(text, document.id, (span,))
    return list(shown.values())
