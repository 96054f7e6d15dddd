"""Rebuild the parser that ships with matome, from the public treebanks and the trees of field reports and news.

python -m training.parser_build DATA_FOLDER
"""

import argparse
from itertools import pairwise
from pathlib import Path

from threadpoolctl import threadpool_limits

from summarizer.jsonl import read_rows
from summarizer.text.parser.parsing import MODEL_FOLDER
from summarizer.text.parser.training import train_parser
from summarizer.text.parser.treebank import Tree, read_treebank, tree_of
from training.corpora import HERE, bodies_by_id

_FIELD_TIMES = 4  # they are few beside the encyclopedia's sentences, and are what users have


def field_trees(data: Path, *, test: bool) -> dict[str, list[Tree]]:
    """By source. A row has a text's id, where each bunsetsu starts in it and the last ends, and the heads."""
    bodies = bodies_by_id(data)
    return {
        path.stem: [
            tree_of(place, [bodies[row["id"]][start:end] for start, end in pairwise(row["bounds"])], row["heads"])
            for place, row in read_rows(path)
        ]
        for path in sorted(HERE.glob("trees/*.jsonl"))
        if path.stem.endswith("-test") == test
    }


def training_trees(data: Path) -> list[Tree]:
    public = [tree for path in sorted(data.glob("treebank/*-train*.jsonl")) for tree in read_treebank(path)]
    return public + [tree for trees in field_trees(data, test=False).values() for tree in trees] * _FIELD_TIMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds treebank/ and reports/")
    trees = training_trees(parser.parse_args().data)
    with threadpool_limits(1):
        train_parser(trees).save(MODEL_FOLDER)


if __name__ == "__main__":
    main()
