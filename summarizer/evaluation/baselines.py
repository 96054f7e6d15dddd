"""What a method must beat, and what it cannot: the lead and the oracles."""

from collections.abc import Iterable
from itertools import compress, zip_longest

from summarizer.evaluation.cases import Case, Task
from summarizer.pruning.forest import Forest
from summarizer.report.paper.oracle import greedy_oracle
from summarizer.report.paper.passage import forest_of, kept_sentences, parse_passage
from summarizer.report.paper.reading import read_lines
from summarizer.text.parser import Parser
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import Tokenizer


def fill(best_first: Iterable[str], max_chars: int, task: Task) -> str:
    """A topic takes the whole sentences that fit. Few fit a report's one line, so there the last is cut off."""
    taken = []
    for sentence in best_first:
        if max_chars > 0 and (task == "report" or len(sentence) <= max_chars):
            taken.append(sentence[:max_chars])
            max_chars -= len(sentence)
    return "\n".join(taken)


def lead(case: Case, task: Task) -> str:
    """The first sentence of each document, then the second of each, and so on."""
    rounds = zip_longest(*(split_sentences(document.body) for document in case.documents))
    texts = (sentence.text for sentences in rounds for sentence in sentences if sentence)
    return fill((text for text in texts if any(map(str.isalnum, text))), case.max_chars, task)


def sentence_oracle(case: Case, tokenizer: Tokenizer) -> str:
    """Whole sentences, chosen greedily for the reference's words."""
    texts = [sentence.text for document in case.documents for sentence in split_sentences(document.body)]
    forest = Forest([-1] * len(texts), list(map(len, texts)))
    words = list(map(tokenizer.tokenize, texts))
    return "\n".join(compress(texts, greedy_oracle(forest, words, tokenizer.tokenize(case.reference), case.max_chars)))


def pruning_oracle(case: Case, tokenizer: Tokenizer, parser: Parser) -> str:
    """Subtrees of any of a report's sentences, chosen greedily for the reference's words."""
    [document] = case.documents
    nodes = parse_passage(document.body, read_lines(document.body, tokenizer), parser)
    reference = tokenizer.tokenize(case.reference)
    kept = greedy_oracle(forest_of(nodes), [node.tokens for node in nodes], reference, case.max_chars)
    return "\n".join(sentence.text for sentence in kept_sentences(document, nodes, kept))
