"""The SVM that keeps list items and other non-sentences from being candidates (§3.1)."""

import re
from collections.abc import Sequence

from summarizer.report.paper.reading import Line
from summarizer.report.paper.svm import Svm

_SCRIPTS = {
    "kanji": re.compile("[一-鿿々]"),
    "katakana": re.compile("[ァ-ヺーｦ-ﾟ]"),
    "hiragana": re.compile("[ぁ-ゖ]"),
    "alphanumeric": re.compile("[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]"),
}
_PUNCTUATION = re.compile(r"[。、．，｡､！？]|[.,!?](?![0-9A-Za-z])")


def line_features(line: Line) -> list[str]:
    """Table 1. A count is one-hot, and capped at the number of dimensions that the table gives it."""
    text = line.sentence.text
    opening = next((name for name, script in _SCRIPTS.items() if script.match(text)), "symbol")
    features = [f"length={min(len(text), 150)}", f"position={min(line.number + 1, 30)}", f"opening={opening}"]
    if _PUNCTUATION.search(text):
        features.append("punctuation")
    for name, script in _SCRIPTS.items():
        count = len(script.findall(text))
        features += f"{name}={min(count, 79)}", f"{name} share={min(10 * count // len(text), 9)}"
    return features + [f"word={lemma}" for lemma in dict.fromkeys(token.lemma for token in line.tokens)]


def candidate_lines(lines: Sequence[Line], line_filter: Svm) -> list[Line]:
    """A document of nothing but list items still needs a summary, so there they all stay."""
    return [line for line in lines if line_filter.margin(line_features(line)) > 0] or list(lines)


def is_prose(line: Line) -> bool:
    """The label that layout gives: not a list item, a heading, or a line of its own that ends without a stop."""
    sentence = line.sentence
    unfinished = sentence.whole_line and sentence.text.rstrip("」』）)")[-1:] not in "。．.｡！？!?"
    return not (sentence.list_item or sentence.heading or unfinished)
