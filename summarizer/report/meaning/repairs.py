"""Heads and roles that the rest of the sentence puts right, where the tagger or the parser tends to err."""

from collections.abc import Sequence
from itertools import pairwise

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Phrase, Role, has_happened, text_of

_ARGUMENTS = SUBJECT_ROLES | {Role.OBJECT}


def repair(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [*(_repaired(phrases, index) for index in range(len(phrases) - 1)), phrases[-1]]


def _repaired(phrases: Sequence[Phrase], index: int) -> Phrase:
    phrase = phrases[index]
    head = phrases[phrase.head]
    if phrase.role in (Role.GENITIVE, Role.RELATIVE) and head.tokens[0].pos1 in ("動詞", "形容詞", "副詞"):
        return phrase._replace(head=index + 1)
    if phrase.role in _ARGUMENTS and head.role is Role.TIME:
        return phrase._replace(head=head.head)
    if phrase.role is Role.RELATIVE and phrase.comma and _is_verb(head):
        return phrase._replace(head=_end_of_noun_phrase(phrases, index + 1))
    if phrase.role is Role.NOUN and phrase.comma and _is_title_of(phrase, phrases[index + 1]):
        return phrase._replace(head=index + 1)
    if phrase.role is Role.CONDITION and phrase.text.endswith("と") and not phrase.comma:
        return phrase._replace(role=Role.QUOTE) if lexicon.SPEECH.match(phrases[index + 1].text) else phrase
    if phrase.role is Role.SETTING and _is_occasion(phrases, index):
        quotes = phrases[index + 1].role is Role.QUOTE
        return phrase._replace(role=Role.OCCASION, head=phrases[index + 1].head if quotes else phrase.head)
    if phrase.role is Role.TOPIC and head.role is Role.ROOT and (clause := _clause_of_first_topic(phrases, index)):
        return phrase._replace(head=clause)
    if phrase.role is Role.SUBJECT and head.role is Role.CHAIN and _acts_throughout(phrases, index):
        while phrases[phrase.head].role is Role.CHAIN:
            phrase = phrase._replace(head=phrases[phrase.head].head)
        return phrase
    if phrase.role is Role.NOUN and not phrase.comma and phrases[index + 1].text[0] in "「『":
        return phrase._replace(head=index + 1)
    return phrase


def _is_verb(phrase: Phrase) -> bool:
    return phrase.role in (Role.ROOT, Role.CHAIN) and any(token.lemma == "為る" for token in phrase.tokens)


def _end_of_noun_phrase(phrases: Sequence[Phrase], start: int) -> int:
    while phrases[start].role in (Role.GENITIVE, Role.NOUN):
        start += 1
    return start


def _is_title_of(title: Phrase, following: Phrase) -> bool:
    return following.person and following.specific and not title.person and bool(lexicon.POSITION.search(title.text))


def _is_occasion(phrases: Sequence[Phrase], index: int) -> bool:
    """One past occasion, which tells when a thing was found or said and sets no limit to it."""
    phrase, root = phrases[index], phrases[-1]
    if root.negated or phrases[phrase.head].negated or not has_happened(root):
        return False
    if phrases[phrase.head].role is Role.RELATIVE and not phrase.comma:
        return False
    if any(each.role in (Role.SUBJECT, Role.OBJECT, Role.RELATIVE) for each in phrases[:index]):
        return False
    if index and phrases[index - 1].head == index and lexicon.DEICTIC_GENITIVE.match(phrases[index - 1].stem):
        predicate = text_of(phrases[-2:])
        return not (phrase.text.endswith("は") and lexicon.TOTAL_PREDICATE.search(predicate))
    set_off = phrase.comma or phrases[index + 1].role is Role.QUOTE
    return set_off and phrase.text.endswith("で") and bool(lexicon.INQUIRY.search(phrase.stem))


def _clause_of_first_topic(phrases: Sequence[Phrase], index: int) -> int:
    """In Aは…し、Bは…した the first topic ends with its clause. 0 if the sentence is not of that form."""
    siblings = [at for at in range(index + 1, len(phrases)) if phrases[at].head == phrases[index].head]
    for clause, topic in pairwise(siblings):
        if phrases[topic].role is Role.TOPIC and phrases[topic].text[-1] == "は" and phrases[topic].named:
            has_subject = any(each.head == clause and each.role in SUBJECT_ROLES for each in phrases)
            return clause if phrases[clause].role in (Role.CHAIN, Role.CONTRAST) and not has_subject else 0
    return 0


def _acts_throughout(phrases: Sequence[Phrase], index: int) -> bool:
    """A named person who does one thing to an object and, with no new subject, another, is the subject of both."""
    phrase, later = phrases[index], phrases[index + 1 :]
    if not (phrase.person and phrase.specific) or any(each.role in SUBJECT_ROLES for each in later):
        return False
    return any(each.role is Role.OBJECT and each.head == phrase.head for each in later) and not any(
        each.role is Role.TOPIC for each in phrases[:index]
    )
