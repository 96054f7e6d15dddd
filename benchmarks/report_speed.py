"""A report's summary and card, and its analysis at indexing, beside a bare tagger pass. Then the GA's optimality.

python -m benchmarks.report_speed DATA_FOLDER [--articles N]
"""

import argparse
import gc
import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import fugashi
import numpy as np
from threadpoolctl import threadpool_limits

from indexer.child import GC_THRESHOLD
from indexer.store.lessons import Analyser
from summarizer.batches import batches
from summarizer.document import Document
from summarizer.jsonl import read_rows
from summarizer.pruning.forest import Forest
from summarizer.pruning.genetic import additive, evolve
from summarizer.pruning.knapsack import best_pruning
from summarizer.report import report_card, summaries_and_cards, summarize_report
from summarizer.text.parser import parse
from summarizer.text.sentences import sentence_tokens, split_sentences
from summarizer.text.terms import content_term
from summarizer.text.tokens import tokenizer_for
from worker.settings import BATCH_REPORTS

Work = Callable[[Sequence[Document]], object]


def cpu_seconds(work: Work, documents: Sequence[Document]) -> float:
    started = time.process_time()
    work(documents)
    return time.process_time() - started


def one_by_one(documents: Sequence[Document]) -> object:
    return [(summarize_report(each), report_card(each)) for each in documents]


def report_speed(name: str, work: Work, documents: Sequence[Document]) -> None:
    """The two take turns on batches, so that a busy moment slows both. Each meets every report once."""
    tagger = fugashi.Tagger()

    def bare_pass(batch: Sequence[Document]) -> None:
        for document in batch:
            [node.feature for node in tagger(document.body)]

    gc.set_threshold(GC_THRESHOLD)
    work(documents[:1])
    bare = ours = 0.0
    for batch in batches(documents, BATCH_REPORTS):
        bare += cpu_seconds(bare_pass, batch)
        ours += cpu_seconds(work, batch)
    print(f"{name}: {len(documents) / ours:.0f} a CPU-second, {ours / bare:.2f} bare passes")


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
    parser.add_argument("data", type=Path, help="the folder that holds reports/accidents.jsonl and news.jsonl")
    parser.add_argument("--articles", type=int, default=1000, help="how many go to the GA")
    args = parser.parse_args()
    accidents = [Document(row["id"], row["body"]) for _, row in read_rows(args.data / "reports" / "accidents.jsonl")]
    works = {
        "summary and card, as a pass makes them": summaries_and_cards,
        "summary and card, a call for each": one_by_one,
        "indexing": Analyser(tokenizer_for()),
    }
    with threadpool_limits(1):
        for name, work in works.items():
            # A process for each, or the second would find the first's words in the caches.
            child = multiprocessing.get_context("fork").Process(target=report_speed, args=(name, work, accidents))
            child.start()
            child.join()
        if articles := list(islice(read_rows(args.data / "news.jsonl"), args.articles)):
            report_optimality([Document(row["id"], row["body"]) for _, row in articles])


if __name__ == "__main__":
    main()
