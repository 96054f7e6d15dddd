"""The paper's pipeline: filter the lines, extract sentences, compress them (§3)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.pruning.genetic import additive, evolve
from summarizer.pruning.knapsack import best_pruning
from summarizer.report import reasons
from summarizer.report.paper.compressor import svm_values
from summarizer.report.paper.extraction import DocumentFrequencies, importance, lead_weight, tf_idf
from summarizer.report.paper.fitness import tf_idep_values, tf_idf_values
from summarizer.report.paper.line_filter import candidate_lines
from summarizer.report.paper.models import Models, bundled_models
from summarizer.report.paper.passage import forest_of, kept_sentences, parse_passage
from summarizer.report.paper.reading import Line, read_lines
from summarizer.report.paper.wording import spell
from summarizer.summary import Summary, SummarySentence
from summarizer.text.tokens import Tokenizer

# The paper does not say how much it extracts. Here: at least this many times the budget.
_EXTRACTED_BUDGETS = 2
# The GA's matrices grow with the square of the passage. Of a larger budget, whole sentences fill the rest.
_MAX_PRUNED_BUDGET = 400
_MAX_PRUNED_LINE = 1_000


@dataclass(frozen=True, slots=True)
class Variant:
    """`ranking` orders the sentences. `values` guide their compression; with None they are taken whole."""

    ranking: Literal["lead", "tfidf", "both"]
    values: Literal["tf-idep", "tf-idf", "svm"] | None = None
    line_filter: bool = True
    tree_pruning: bool = True


VARIANTS = {
    "lead": Variant("lead"),
    "tfidf": Variant("tfidf"),
    "ga": Variant("both", "tf-idep"),
    "ga-tfidf": Variant("both", "tf-idf"),
    "svm": Variant("both", "svm"),
}


def summarize_by_paper(
    document: Document,
    *,
    method: str,
    max_chars: int,
    tokenizer: Tokenizer,
    models: Models | None = None,
    frequencies: DocumentFrequencies | None = None,
) -> Summary:
    """These methods keep a subtree and no more, so unlike the default they can change what a sentence says."""
    if not isinstance(models, Models | None):
        raise InputError("models must come from Models.load(folder).")
    if not isinstance(frequencies, DocumentFrequencies | None):
        raise InputError("frequencies must come from DocumentFrequencies.of(documents).")
    if not (lines := read_lines(document.body, tokenizer)):
        return Summary(method, reason=reasons.NO_TEXT)
    sentences = run_variant(VARIANTS[method], document, lines, max_chars, models or bundled_models(), frequencies)
    return Summary(method, tuple(sentences), reason=None if sentences else reasons.NOTHING_FITS)


def run_variant(
    variant: Variant,
    document: Document,
    lines: Sequence[Line],
    max_chars: int,
    models: Models,
    frequencies: DocumentFrequencies | None,
) -> list[SummarySentence]:
    weights = tf_idf(lines, frequencies)
    candidates = candidate_lines(lines, models.line_filter) if variant.line_filter else lines
    chosen, rest, room = [], [], max_chars
    distinct: dict[str, Line] = {}
    for line in ranked(variant.ranking, candidates, lines, weights):
        distinct.setdefault(line.sentence.text, line)
    for line in distinct.values():
        text, spans = spell(document.body, [(line.sentence.start, line.sentence.end)])
        if len(text) <= room and (variant.values is None or room > _MAX_PRUNED_BUDGET):
            chosen.append(SummarySentence(text, document.id, spans))
            room -= len(text)
        else:
            rest.append(line)
    if variant.values:
        room = min(room, _MAX_PRUNED_BUDGET)
        nodes = parse_passage(document.body, extracted(rest, room), models.parser)
        forest = forest_of(nodes, tree_pruning=variant.tree_pruning)
        if variant.values == "svm":
            kept = best_pruning(forest, svm_values(nodes, models.compressor), room)
        else:
            values = tf_idep_values(nodes, lines) if variant.values == "tf-idep" else tf_idf_values(nodes, weights)
            kept = evolve(forest, additive(values), room)
        chosen += kept_sentences(document, nodes, kept)
    return sorted(chosen, key=lambda sentence: sentence.spans)


def ranked(ranking: str, candidates: Sequence[Line], lines: Sequence[Line], weights: Mapping[str, float]) -> list[Line]:
    """Best first; of equals, the earlier."""

    def score(line: Line) -> float:
        place = 1.0 if ranking == "tfidf" else lead_weight(line, candidates, lines)
        return place if ranking == "lead" else place * importance(line, weights)

    return sorted(candidates, key=score, reverse=True)


def extracted(best_first: Iterable[Line], budget: int) -> list[Line]:
    """The sentences that go on to compression."""
    taken, wanted = [], _EXTRACTED_BUDGETS * budget
    for line in best_first:
        if wanted > 0 and len(line.sentence.text) <= _MAX_PRUNED_LINE:
            taken.append(line)
            wanted -= len(line.sentence.text)
    return taken
