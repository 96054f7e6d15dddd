import json

import pytest

from summarizer.pruning import needs
from summarizer.pruning.choice import Choice, weigh
from summarizer.pruning.forest import Forest
from summarizer.pruning.prunable import Prunable
from summarizer.pruning.trees import Tree
from summarizer.roles.examples import Example
from summarizer.text.clauses import tag
from summarizer.text.tokens import tokenizer_for
from training.needs import choices

BODY = "病院に搬送されたが、翌日、熱中症により死亡した。"


def parsed():
    prunable = Prunable(tag(BODY, tokenizer_for())[0], steps=[(0, 1)])
    return prunable.parsed(len(prunable.phrases.forms) - 1)


def test_a_need_is_the_sum_of_the_signs_that_training_saw():
    sentence, rows = parsed(), json.loads(needs.NEEDS.file.read_bytes())
    for at in range(sentence.root):
        summed = sum(weight for weight, *sign in rows if tuple(sign) in needs.signs_of(sentence, at))
        assert needs.need_of(sentence, at) == pytest.approx(summed) != 0


def test_what_he_died_of_is_needed_and_the_ambulance_is_not():
    sentence = parsed()
    need = {form.text: needs.need_of(sentence, at) for at, form in enumerate(sentence.forms[:-1])}
    assert need["熱中症により"] > 1 > 0 > need["搬送されたが"]


def test_training_sees_only_the_phrases_whose_head_was_kept():
    example = Example(BODY, line=((BODY.index("熱中症"), len(BODY)),))
    assert [kept for _, kept in choices(example, tokenizer_for())] == [False, False, True]


@pytest.mark.parametrize(("budget", "kept"), [(3, [True, True, True]), (2, [True, False, False])])
def test_a_branch_goes_whole_rather_than_lose_what_it_needs(budget, kept):
    tree = Tree(None, Forest([-1, 0, 1], [1, 1, 1]), [[]] * 3, [0, 1, 2], [0], [0, 0, 0], [0, 0, 1])
    assert Choice([weigh(tree, [(1, "作業", 0.5)], {})], budget).kept == kept
