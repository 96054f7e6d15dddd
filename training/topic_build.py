"""Rebuild the scoring of topic summaries, or compare its designs on genres that they were not fitted on.

python -m training.topic_build DATA_FOLDER [--leave-out GENRE]
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from threadpoolctl import threadpool_limits

from summarizer.text.tokens import tokenizer_for
from summarizer.topic.default import summarize_by_default
from summarizer.topic.request import Budget, Model
from summarizer.topic.scoring import SCORING_FILE, Scoring
from training.topic_fit import Design, fit_scoring
from training.topic_sets import GENRES, Topic, terms_of, topic_sets

# The last is built: it has the best mean over the genres left out.
DESIGNS = (
    Design(0, 0, 0, words=False),
    Design(0, 0, 0, words=True),
    Design(4, 6, 8, words=False),
    Design(4, 6, 8, words=True),
    Design(0, 6, 8, words=True),
)


def recall(topic: Topic, scoring: Scoring) -> float:
    """ROUGE-1."""
    budget = Budget(topic.max_chars)
    summary = summarize_by_default(topic.pool, topic.query, budget, Model(), tokenizer_for(), scoring=scoring)
    return (terms_of(summary.text) & topic.wanted).total() / max(1, topic.wanted.total())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--leave-out", choices=GENRES, help="print each design's ROUGE-1 on it, and build nothing")
    options = parser.parse_args(arguments)
    sets = topic_sets(options.data)
    with threadpool_limits(1):
        if options.leave_out:
            unseen = sets.pop(options.leave_out)
            for design in DESIGNS:
                scoring = fit_scoring(sets.values(), design)
                print(f"{design}: {mean(recall(topic, scoring) for topic in unseen):.3f}", flush=True)
        else:
            fit_scoring(sets.values(), DESIGNS[-1]).save(SCORING_FILE)


if __name__ == "__main__":
    main()
