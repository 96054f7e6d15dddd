"""Train the chunker and the linker with scikit-learn."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.neural_network import MLPClassifier

from summarizer.errors import InputError
from summarizer.text.parser.features import DEPENDENT_WINDOW, GAP_WINDOW, HEAD_WINDOW, Lexicon, pair_features
from summarizer.text.parser.network import Floats, Network
from summarizer.text.parser.parsing import Parser
from summarizer.text.parser.treebank import Tree


@dataclass(frozen=True, slots=True)
class Regime:
    """`min_count` is how often an input must occur to get weights; `dropout`, the share hidden in each epoch."""

    hidden: int
    epochs: int
    min_count: int
    dropout: float
    penalty: float


CHUNKER = Regime(hidden=16, epochs=8, min_count=5, dropout=0.02, penalty=0.03)
LINKER = Regime(hidden=64, epochs=12, min_count=12, dropout=0.05, penalty=0.15)
EPOCHS = CHUNKER.epochs + LINKER.epochs


@dataclass(frozen=True, slots=True, eq=False)
class Examples:
    """One sentence's decisions: a row of active inputs and of real-valued inputs for each answer."""

    inputs: NDArray[np.intp]
    dense: Floats
    answers: NDArray[np.bool_]


def train_parser(trees: Sequence[Tree], on_epoch: Callable[[], None] = lambda: None) -> Parser:
    token_names, bunsetsu_names = _numbering(), _numbering()
    lexicon = Lexicon(token_names.__getitem__, bunsetsu_names.__getitem__)
    links = [_link_examples(tree, lexicon) for tree in trees if _teaches_links(tree)]
    if len({answer for each in links for answer in each.answers.tolist()}) < 2:
        raise InputError("The treebank has too few sentences of several bunsetsu to learn from. Give thousands.")
    gaps = [_gap_examples(tree, lexicon) for tree in trees]
    return Parser(
        _fit(gaps, list(token_names), GAP_WINDOW.end, CHUNKER, on_epoch),
        _fit(links, list(bunsetsu_names), HEAD_WINDOW.end, LINKER, on_epoch),
    )


def _numbering() -> defaultdict[str, int]:
    numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers), {"": 0})
    return numbers


def _gap_examples(tree: Tree, lexicon: Lexicon) -> Examples:
    inputs = GAP_WINDOW.inputs(lexicon.token_rows([lexicon.words(tree.tokens)]), GAP_WINDOW.end).T[1:]
    answers = np.array([position in tree.bounds for position in range(1, len(tree.tokens))], dtype=bool)
    return Examples(inputs, np.empty((len(inputs), 0), np.float32), answers)


def _teaches_links(tree: Tree) -> bool:
    aligned = None not in tree.bounds and len(set(tree.bounds)) == len(tree.bounds)
    return aligned and len(tree.heads) > 2 and all(head > index for index, head in enumerate(tree.heads[:-1]))


def _link_examples(tree: Tree, lexicon: Lexicon) -> Examples:
    rows = lexicon.bunsetsu_rows([(lexicon.words(tree.tokens), [each for each in tree.bounds if each is not None])])
    dependents, heads, answers = np.array(list(_decisions(tree.heads))).T
    inputs = (
        DEPENDENT_WINDOW.inputs(rows, HEAD_WINDOW.end).T[dependents],
        HEAD_WINDOW.inputs(rows, HEAD_WINDOW.end).T[heads],
    )
    return Examples(np.hstack(inputs), pair_features(rows, dependents, heads), answers.astype(bool))


def _decisions(heads: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    """The questions that shift-reduce parsing asks on its way to this tree. The last bunsetsu takes the rest."""
    stack = [0]
    for head in range(1, len(heads) - 1):
        while stack:
            yield stack[-1], head, heads[stack[-1]] == head
            if heads[stack[-1]] > head:
                break
            stack.pop()
        stack.append(head)


def _fit(
    examples: Sequence[Examples], names: Sequence[str], views: int, regime: Regime, on_epoch: Callable[[], None]
) -> Network:
    inputs = np.concatenate([each.inputs for each in examples])
    dense = sparse.csr_array(np.concatenate([each.dense for each in examples]))
    answers = np.concatenate([each.answers for each in examples])
    common = np.flatnonzero(np.bincount(inputs.ravel()) >= regime.min_count)
    rows = np.arange(0, inputs.size + 1, inputs.shape[1])
    active = sparse.csr_array((np.ones(inputs.size, np.float32), inputs.ravel(), rows))[:, common]

    random = np.random.RandomState(0)
    model = MLPClassifier(
        (regime.hidden,),
        alpha=regime.penalty,
        batch_size=min(1024, len(answers)),
        learning_rate_init=0.004,
        random_state=random,
    )
    history = []
    for _ in range(regime.epochs):
        active.data = (random.random(active.nnz) >= regime.dropout) / np.float32(1 - regime.dropout)
        model.partial_fit(sparse.hstack([active, dense], format="csr"), answers, classes=[False, True])
        history.append([layer.copy() for layer in (*model.coefs_, *model.intercepts_)])
        on_epoch()
    # The mean of the later epochs' weights generalizes better than the last epoch's.
    later = zip(*history[regime.epochs // 3 :], strict=True)
    first, output, hidden_bias, output_bias = (np.mean(layer, axis=0) for layer in later)

    embeddings = np.zeros((len(names) * views, regime.hidden), np.float32)
    embeddings[common] = first[: len(common)]
    used = np.union1d([0], common // views)
    return Network(
        tuple(names[number] for number in used),
        embeddings.reshape(len(names), views, -1)[used].reshape(-1, regime.hidden),
        first[len(common) :],
        hidden_bias,
        output.ravel(),
        float(output_bias[0]),
    )
