"""Learning, from summaries that were made by deleting, which phrases go with their heads."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from summarizer.document import Document
from summarizer.pruning.needs import Sign, signs_of
from summarizer.report.card import USUAL_CHARS
from summarizer.report.material import materials
from summarizer.roles.examples import Example
from summarizer.text.tokens import Tokenizer

_LEAST_COUNT = 4
_LEAST_WEIGHT = 0.02


def write_needs(examples: Iterable[Example], tokenizer: Tokenizer, path: Path) -> None:
    signs, kept = zip(
        *(each for example in examples if example.line for each in choices(example, tokenizer)), strict=True
    )
    counts = Counter(sign for each in signs for sign in each)
    columns = {sign: at for at, sign in enumerate(sign for sign, count in counts.items() if count >= _LEAST_COUNT)}
    table = CountVectorizer(analyzer=list, vocabulary=columns).transform(signs)
    weights = LogisticRegression(C=0.2, fit_intercept=False, max_iter=500).fit(table, kept).coef_[0].round(2).tolist()
    rows = [[weight, *sign] for sign, weight in zip(columns, weights, strict=True) if abs(weight) >= _LEAST_WEIGHT]
    path.write_text(json.dumps(rows, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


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
