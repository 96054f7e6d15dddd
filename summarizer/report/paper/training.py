"""Train a linear SVM with scikit-learn, and cross-validate it in eight folds as the paper does (§4.3)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import precision_recall_fscore_support
from sklearn.svm import LinearSVC

from summarizer.errors import InputError
from summarizer.report.paper.labels import Example
from summarizer.report.paper.svm import Svm

FOLDS = 8
LINE_FILTER_COST = 0.1
COMPRESSOR_COST = 0.01
_WORD_IDS = 1900  # Tables 1 and 3


@dataclass(frozen=True, slots=True)
class Validation:
    """Each example is judged by a model that saw nothing of its document. The last three are for "keep"."""

    examples: int
    kept: int
    accuracy: float
    precision: float
    recall: float
    f1: float


def train_svm(documents: Sequence[Sequence[Example]], cost: float) -> tuple[Svm, Validation]:
    """`cost` is the SVM's C: lower for noisier labels."""
    documents = list(filter(None, documents))
    folds = [[each for document in documents[fold::FOLDS] for each in document] for fold in range(FOLDS)]
    examples = [each for fold in folds for each in fold]
    truth = [each.keep for each in examples]
    if not all(folds) or any(sum(any(e.keep == keep for e in fold) for fold in folds) < 2 for keep in (True, False)):
        raise InputError(
            f"Too little to learn from: {sum(truth)} examples to keep and {truth.count(False)} to drop, in "
            f"{len(documents)} documents. Give at least {FOLDS} documents, with both kinds in several of them."
        )
    guesses = []
    for held_out in folds:
        model = _fit([each for fold in folds if fold is not held_out for each in fold], cost)
        guesses += [model.margin(each.features) > 0 for each in held_out]
    scores = precision_recall_fscore_support(truth, guesses, average="binary", zero_division=0)[:3]
    accuracy = float(np.mean(np.equal(truth, guesses)))
    return _fit(examples, cost), Validation(len(examples), sum(truth), accuracy, *map(float, scores))


def _fit(examples: Sequence[Example], cost: float) -> Svm:
    counts = Counter(feature for each in examples for feature in each.features)
    words = [feature for feature, _ in counts.most_common() if feature.startswith("word=")]
    names = sorted(counts.keys() - words[_WORD_IDS:])
    matrix = CountVectorizer(analyzer=list, vocabulary=names).transform([each.features for each in examples])
    model = LinearSVC(C=cost, class_weight="balanced", dual=False).fit(matrix, [each.keep for each in examples])
    weights = {name: weight for name, weight in zip(names, model.coef_[0].round(3).tolist(), strict=True) if weight}
    return Svm(weights, round(float(model.intercept_[0]), 3))
