"""ROUGE on every case of the sets of reports, each half summarized by a role model that learned from the other half.

python -m benchmarks.halves DATA_FOLDER
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.quality import baselines, report
from benchmarks.retrained import trained_on
from summarizer.evaluation.cases import CaseSet, read_cases
from summarizer.evaluation.comparison import compare
from summarizer.evaluation.methods import methods_for
from summarizer.text.tokens import tokenizer_for
from training.corpora import headlined, marked_sources


def sets_in(data: Path) -> list[CaseSet]:
    return [read_cases(data / "eval" / f"reports-{name}.jsonl") for name in ("news", "blog")]


def summaries(data: Path, half: int) -> dict[str, str]:
    """Of this half's cases, by their text."""
    examples = [each for source in marked_sources(data).values() for each in source] + headlined(data, 1 - half)
    with threadpool_limits(1), trained_on(examples):
        return {
            case.documents[0].body: methods_for(cases, ["default"])["default"](case)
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
        methods = baselines(cases) | {"default": lambda case: found[case.documents[0].body]}
        report(compare(cases, methods, tokenizer_for()))


if __name__ == "__main__":
    main()
