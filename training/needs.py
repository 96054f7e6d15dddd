"""Learning, from summaries that were made by deleting, which phrases go with their heads."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from summarizer.document import Document
from summarizer.pruning.needs import signs_of
from summarizer.report.material import Material
from summarizer.roles.examples import Example
from summarizer.text.tokens import Tokenizer

_LEAST_COUNT = 4
_LEAST_WEIGHT = 0.02


def write_needs(examples: Iterable[Example], tokenizer: Tokenizer, path: Path) -> None:
    signs, kept = zip(
        *(each for example in examples if example.line for each in choices(example, tokenizer)), strict=True
    )
    counter = CountVectorizer(analyzer=list, min_df=_LEAST_COUNT)
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=500).fit(counter.fit_transform(signs), kept)
    pairs = zip(counter.get_feature_names_out(), model.coef_[0].round(2).tolist(), strict=True)
    weights = {sign: weight for sign, weight in pairs if abs(weight) >= _LEAST_WEIGHT}
    path.write_text(json.dumps(weights, ensure_ascii=False) + "\n", encoding="utf-8")


def choices(example: Example, tokenizer: Tokenizer) -> Iterator[tuple[list[str], bool]]:
    """For each phrase whose head is in the example's line: its signs, and whether it is in the line too."""
    material = Material(Document("r", example.body), tokenizer, None)
    in_line = {at for span in example.line for at in range(*span)}
    for number in material.clauses:
        prunable = material.prunable(number)
        if in_line.isdisjoint(range(*prunable.tagged.span(0, len(prunable.tagged.words)))) or not prunable.phrases:
            continue
        kept = [prunable.tagged.span(word, word + 1)[0] in in_line for word in prunable.key_words()]
        if any(kept):
            parsed = prunable.parsed(max(at for at, is_kept in enumerate(kept) if is_kept))
            yield from ((signs_of(parsed, at), kept[at]) for at in range(parsed.root) if kept[parsed.heads[at]])
