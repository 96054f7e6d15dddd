"""The card on a genre that the model has never seen, and after teaching with 100 of its reports.

For each source, a model is trained on all the other marked sources. A line counts if it quotes 12 characters, or 60%,
of a marked span. Both figures are over the source's reports other than those 100. The sources in training/held_out
are in no training, so the bundled model itself is measured on them.

python -m benchmarks.roles DATA_FOLDER [SOURCE…]
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from threadpoolctl import threadpool_limits

from benchmarks.retrained import trained_on
from summarizer.document import Document
from summarizer.report import report_card
from summarizer.roles import lesson
from summarizer.roles.examples import Example, read_marked
from summarizer.roles.labels import Role
from summarizer.roles.teaching import teach
from summarizer.summary import SummarySentence
from summarizer.text.tokens import tokenizer_for
from training.corpora import HERE, marked_sources

TAUGHT_WITH = 100


def quotes(line: SummarySentence | None, example: Example, role: Role) -> bool:
    kept = {at for span in line.spans for at in range(*span)} if line else set()
    marked = [range(mark.start, mark.end) for mark in example.marks if mark.role is role]
    return any(len(kept.intersection(span)) >= min(12, 0.6 * len(span)) for span in marked)


def figures(examples: Sequence[Example], taught: lesson.Lesson | None) -> str:
    cards = [report_card(Document("r", each.body), lesson=taught) for each in examples]
    shares = []
    for role, lines in ((Role.EVENT, [card.event for card in cards]), (Role.CAUSE, [card.cause for card in cards])):
        has = [any(mark.role is role for mark in each.marks) for each in examples]
        found = [quotes(line, each, role) for line, each, it in zip(lines, examples, has, strict=True) if it]
        invented = [
            bool(line) for line, each, it in zip(lines, examples, has, strict=True) if not it and role in each.roles
        ]
        shares.append(f"{role.name.lower()} {mean(found):.0%} of {len(found)}")
        shares += [f"(a line for {mean(invented):.0%} of {len(invented)} without)"] if invented else []
    return " ".join(shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sources", nargs="*")
    args = parser.parse_args()
    sources, tokenizer = marked_sources(args.data), tokenizer_for()
    held_out = {path.stem: read_marked(path) for path in sorted((HERE / "held_out").glob("*.jsonl"))}
    with threadpool_limits(1):
        for name in args.sources or [*held_out, *sources]:
            if name in held_out:
                print(f"{name:11} held out: {figures(held_out[name], None)}", flush=True)
                continue
            with trained_on([each for other, examples in sources.items() if other != name for each in examples]):
                own = random.Random(0).sample(sources[name], len(sources[name]))
                taught, rest = teach(own[:TAUGHT_WITH], None, tokenizer).lesson, own[TAUGHT_WITH:]
                print(f"{name:11} left out: {figures(rest, None)}")
                print(f"{'':11} taught:   {figures(rest, taught)}", flush=True)


if __name__ == "__main__":
    main()
