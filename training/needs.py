"""Learning, from summaries that were made by deleting, which phrases go with their heads."""

from collections.abc import Iterator

from summarizer.document import Document
from summarizer.pruning.needs import signs_of
from summarizer.pruning.signs import Sign
from summarizer.report.card import USUAL_CHARS
from summarizer.report.material import materials
from summarizer.roles.examples import Example
from summarizer.text.tokens import Tokenizer


def choices(example: Example, tokenizer: Tokenizer) -> Iterator[tuple[tuple[Sign, ...], bool]]:
    """For each phrase whose head is in the example's line: its signs, and whether it is in the line too."""
    ((material,),) = materials([Document("r", example.body)], tokenizer, None, USUAL_CHARS)
    in_line = {at for span in example.line for at in range(*span)}
    for number in material.clauses:
        prunable = material.prunable(number)
        if in_line.isdisjoint(range(*prunable.tagged.span(0, len(prunable.tagged.words)))) or not prunable.phrases:
            continue
        kept = [prunable.tagged.span(word, word + 1)[0] in in_line for word in prunable.key_words()]
        if any(kept):
            parsed = prunable.parsed(max(at for at, is_kept in enumerate(kept) if is_kept))
            yield from ((signs_of(parsed, at), kept[at]) for at in range(parsed.root) if kept[parsed.heads[at]])
