"""The default method: the GA under rules that keep the meaning, over the most promising sentences."""

import math
from collections.abc import Mapping, Sequence

from summarizer.document import Document
from summarizer.report import reasons
from summarizer.report.choice import Option, choose
from summarizer.report.pruning import MAX_PRUNED_CHARS, Tree, content_start, sound_trees
from summarizer.report.salience import Terms, read_terms, term_weights
from summarizer.report.standing import Standing, standings
from summarizer.summary import Summary, SummarySentence
from summarizer.text.cues import leans_on_previous
from summarizer.text.sentences import Sentence, body_offsets, split_sentences
from summarizer.text.tokens import Tokenizer

METHOD = "default"

# Of a longer document, the start and the end are read.
_HEAD_CHARS, _TAIL_CHARS = 30_000, 10_000
# Parsing is most of the cost, so it stops once this many sentences are known to fit, and they fill the budget.
_ENOUGH_SENTENCES = 3
_MAX_PARSED = 60
# Below this share of the best sentence's factor, a line only files the document.
_FILING_FACTOR = 0.1


def summarize_by_default(document: Document, max_chars: int, tokenizer: Tokenizer) -> Summary:
    sentences, shortened = _sentences(document.body)
    standing = standings(sentences)
    usable = [number for number, each in enumerate(standing) if each.factor]
    if not usable:
        has_words = any(char.isalnum() for sentence in sentences for char in sentence.text)
        return Summary(METHOD, reason=reasons.ONLY_BOILERPLATE if has_words else reasons.NO_TEXT)
    terms = {number: read_terms(sentences[number].text, tokenizer) for number in usable}
    weights = term_weights(list(terms.values()), read_terms(document.title[:200], tokenizer).roles)
    best_factor = max(each.factor for each in standing)
    candidates = [number for number in usable if standing[number].factor > _FILING_FACTOR * best_factor]

    shown = _all_that_fits(document, sentences, standing, candidates, max_chars)
    if not shown:
        standing = _weighted_by_substance(standing, terms, weights)
        candidates.sort(key=lambda n: -standing[n].factor * _promise(sentences[n], terms[n], weights, max_chars))
        options = _options(document.body, sentences, standing, candidates, max_chars, tokenizer)
        for option, kept in choose(options, weights, max_chars):
            text, spans = option.tree.spell(document.body, kept)
            shown.append(SummarySentence(text, document.id, spans))
    reason = reasons.NOTHING_FITS if not shown else reasons.MIDDLE_NOT_READ if shortened else None
    return Summary(METHOD, tuple(shown), reason=reason)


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


def _weighted_by_substance(
    standing: Sequence[Standing], terms: Mapping[int, Terms], weights: Mapping[str, float]
) -> list[Standing]:
    """Part of a sentence that has the gist is worth more than all of one that only mentions the same words."""
    substance = {number: sum([weights[term] for term in each.roles]) + 0.1 for number, each in terms.items()}
    most = max(substance.values())
    return [
        Standing(factor * math.sqrt(substance.get(number, 0) / most), requires)
        for number, (factor, requires) in enumerate(standing)
    ]


def _promise(sentence: Sentence, terms: Terms, weights: Mapping[str, float], max_chars: int) -> float:
    """A guess, before parsing, at the weight of what a pruning can keep."""
    share = min(1.0, max_chars / len(sentence.text))
    return sum([weights[term] for term in terms.roles]) * float(share**0.6)


def _options(
    body: str,
    sentences: Sequence[Sentence],
    standing: Sequence[Standing],
    ranked: Sequence[int],
    max_chars: int,
    tokenizer: Tokenizer,
) -> list[Option]:
    """The trees that can fit, together with what they require, in the order of the text."""
    fitting: dict[int, list[Option]] = {}

    def options_of(number: int) -> list[Option]:
        if number not in fitting:
            sentence, (factor, requires) = sentences[number], standing[number]
            hopeless = len(sentence.text) - sentence.marker > max(MAX_PRUNED_CHARS, max_chars)
            follows = number > 0 and standing[number - 1].factor > 0
            fitting[number] = [
                Option(number, tree, factor, (*requires, number - 1) if follows and _leans(body, tree) else requires)
                for tree in ([] if hopeless else sound_trees(body, sentence, tokenizer))
                if tree.branches[0].cost <= max_chars
            ]
        return fitting[number]

    def with_required(option: Option) -> dict[int, Option] | None:
        group, waiting = {option.sentence: option}, list(option.requires)
        while waiting and sum(each.tree.branches[0].cost for each in group.values()) <= max_chars:
            if (number := waiting.pop()) not in group:
                if not options_of(number):
                    return None
                group[number] = options_of(number)[0]
                waiting += group[number].requires
        return group if sum(each.tree.branches[0].cost for each in group.values()) <= max_chars else None

    chosen: set[int] = set()
    for number in ranked:
        for option in options_of(number):
            chosen.update(with_required(option) or ())
        filled = sum(len(sentences[each].text) for each in chosen) >= 2 * max_chars
        if (len(chosen) >= _ENOUGH_SENTENCES and filled) or len(fitting) >= _MAX_PARSED:
            break
    return [option for number in sorted(chosen) for option in fitting[number]]


def _leans(body: str, tree: Tree) -> bool:
    """Whether even the least of the tree needs the sentence before it."""
    root = tree.branches[0]
    return root.leans or leans_on_previous("".join(body[start:end] for start, end in root.pieces))
