"""Sound pruning of one sentence, for summaries that choose their sentences by other means."""

from collections.abc import Mapping

from summarizer.pruning.choice import Choice, weigh
from summarizer.pruning.prunable import Prunable
from summarizer.pruning.quoting import Quotation
from summarizer.text.clauses import tag_sentences
from summarizer.text.references import without_references
from summarizer.text.sentences import Sentence
from summarizer.text.tokens import Tokenizer


def compress_sentence(
    body: str, sentence: Sentence, max_chars: int, weights: Mapping[str, float], tokenizer: Tokenizer
) -> Quotation | None:
    """The weightiest sound pruning within `max_chars`; None if there is none. `weights` are by content term."""
    (tagged,) = tag_sentences([(body, without_references(sentence))], tokenizer)
    tree = Prunable(tagged, tagged.word_at(sentence.marker)).tree() if tagged.words else None
    if tree is None:
        return None
    heaviest = max(weights.values(), default=0) or 1
    terms = enumerate([word.counted for word in tagged.words])
    choice = Choice(
        [weigh(tree, [(at, term, weights.get(term, 0) / heaviest) for at, term in terms if term], {})], max_chars
    )
    return tree.quote(choice.evolved()[0][1]) if choice.fits else None
