"""Rebuild the role model, and the lexicon and the two models of pruning, that ship with matome.

python -m training.build DATA_FOLDER
"""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits

from summarizer.pruning.lexicon import LEXICON_FILE
from summarizer.pruning.needs import NEEDS
from summarizer.pruning.unsaid import WHO
from summarizer.roles.lesson import NETWORK_FILE
from summarizer.roles.training import Regime, fit
from summarizer.text.tokens import tokenizer_for
from training.corpora import headlined, marked_sources
from training.lexicon import write_lexicon
from training.needs import choices
from training.signs import write_model
from training.subjects import subject_cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds news.jsonl, reports/ and eval/")
    args = parser.parse_args()
    examples = [each for source in marked_sources(args.data).values() for each in source] + headlined(args.data)
    with threadpool_limits(1):
        fit(examples, tokenizer_for(), Regime()).save(NETWORK_FILE)
        write_lexicon([each.body for each in examples], tokenizer_for(), LEXICON_FILE)
        lines = (each for example in examples if example.line for each in choices(example, tokenizer_for()))
        write_model(lines, NEEDS, cost=0.2)
        write_model(subject_cases(args.data, tokenizer_for()), WHO, cost=0.5)
    print(f"Learned from {len(examples):,} texts: {NETWORK_FILE}, {LEXICON_FILE}, {NEEDS.file}, {WHO.file}")


if __name__ == "__main__":
    main()
