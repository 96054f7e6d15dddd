"""The default report method beside a bare tagger pass, and how often the GA finds the exact optimum.

python -m benchmarks.report_speed DATA_FOLDER [--articles N]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import fugashi
import numpy as np
from threadpoolctl import threadpool_limits

from summarizer.document import Document
from summarizer.jsonl import read_rows
from summarizer.pruning.forest import Forest
from summarizer.pruning.genetic import additive, evolve
from summarizer.pruning.knapsack import best_pruning
from summarizer.report import summarize_report
from summarizer.text.parser import parse
from summarizer.text.sentences import sentence_tokens, split_sentences
from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for

BATCH = 100


def cpu_seconds(work: Callable[[Document], object], documents: Sequence[Document]) -> float:
    started = time.process_time()
    for document in documents:
        work(document)
    return time.process_time() - started


def report_speed(documents: Sequence[Document]) -> None:
    """The two take turns on batches, so that a busy moment slows both. Each meets every article once."""
    tagger = fugashi.Tagger()

    def bare_pass(document: Document) -> object:
        return [node.feature for node in tagger(document.body)]

    summarize_report(documents[0])
    bare = ours = 0.0
    for start in range(0, len(documents), BATCH):
        bare += cpu_seconds(bare_pass, documents[start : start + BATCH])
        ours += cpu_seconds(summarize_report, documents[start : start + BATCH])
    print(f"bare fugashi pass with node.feature: {len(documents) / bare:.0f} articles per CPU-second")
    print(f"default report summary from raw text: {len(documents) / ours:.0f} articles per CPU-second")
    print(f"time of a summary, in bare passes: {ours / bare:.2f}x")


def report_optimality(documents: Sequence[Document]) -> None:
    """Each article's first sentence, to be cut to 60% of its length, with no knapsack seed."""
    tokenizer = tokenizer_for()
    reached: dict[str, list[bool]] = {"TF-IDEP": [], "log TF": []}
    for document in documents:
        counts = Counter(filter(None, map(content_term, tokenizer.tokenize(document.body))))
        chunks = parse(sentence_tokens(document.body, split_sentences(document.body)[0], tokenizer))
        forest = Forest([chunk.head for chunk in chunks], [chunk.end - chunk.start for chunk in chunks])
        log_tf = np.array([np.log1p([counts[content_term(token)] for token in each.tokens]).sum() for each in chunks])
        budget = sum(forest.costs) * 6 // 10
        for name, values in (("TF-IDEP", log_tf / np.square(forest.depths())), ("log TF", log_tf)):
            fitness = additive(values.tolist())
            pair = np.array([evolve(forest, fitness, budget), best_pruning(forest, values.tolist(), budget)])
            found, best = fitness(pair)
            reached[name].append(found >= best - 1e-9)
    for name, outcomes in reached.items():
        print(f"unseeded GA at the exact optimum, {name}: {np.mean(outcomes):.1%} of {len(outcomes)} sentences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news.jsonl")
    parser.add_argument("--articles", type=int, default=3000, help="how many to time; a third go to the GA")
    args = parser.parse_args()
    rows = islice(read_rows(args.data / "news.jsonl"), args.articles)
    documents = [Document(row["id"], row["body"], row.get("title", "")) for _, row in rows]
    with threadpool_limits(1):
        report_speed(documents)
        report_optimality(documents[::3])


if __name__ == "__main__":
    main()
