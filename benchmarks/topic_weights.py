"""Fit the coefficients of summarizer/topic/weights.py on the even-numbered topic cases, and print them.

python -m benchmarks.topic_weights DATA_FOLDER [--cases N]
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.held_out import set_arguments
from summarizer.analysis import analyze, text_terms
from summarizer.evaluation.cases import read_cases
from summarizer.text.tokens import tokenizer_for
from summarizer.topic.default import rank
from summarizer.topic.focus import focus_on
from summarizer.topic.pool import gather
from summarizer.topic.request import Model
from summarizer.topic.weights import term_features


def main() -> None:
    args = set_arguments(__doc__).parse_args()
    tokenizer = tokenizer_for()
    names: list[str] = []
    rows, labels, weights = [], [], []
    for path in sorted((args.data / "eval").glob("topics-*.jsonl")):
        cases = read_cases(path).cases[::2][: args.cases]
        for case in cases:
            pool = gather(case.documents, [analyze(document, tokenizer) for document in case.documents])
            focus = focus_on(pool, text_terms(case.query or "", tokenizer))
            features = term_features(pool, rank(pool, focus, Model())[1], focus)
            wanted = [term for line in case.reference.splitlines() for term in text_terms(line, tokenizer)]
            names = list(features)
            rows.append(np.column_stack(list(features.values())))
            labels += [term in wanted for term in pool.columns]
            # Each set and each case counts alike, and a summary is made of the weightier terms.
            weights.append(10_000 / len(cases) / max(15, len(wanted)) * features["beside the best"])
    model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=500)
    model.fit(np.vstack(rows), labels, sample_weight=np.concatenate(weights))
    print("COEFFICIENTS =", dict(zip(names, model.coef_[0].round(2).tolist(), strict=True)))


if __name__ == "__main__":
    main()
