"""Rebuild the role model that ships with matome.

python -m training.build DATA_FOLDER
"""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits

from summarizer.roles.lesson import NETWORK_FILE
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import tokenizer_for
from training.corpora import headlined, marked_sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news.jsonl, reports/ and eval/")
    parser.add_argument("--output", type=Path, default=NETWORK_FILE)
    args = parser.parse_args()
    examples = [each for source in marked_sources(args.data).values() for each in source] + headlined(args.data)
    with threadpool_limits(1):
        fit(examples, tokenizer_for(), Regime()).save(args.output)
    print(f"Learned from {len(examples):,} texts: {args.output}")


if __name__ == "__main__":
    main()
