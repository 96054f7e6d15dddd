"""Rebuild the role model, and the lexicon and the needs of pruning, that ship with matome.

python -m training.build DATA_FOLDER
"""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits

from summarizer.pruning.lexicon import LEXICON_FILE
from summarizer.pruning.needs import NEEDS_FILE
from summarizer.roles.lesson import NETWORK_FILE
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import tokenizer_for
from training.corpora import headlined, marked_sources
from training.lexicon import write_lexicon
from training.needs import write_needs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news.jsonl, reports/ and eval/")
    args = parser.parse_args()
    examples = [each for source in marked_sources(args.data).values() for each in source] + headlined(args.data)
    with threadpool_limits(1):
        fit(examples, tokenizer_for(), Regime()).save(NETWORK_FILE)
        write_lexicon([each.body for each in examples], tokenizer_for(), LEXICON_FILE)
        write_needs(examples, tokenizer_for(), NEEDS_FILE)
    print(f"Learned from {len(examples):,} texts: {NETWORK_FILE}, {LEXICON_FILE}, {NEEDS_FILE}")


if __name__ == "__main__":
    main()
