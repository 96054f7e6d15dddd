"""Fit the coefficients of summarizer/report/salience.py on the even-numbered report cases, and print them.

python -m benchmarks.report_weights DATA_FOLDER [--cases N]

Each document is also shown with its halves swapped and with a notice in front, so that position is not overrated.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.held_out import set_arguments
from summarizer.jsonl import read_rows
from summarizer.report.salience import read_terms, term_features
from summarizer.report.standing import candidate_numbers, standings
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for

NOTICE = "この文書は社内向けの資料であり、取り扱いには十分注意すること。内容は作成時点の情報に基づく。\n"


def variants(body: str) -> Iterator[tuple[str, float]]:
    """Each with its weight in the fit."""
    sentences = [sentence.text for sentence in split_sentences(body)]
    middle = len(sentences) // 2
    yield body, 1.0
    yield "\n".join(sentences[middle:] + sentences[:middle]), 0.4
    yield NOTICE + body, 0.1


def main() -> None:
    args = set_arguments(__doc__).parse_args()
    tokenizer = tokenizer_for()
    names: list[str] = []
    rows, labels, weights = [], [], []
    for name in ("reports-news", "reports-blog"):
        for _, case in list(read_rows(args.data / "eval" / f"{name}.jsonl"))[::2][: args.cases]:
            wanted = read_terms(case["reference"], tokenizer).roles
            for body, weight in variants(case["documents"][0]["body"]):
                sentences = split_sentences(body)
                numbers = candidate_numbers(standings(sentences))
                terms, features = term_features([read_terms(sentences[number].text, tokenizer) for number in numbers])
                if terms:
                    names = list(features)
                    rows.append(np.column_stack(list(features.values())))
                    labels += [term in wanted for term in terms]
                    # Recall counts each document alike, however long its reference.
                    weights += [weight * 8 / max(4, len(wanted))] * len(terms)
    model = LogisticRegression(fit_intercept=False, max_iter=500).fit(np.vstack(rows), labels, sample_weight=weights)
    print("COEFFICIENTS =", dict(zip(names, model.coef_[0].round(2).tolist(), strict=True)))


if __name__ == "__main__":
    main()
