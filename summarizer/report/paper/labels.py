"""Examples for the two SVMs: from a user's labels, from layout, and from reference summaries."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from summarizer.document import Document
from summarizer.errors import InputError
from summarizer.jsonl import read_rows
from summarizer.report.paper.compressor import bunsetsu_features
from summarizer.report.paper.extraction import tf_idf
from summarizer.report.paper.line_filter import candidate_lines, is_prose, line_features
from summarizer.report.paper.methods import extracted, ranked
from summarizer.report.paper.models import Models
from summarizer.report.paper.oracle import greedy_oracle
from summarizer.report.paper.passage import forest_of, parse_passage
from summarizer.report.paper.reading import read_lines
from summarizer.text.tokens import Tokenizer


class Example(NamedTuple):
    features: list[str]
    keep: bool


def read_line_examples(path: Path, tokenizer: Tokenizer) -> list[list[Example]]:
    """The examples of each document. A line that names no document stands alone, and has no position."""
    alone: list[list[Example]] = []
    named: defaultdict[str, list[Example]] = defaultdict(list)
    for place, row in read_rows(path):
        if "text" in row or "keep" in row:
            text, keep = row.get("text"), row.get("keep")
            if not isinstance(text, str) or not isinstance(keep, bool):
                raise InputError(f'{place}: a labelled line needs "text", and "keep" as true or false.')
            for line in read_lines(text, tokenizer):
                if "document" in row:
                    examples = named[str(row["document"])]
                    examples.append(Example(line_features(replace(line, number=len(examples))), keep))
                else:
                    alone.append([Example([f for f in line_features(line) if not f.startswith("position=")], keep)])
        else:
            documents = row.get("documents", [row])
            for document in documents if isinstance(documents, list) else [None]:
                if not isinstance(document, dict) or not isinstance(body := document.get("body"), str):
                    raise InputError(f'{place}: give "text" and "keep", or a "body" to be labelled by its layout.')
                alone.append([Example(line_features(line), is_prose(line)) for line in read_lines(body, tokenizer)])
    return [*alone, *named.values()]


def compressor_examples(
    document: Document, reference: str, max_chars: int, tokenizer: Tokenizer, models: Models
) -> list[Example]:
    """The bunsetsu that the compressor would be shown. Those that the oracle keeps are to be kept."""
    lines = read_lines(document.body, tokenizer)
    best_first = ranked("both", candidate_lines(lines, models.line_filter), lines, tf_idf(lines, None))
    nodes = parse_passage(document.body, extracted(best_first, max_chars), models.parser)
    kept = greedy_oracle(forest_of(nodes), [node.tokens for node in nodes], tokenizer.tokenize(reference), max_chars)
    return list(map(Example, bunsetsu_features(nodes), kept))
