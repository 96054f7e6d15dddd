"""ROUGE on every case of the evaluation sets, each half summarized by models that learned from the other half.

python -m benchmarks.halves DATA_FOLDER
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.held_out import SETS
from benchmarks.quality import baselines, report
from benchmarks.retrained import fitted_on, trained_on
from summarizer.evaluation.cases import Case, CaseSet, read_cases
from summarizer.evaluation.comparison import compare
from summarizer.evaluation.methods import methods_for
from summarizer.text.tokens import tokenizer_for
from training.corpora import headlined, marked_sources
from training.topic_sets import topic_sets


def sets_in(data: Path) -> list[CaseSet]:
    return [read_cases(data / "eval" / f"{name}.jsonl") for name in SETS]


def key(case: Case) -> tuple[str, ...]:
    return tuple(each.body for each in case.documents)


def summaries(data: Path, half: int) -> dict[tuple[str, ...], str]:
    """Of this half's cases."""
    examples = [each for source in marked_sources(data).values() for each in source] + headlined(data, 1 - half)
    with threadpool_limits(1), trained_on(examples), fitted_on(topic_sets(data, 1 - half).values()):
        return {
            key(case): methods_for(cases, ["default"])["default"](case)
            for cases in sets_in(data)
            for case in cases.cases[half::2]
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with ProcessPoolExecutor() as pool:
        even, odd = pool.map(partial(summaries, data), (0, 1))
    found = even | odd
    for cases in sets_in(data):
        methods = baselines(cases) | {"default": lambda case: found[key(case)]}
        report(compare(cases, methods, tokenizer_for()))


if __name__ == "__main__":
    main()
