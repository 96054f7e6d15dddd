"""Reading one report as a user would."""

import re

from summarizer.document import Document
from summarizer.report import report_card, summarize_report


def squeezed(text):
    return re.sub(r"\s", "", text).removesuffix("。")


def read(body, max_chars=60):
    """The summary and the card's lines, each checked against its spans."""
    summary, card = summarize_report(Document("r", body), max_chars=max_chars), report_card(Document("r", body))
    assert sum(len(each.text) for each in summary.sentences) <= max_chars
    for line in [*summary.sentences, *filter(None, card.lines().values())]:
        assert squeezed("".join(body[start:end] for start, end in line.spans)) == squeezed(line.text)
    return summary.text, card.texts()
