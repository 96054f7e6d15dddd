"""What was said inside quotation marks is shown inside them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from summarizer.pruning.quoting import Quotation
from summarizer.text.sentences import Quoted, rejoined


def framed(body: str, lines: Iterable[tuple[Quoted | None, Quotation]], spare: int) -> Iterator[Quotation]:
    """The lines are in order. Who spoke, and the end of the sentence, are added as far as `spare` characters allow."""
    for quoted, group in groupby(lines, key=lambda each: each[0]):
        own = [line for _, line in group]
        if quoted is None:
            yield from own
            continue
        spare += (quoted.cost - 1) * (len(own) - 1)  # each has paid for the marks, and may need a space
        start, end = quoted.opening, quoted.noun_end
        if start - quoted.start <= spare:
            start, spare = quoted.start, spare - (start - quoted.start)
        if quoted.end - end <= spare:
            end, spare = quoted.end, spare - (quoted.end - end)
        said = "".join([line.text + " " * line.text[-1].isalnum() for line in own]).rstrip()
        text = rejoined(body[start : quoted.opening + 1]) + said + rejoined(body[quoted.closing : end])
        spans = [span for line in own for span in line.spans]
        yield Quotation(text, ((start, quoted.opening + 1), *spans, (quoted.closing, end)))
