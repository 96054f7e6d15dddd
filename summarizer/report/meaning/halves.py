"""Guards for a later clause that cannot be shown without an earlier one, wherever the parser hung the two."""

from collections.abc import Iterator

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Need, Role, is_clause_end
from summarizer.report.meaning.scope import Reading


def addition(reading: Reading) -> Iterator[Need]:
    """径も太くなった adds to the clause before it."""
    clause = None
    for index, phrase in enumerate(reading.phrases):
        if clause is not None and phrase.role is Role.TOPIC and phrase.text.endswith("も"):
            yield index, clause
        if is_clause_end(phrase):
            clause = index


def all_clear(reading: Reading) -> Iterator[Need]:
    """Of 漏れたが、外には出ていない the second half alone would tell the reader that nothing happened."""
    *before, root = reading.phrases
    if root.negated or lexicon.ALL_CLEAR.search(root.text):
        yield from ((len(before), index) for index, phrase in enumerate(before) if phrase.role is Role.CONTRAST)


def shared_object(reading: Reading) -> Iterator[Need]:
    """In ポンプを運び出し、担当者が取り付けた the later subject does both, to the same thing."""
    phrases = reading.phrases
    subject = next((index for index, phrase in enumerate(phrases) if phrase.role in SUBJECT_ROLES), 0)
    for index, phrase in enumerate(phrases[:subject]):
        if phrase.role is Role.CHAIN and phrase.comma and Role.OBJECT in reading.roles_under(index):
            yield subject, index


def bare_count(reading: Reading) -> Iterator[Need]:
    """1万個を leaves it to the clause before to say of what."""
    clause = None
    for index, phrase in enumerate(reading.phrases):
        is_bare = phrase.role is Role.OBJECT and not reading.dependents[index]
        if clause is not None and is_bare and lexicon.COUNT.match(phrase.stem):
            yield index, clause
        if phrase.predicate and phrase.comma:
            clause = index
