"""Each clause's chance of playing each role. Where the writer labelled, labels decide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby

import numpy as np
from numpy.typing import NDArray

from summarizer.batches import batches
from summarizer.document import Document
from summarizer.roles.cases import cases_in
from summarizer.roles.features import Floats, ending_of
from summarizer.roles.labels import CAUSE_AND_REMEDIES, Role
from summarizer.roles.lesson import Lesson
from summarizer.roles.parts import told_parts
from summarizer.roles.relations import SURE, Relations
from summarizer.roles.sheets import Mention, Sheet
from summarizer.roles.texts import BLOCK_CLAUSES, Text, read_texts
from summarizer.text.cues import is_pending
from summarizer.text.tokens import Tokenizer
from summarizer.text.words import wording_of

_BATCH_TEXTS, _BATCH_CHARS = 50, 8_000
_NO_ODDS = np.zeros((0, len(Role)), np.float32)
_IN_ANOTHER_SECTION = 3.0
_UNLIKELY = -1.0


class Reading:
    """`odds` has a row for each clause of `text`, with the log odds of each role."""

    def __init__(self, text: Text, blocks: Sequence[tuple[Sheet, int]]) -> None:
        self.text, self._blocks = text, blocks
        self.odds: Floats = np.concatenate([_NO_ODDS, *[sheet.odds[at] for sheet, at in blocks]])
        if text.clauses:
            Relations(self.odds, text.sentences, text.clauses).revise()
        self._cases = cases_in(text, self.odds)
        labels = [text.sections[clause.sentence].role for clause in text.clauses]
        if any(label is not None for label in labels):
            labels = self._as_meant(labels)
            _follow_labels(self.odds, labels)
            self._count_every_item(labels)
        if self._cases:
            self._keep_to_one_case(labels)
        self.parts = told_parts(self.odds)

    def are_apart(self, one: int, other: int) -> bool:
        """Whether these sentences tell of different troubles."""
        return one in self._cases and other in self._cases and self._cases[one] != self._cases[other]

    def _as_meant(self, labels: list[Role | None]) -> list[Role | None]:
        """Two labels have two uses. 状況 may only set the scene, and a lone 対策 may follow an unlabelled remedy."""
        names = [self.text.sections[clause.sentence].label for clause in self.text.clauses]
        unlabelled = [each is None for each in labels]
        for name, role, meant in (("状況", Role.EVENT, None), ("対策", Role.ACTION, Role.PREVENTION)):
            own, others = self.odds[[each == name for each in names], role], self.odds[unlabelled, role]
            if len(own) and len(others) and own.max() < _UNLIKELY and others.max() > 0:
                labels = [meant if each == name else label for each, label in zip(names, labels, strict=True)]
        return labels

    def _count_every_item(self, labels: Sequence[Role | None]) -> None:
        """Each label or list item of the causes or remedies most likely has one. Those of 現象 may be mere steps."""
        text = self.text

        def item_of(clause: int) -> tuple[str, int | None]:
            number = text.clauses[clause].sentence
            return text.sections[number].label, number if text.sentences[number].sentence.list_item else None

        for _, group in groupby(range(len(labels)), item_of):
            own = list(group)
            is_a_note = text.sentences[text.clauses[own[0]].sentence].sentence.text[0] in "※＊"
            if (role := labels[own[0]]) in CAUSE_AND_REMEDIES and not is_a_note:
                best = own[self.odds[own, role].argmax()]
                words = text.words(text.clauses[best])
                if ending_of(words)[0].shape != "fine" and not is_pending(wording_of(words)):  # nor 正常, nor 調査中
                    self.odds[best, role] = max(self.odds[best, role], 0)

    def _keep_to_one_case(self, labels: Sequence[Role | None]) -> None:
        """Every event stays one. The other parts are those of the surest."""
        clauses = self.text.clauses
        surest = clauses[self.odds[:, Role.EVENT].argmax()].sentence
        others = np.array([self.are_apart(surest, clause.sentence) for clause in clauses])
        self.odds[others, Role.HARM :] = -2 * SURE
        for role in {label for label in compress(labels, ~others) if label is not None}:
            _make_sure(self.odds, ~others & [label is role for label in labels], role)

    def mentions(self) -> list[list[Mention]]:
        """For each clause, its mentions of terms."""
        return [own for sheet, at in self._blocks for own in sheet.mentions[at]]


def read_roles(texts: Sequence[Text], lesson: Lesson | None = None) -> list[Reading]:
    found: list[list[tuple[Sheet, int]]] = [[] for _ in texts]
    blocks = ((own, block) for own, text in zip(found, texts, strict=True) for block in text.blocks())
    for group in batches(blocks, BLOCK_CLAUSES, lambda each: len(each[1].clauses) / BLOCK_CLAUSES):
        sheet = Sheet([block for _, block in group], lesson)
        for at, (own, _) in enumerate(group):
            own.append((sheet, at))
    return list(map(Reading, texts, found))


def read_in_batches(
    documents: Iterable[Document], tokenizer: Tokenizer, lesson: Lesson | None
) -> Iterator[list[tuple[Document, Reading]]]:
    """Each step is quicker when it is taken for some dozens of documents at once."""
    for batch in batches(documents, _BATCH_TEXTS, lambda each: len(each.body) / _BATCH_CHARS):
        yield list(zip(batch, read_roles(read_texts([each.body for each in batch], tokenizer), lesson), strict=True))


def _follow_labels(odds: Floats, labels: Sequence[Role | None]) -> None:
    """A labelled role is found under its label and nowhere else. The model only says which clause there is best."""
    under = np.array([-1 if label is None else label for label in labels])
    # What came of the event is part of it.
    odds -= (
        _IN_ANOTHER_SECTION
        * (under >= 0)[:, None]
        * ~((under == Role.EVENT)[:, None] & (np.arange(len(Role)) == Role.HARM))
    )
    for role in {label for label in labels if label is not None}:
        own = under == role
        _make_sure(odds, own, role)
        odds[~own, role] = np.minimum(odds[~own, role], 0) - 2 * SURE


def _make_sure(odds: Floats, clauses: NDArray[np.bool_], role: Role) -> None:
    """The best of these clauses surely plays the role, and the others keep their distance from it."""
    odds[clauses, role] += SURE - odds[clauses, role].max()
