"""The labelled subjects of verbs that leave theirs unsaid.

A row of marks/subjects.jsonl has a text's id, and for verbs of one sentence, where each starts and where its subject
does, or null if the sentence does not name it before.
"""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from summarizer.jsonl import read_rows
from summarizer.pruning.forms import SUBJECTS, Kind
from summarizer.pruning.prunable import Prunable
from summarizer.pruning.signs import Sign
from summarizer.pruning.unsaid import subject_signs
from summarizer.text.clauses import tag
from summarizer.text.tokens import Tokenizer
from training.corpora import HERE, bodies_by_id


def subject_cases(data: Path, tokenizer: Tokenizer) -> Iterator[tuple[tuple[Sign, ...], bool]]:
    """For each verb and each subject, topic or object before it: their signs, and whether that is its subject."""
    bodies = bodies_by_id(data)
    for _, row in read_rows(HERE / "marks" / "subjects.jsonl"):
        tagged = next(each for each in tag(bodies[row["id"]], tokenizer) if each.sentence.end > row["verbs"][0][0])
        if not (phrases := (prunable := Prunable(tagged)).phrases):
            continue
        parsed = prunable.parsed(len(phrases.forms) - 1)
        starts = [tagged.span(word, word + 1)[0] for word in phrases.bounds[:-1]]
        for offsets in row["verbs"]:
            verb, subject = (None if each is None else bisect_right(starts, each) - 1 for each in offsets)
            assert verb is not None
            for noun, form in enumerate(phrases.forms[:verb]):
                if form.kind in SUBJECTS or form.kind == Kind.OBJECT:
                    yield subject_signs(parsed, noun, verb), noun == subject
