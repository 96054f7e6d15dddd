"""What each phrase needs shown with it: its head, what the rules tie to it, and guards against a wrong parse.

About one dependency in six is wrong, so the guards go by word order and ask the parser as little as they can.
"""

from collections.abc import Iterator, Sequence

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import Phrase, Role
from summarizer.report.meaning.rules import SUBJECT_ROLES, is_clause_end, tying_rule
from summarizer.report.meaning.scope import Reading

# (a, b): phrase a is never shown without phrase b.
Need = tuple[int, int]

_PREAMBLE = frozenset([Role.SOURCE, Role.TIME, Role.CONNECTIVE])
_BOUND_TO_NEXT = frozenset([Role.GENITIVE, Role.RELATIVE, Role.NOUN, Role.ADVERB])
_BOUND_TO_PREDICATE = frozenset([Role.SUBJECT, Role.OBJECT, Role.CASE, Role.QUOTE, Role.SETTING, Role.MEANS])


def needs_of(reading: Reading) -> list[Need]:
    ties = [(phrase.head, index) for index, phrase in enumerate(reading.phrases) if tying_rule(reading, index)]
    return [
        *((index, phrase.head) for index, phrase in enumerate(reading.phrases[:-1])),
        *ties,
        *bare_predicate(reading, {head for head, _ in ties}),
        *nearest_head(reading),
        *sentence_wide(reading),
        *stranded_subject(reading),
        *carried_over(reading),
    ]


def bare_predicate(reading: Reading, completed: set[int]) -> Iterator[Need]:
    """あった alone says nothing: a predicate with nothing tied to it keeps its nearest dependent."""
    for index, phrase in enumerate(reading.phrases):
        if (phrase.predicate or phrase.role is Role.ROOT) and index not in completed and reading.dependents[index]:
            nearest = reading.dependents[index][-1]
            if reading.phrases[nearest].role not in (Role.CONNECTIVE, Role.SOURCE):
                yield index, nearest


def nearest_head(reading: Reading) -> Iterator[Need]:
    """A phrase keeps the nearest word that it could modify, lest it be left to modify another."""
    phrases = reading.phrases
    predicate = clause = len(phrases) - 1
    for index in reversed(range(len(phrases) - 1)):
        phrase = phrases[index]
        if phrase.role in _BOUND_TO_NEXT and (not phrase.comma or phrase.role is Role.NOUN):
            yield index, index + 1
        elif phrase.role is Role.CASE and phrase.text.endswith(("と", "や", "か", "から")) and not phrase.comma:
            yield index, index + 1
        elif phrase.role in _BOUND_TO_PREDICATE and not phrase.comma:
            yield index, predicate
        if phrase.role in (Role.OBJECT, Role.SUBJECT) or is_clause_end(phrase):
            yield index, min(clause, phrase.head)
        if phrase.predicate and not lexicon.COLOURING.match(phrase.text):
            predicate = index
        if is_clause_end(phrase):
            clause = index


def sentence_wide(reading: Reading) -> Iterator[Need]:
    """A condition, an exception or a source may govern the whole sentence, wherever the parser hung it."""
    root = len(reading.phrases) - 1
    for index, phrase in enumerate(reading.phrases[:-1]):
        if (
            (phrase.role is Role.CONDITION and (phrase.comma or phrase.text.endswith(("は", "ば", "ら"))))
            or (phrase.role is Role.SOURCE and tying_rule(reading, index))
            or lexicon.RESTRICTION.search(phrase.text)
        ):
            yield root, index


def stranded_subject(reading: Reading) -> Iterator[Need]:
    """The last topic belongs to the main predicate too; so does the first subject, if that predicate has none."""
    phrases, root = reading.phrases, len(reading.phrases) - 1
    topics = [index for index, phrase in enumerate(phrases) if phrase.role is Role.TOPIC]
    own = [index for index in reading.dependents[root] if phrases[index].role in SUBJECT_ROLES]
    if topics and not any(phrases[index].role is Role.TOPIC for index in own):
        yield root, topics[-1]
    elif not own:
        yield from [(root, index) for index, phrase in enumerate(phrases) if phrase.role is Role.SUBJECT][:1]


def carried_over(reading: Reading) -> Iterator[Need]:
    """In 1日に壊れ、5日に直った the first date would spread to the second clause. So would a place."""
    phrases = reading.phrases
    for role in (Role.TIME, Role.SETTING):
        found = [index for index, phrase in enumerate(phrases) if phrase.role is role]
        for earlier, later in zip(found, found[1:], strict=False):
            if any(is_clause_end(phrase) for phrase in phrases[earlier:later]):
                yield phrases[later].head, later


def antecedents(phrases: Sequence[Phrase], index: int) -> Iterator[Need]:
    """同社 or その may refer to anything before it in the sentence; 同日 to a date."""
    if phrases[index].role is not Role.CONNECTIVE and lexicon.ANAPHOR.match(phrases[index].text):
        dated = phrases[index].role is Role.TIME
        for earlier, phrase in enumerate(phrases[:index]):
            if phrase.role is Role.TIME if dated else phrase.role not in _PREAMBLE:
                yield index, earlier


def leans_back(phrases: Sequence[Phrase], index: int, optional: bool) -> bool:
    """Whether the phrase may refer to something that is not shown with it."""
    phrase = phrases[index]
    opening = all(earlier.role in _PREAMBLE or earlier.role is Role.TOPIC for earlier in phrases[:index])
    if phrase.role is Role.CONNECTIVE:
        return opening
    if not lexicon.ANAPHOR.match(phrase.text):
        return False
    return optional or (opening and not any(earlier.named for earlier in phrases[:index] if earlier.role is Role.TOPIC))
