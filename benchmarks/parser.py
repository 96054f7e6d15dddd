"""The parser's accuracy from raw text, and its cost in bare fugashi passes.

python -m benchmarks.parser DATA_FOLDER
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import fugashi
from threadpoolctl import threadpool_limits

from summarizer.jsonl import read_rows
from summarizer.text.parser import Parser
from summarizer.text.parser.treebank import measure, read_treebank
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for
from training.parser_build import field_trees


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--articles", type=int, default=3000, help="how many news articles to time")
    options = arguments.parse_args()

    print(f"loading the model: {cpu_seconds(Parser.load) * 1000:.0f} ms")
    parser = Parser.load()
    bodies = [row["body"] for _, row in read_rows(options.data / "news.jsonl")][: options.articles]
    sentences = [tokenizer_for().tokenize(each.text) for body in bodies for each in split_sentences(body)]
    tagger = fugashi.Tagger()
    bare = cpu_seconds(lambda: sum(len([node.feature for node in tagger(body)]) for body in bodies))
    with threadpool_limits(1):  # an idle BLAS thread spins, and would count as work
        parsing = cpu_seconds(lambda: sum(len(parser.parse(tokens)) for tokens in sentences))
    print(f"{len(sentences) / parsing:,.0f} sentences per CPU-second: {parsing / bare:.2f} bare fugashi passes")

    public = {name: read_treebank(options.data / "treebank" / f"{name}.jsonl") for name in ("wac-test", "gsd-test")}
    for name, trees in (public | field_trees(options.data, test=True)).items():
        accuracy = measure(parser, trees)
        print(f"{name:14} bunsetsu F1 {accuracy.bunsetsu_f1:.1f}  dependency F1 {accuracy.dependency_f1:.1f}")


if __name__ == "__main__":
    main()
