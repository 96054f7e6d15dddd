"""Both papers' comparisons, rerun on the held-out half of each public set.

python -m benchmarks.papers DATA_FOLDER
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from statistics import fmean

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.held_out import held_out_sets
from summarizer.evaluation.cases import CaseSet
from summarizer.evaluation.comparison import compare
from summarizer.evaluation.methods import methods_for
from summarizer.evaluation.significance import paired_t_test
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for

# The columns of Tatebayashi et al.'s Tables 6 and 7.
COLUMNS = {
    "ga-tfidf-nofilter": "GA TF-IDF",
    "ga-nofilter": "GA TF-IDEP",
    "ga-tfidf": "GA+filter TF-IDF",
    "ga": "GA+filter TF-IDEP",
    "svm": "SVM",
}
CLAIMS = {
    "tree pruning helps the GA": ("ga", "ga-notree"),
    "tree pruning helps the SVM": ("svm", "svm-notree"),
    "the filter helps": ("ga", "ga-nofilter"),
    "TF-IDEP beats TF-IDF": ("ga", "ga-tfidf"),
    "the GA is level with the SVM": ("ga", "svm"),
}
LENGTHS = {"short": 1, "long": 2}


def scores_by_method(cases: CaseSet, names: Sequence[str]) -> dict[str, dict[str, list[float]]]:
    results = compare(cases, methods_for(cases, names), tokenizer_for()).methods
    return {
        result.method: {measure: [each.scores[measure] for each in result.outcomes] for measure in result.scores}
        for result in results
    }


def contest(ours: Sequence[float], theirs: Sequence[float]) -> str:
    differences = np.subtract(ours, theirs)
    p_value = paired_t_test(ours, theirs)
    return (
        f"{fmean(ours):.3f} against {fmean(theirs):.3f}, won {(differences > 0).sum()} lost {(differences < 0).sum()}"
        + ("" if p_value is None else f", p {p_value:.2g}")
    )


def clustering(cases: CaseSet) -> Iterator[str]:
    """Sakai and Fukumoto's Tables 2 and 3, and their claim that spectral clustering gains most on large input."""
    sizes = np.array([sum(len(split_sentences(each.body)) for each in case.documents) for case in cases.cases])
    by_size = sizes.argsort(kind="stable")
    groups = [by_size, *(third for third in np.array_split(by_size, 3) if len(third))]
    for length, factor in LENGTHS.items():
        longer = tuple(replace(case, max_chars=factor * case.max_chars) for case in cases.cases)
        scores = scores_by_method(replace(cases, cases=longer), ["spectral", "kmeans", "mrw"])
        for measure in ("rouge1", "cosine"):
            yield f"  {length}, {measure}: spectral against k-means (no clusters: {fmean(scores['mrw'][measure]):.3f})"
            for group in groups:
                spectral, kmeans = ([scores[name][measure][at] for at in group] for name in ("spectral", "kmeans"))
                span = f"{sizes[group].min()}-{sizes[group].max()} sentences"
                yield f"    {span:18} n={len(group):<4} {contest(spectral, kmeans)}"


def pruning(cases: CaseSet) -> Iterator[str]:
    names = ["lead", "paper-lead", "tfidf", "default", "oracle", *COLUMNS, *(f"{name}-notree" for name in COLUMNS)]
    rouge = {name: scores["rouge1"] for name, scores in scores_by_method(cases, names).items()}
    yield f"  {'ROUGE-1':18} tree pruning  without"
    for name, label in COLUMNS.items():
        yield f"  {label:18} {fmean(rouge[name]):<13.3f} {fmean(rouge[f'{name}-notree']):.3f}"
    for name in ("oracle", "default", "lead", "paper-lead", "tfidf"):
        yield f"  {name:18} {fmean(rouge[name]):.3f}"
    for claim, (ours, theirs) in CLAIMS.items():
        yield f"  {claim}? {contest(rouge[ours], rouge[theirs])}"


def run(cases: CaseSet) -> str:
    with threadpool_limits(1):
        lines = list(clustering(cases) if cases.task == "topic" else pruning(cases))
    return "\n".join([f"{cases.name} ({len(cases.cases)} cases)", *lines, ""])


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for text in pool.map(run, held_out_sets(__doc__)):
            print(text, flush=True)


if __name__ == "__main__":
    main()
