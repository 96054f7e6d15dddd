"""Sound pruning of one sentence, for summaries that choose their sentences by other means."""

from collections.abc import Mapping

from summarizer.report.choice import Option, choose
from summarizer.report.pruning import sound_trees
from summarizer.summary import Span
from summarizer.text.sentences import Sentence
from summarizer.text.tokens import Tokenizer


def compress_sentence(
    body: str, sentence: Sentence, max_chars: int, weights: Mapping[str, float], tokenizer: Tokenizer
) -> tuple[str, tuple[Span, ...]] | None:
    """The text and spans of the weightiest sound pruning within `max_chars`; None if there is none.

    `weights` are by content term.
    """
    trees = [tree for tree in sound_trees(body, sentence, tokenizer) if tree.branches[0].cost <= max_chars]
    for option, kept in choose([Option(0, tree) for tree in trees], weights, max_chars):
        return option.tree.spell(body, kept)
    return None
