"""Everything that can be evaluated, by name: the product's methods, the baselines and the paper's ablations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from summarizer import topic
from summarizer.errors import InputError
from summarizer.evaluation import baselines
from summarizer.evaluation.cases import Case, CaseSet
from summarizer.report import summarize_report
from summarizer.report.paper.extraction import DocumentFrequencies
from summarizer.report.paper.methods import VARIANTS, Variant, run_variant
from summarizer.report.paper.models import Models, bundled_models
from summarizer.report.paper.reading import read_lines
from summarizer.text.tokens import tokenizer_for

Method = Callable[[Case], str]

DEFAULT_METHODS = ("lead", "default", "oracle")


def methods_for(
    cases: CaseSet, names: Sequence[str], dictionary: tuple[str, ...] = (), models: Models | None = None
) -> dict[str, Method]:
    known: dict[str, Method] = {"lead": partial(baselines.lead, task=cases.task)}
    if cases.task == "topic":
        known |= _topic_methods(dictionary)
    else:
        known |= _report_methods(cases, dictionary, models or bundled_models())
    for name in names:
        if name not in known:
            raise InputError(
                f"{cases.name} is a set of {cases.task}s, which have no method {name!r}. "
                f"Choose from: {', '.join(known)}."
            )
    return {name: known[name] for name in names}


def _topic_methods(dictionary: tuple[str, ...]) -> dict[str, Method]:
    def summarize(case: Case, method: str, compress: bool = False) -> str:
        return topic.summarize_topic(
            case.documents,
            case.query,
            max_chars=case.max_chars,
            method=method,
            compress=compress,
            dictionary=dictionary,
        ).text

    return {
        **{name: partial(summarize, method=name) for name in topic.METHODS},
        "compress": partial(summarize, method="default", compress=True),
        "oracle": partial(baselines.sentence_oracle, tokenizer=tokenizer_for(dictionary)),
    }


def _report_methods(cases: CaseSet, dictionary: tuple[str, ...], models: Models) -> dict[str, Method]:
    tokenizer = tokenizer_for(dictionary)

    @cache
    def frequencies() -> DocumentFrequencies:
        return DocumentFrequencies.of((case.documents[0] for case in cases.cases), dictionary)

    def by_default(case: Case) -> str:
        return summarize_report(case.documents[0], max_chars=case.max_chars, dictionary=dictionary).text

    def by_paper(variant: Variant, case: Case) -> str:
        [document] = case.documents
        lines = read_lines(document.body, tokenizer)
        sentences = run_variant(variant, document, lines, case.max_chars, models, frequencies())
        return "\n".join(sentence.text for sentence in sentences)

    return {
        "default": by_default,
        "oracle": partial(baselines.pruning_oracle, tokenizer=tokenizer, parser=models.parser),
        **{name: partial(by_paper, variant) for name, variant in _variants().items()},
    }


def _variants() -> dict[str, Variant]:
    """The paper's methods and their ablations. Its lead method is renamed, since "lead" is the baseline here."""
    variants = {"paper-lead" if name == "lead" else name: variant for name, variant in VARIANTS.items()}
    for name, variant in VARIANTS.items():
        if variant.values:
            variants[f"{name}-nofilter"] = replace(variant, line_filter=False)
            variants[f"{name}-notree"] = replace(variant, tree_pruning=False)
            variants[f"{name}-nofilter-notree"] = replace(variant, line_filter=False, tree_pruning=False)
    return variants
