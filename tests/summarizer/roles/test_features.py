from summarizer.roles.features import names_of, pairs_of
from summarizer.roles.lesson import bundled_network
from summarizer.roles.texts import read_text
from summarizer.text.tokens import tokenizer_for


def test_each_word_gets_the_numbers_of_its_names_and_of_its_pair():
    text = read_text("安全帯を未着用のまま2-3階で作業していたため、墜落した。油漏れ→交換", tokenizer_for())
    network, expected = bundled_network(), []
    for words in map(text.words, text.clauses):
        pairs = ["", *list(pairs_of(words))[1:]]
        names = [[*names_of(word), pair] for word, pair in zip(words, pairs, strict=True)]
        expected += [[network.numbers.get(name, 0) for name in row] for row in names]
    assert network.describer.inputs(list(text.blocks())).words.tolist() == expected
    assert sum(row[-1] > 0 for row in expected) > 10
