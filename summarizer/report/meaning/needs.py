"""What each phrase needs shown with it besides its head: what the rules tie to it, and guards against a wrong parse.

About one dependency in six is wrong, so the guards go by word order and ask the parser as little as they can.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.halves import addition, all_clear, bare_count, shared_object
from summarizer.report.meaning.phrases import (
    SUBJECT_ROLES,
    Need,
    Phrase,
    Role,
    is_clause_end,
    is_set_off_reason,
    relative_partner,
)
from summarizer.report.meaning.rules import tying_rule
from summarizer.report.meaning.scope import Reading, states_content

_BOUND_TO_NEXT = frozenset([Role.GENITIVE, Role.RELATIVE, Role.NOUN, Role.ADVERB])
_ARGUMENTS = frozenset([Role.SUBJECT, Role.OBJECT, Role.CASE, Role.QUOTE])
_NOWADAYS = ("現在は", "今は", "当時は")
_JOINING = ("と", "や", "か", "共に", "ともに")
_BOUND_TO_PREDICATE = frozenset([Role.SUBJECT, Role.OBJECT, Role.CASE, Role.QUOTE, Role.SETTING, Role.MEANS])


def needs_of(reading: Reading) -> list[Need]:
    ties = [(phrase.head, index) for index, phrase in enumerate(reading.phrases) if tying_rule(reading, index)]
    return [
        *ties,
        *split_word(reading, {index for _, index in ties}),
        *bare_predicate(reading, ties),
        *nearest_head(reading),
        *sentence_wide(reading),
        *stranded_subject(reading),
        *subject_of_first_clause(reading),
        *two_topics(reading),
        *stranded_complement(reading),
        *object_of_content(reading),
        *doubled_case(reading),
        *respectively(reading),
        *parallel_clause(reading),
        *parallel_noun(reading),
        *carried_over(reading),
        *field_of_a_record(reading),
        *addition(reading),
        *all_clear(reading),
        *shared_object(reading),
        *bare_count(reading),
    ]


def split_word(reading: Reading, tied: set[int]) -> Iterator[Need]:
    """Wherever the parser hung it, a bare noun may be half of the next, and ため or 予定 needs what precedes it."""
    for index, (phrase, following) in enumerate(pairwise(reading.phrases)):
        half = phrase.role is Role.NOUN and index in tied and not phrase.comma and not following.predicate
        if half or (phrase.role in (Role.GENITIVE, Role.RELATIVE) and _opens_with_formal_noun(following)):
            yield index + 1, index


def _opens_with_formal_noun(phrase: Phrase) -> bool:
    first, *rest = phrase.tokens
    derived = bool(rest) and rest[0].pos1 == "接尾辞"
    return not phrase.person and not derived and bool(lexicon.DEPENDENT_NOUN.match(first.surface))


def bare_predicate(reading: Reading, ties: Sequence[Need]) -> Iterator[Need]:
    """あった alone says nothing: a predicate with nothing tied to it keeps its nearest dependent."""
    phrases = reading.phrases
    # An excerpt's last verb was an earlier clause, and its topic or setting may be the whole sentence's.
    chained = [each.role in (Role.CHAIN, Role.ROOT) and each.tokens[-1].cform.startswith("連用") for each in phrases]
    completed = {
        head
        for head, index in ties
        if (not chained[head] or phrases[index].role in _ARGUMENTS) and phrases[index].text not in _NOWADAYS
    }
    for index, phrase in enumerate(phrases):
        if not reading.dependents[index]:
            lost_them = chained[index] or (phrase.role is Role.RELATIVE and lexicon.TOOK_PLACE.match(phrase.text))
            if lost_them and index and not phrases[index - 1].comma:
                yield index, index - 1
        elif (phrase.predicate or phrase.role is Role.ROOT) and index not in completed:
            nearest = reading.dependents[index][-1]
            if phrases[nearest].role not in (Role.CONNECTIVE, Role.SOURCE, Role.OCCASION):
                yield index, nearest


def nearest_head(reading: Reading) -> Iterator[Need]:
    """A phrase keeps the nearest word that it could modify, lest it be left to modify another."""
    phrases = reading.phrases
    predicate = clause = len(phrases) - 1
    for index in reversed(range(len(phrases) - 1)):
        phrase = phrases[index]
        if _may_modify_next(phrase, phrases[index + 1]):
            yield index, index + 1
        if _may_belong_to(phrase, phrases[predicate], phrases[phrases[predicate].head]):
            yield index, predicate
        if phrase.role in (Role.OBJECT, Role.SUBJECT) or is_clause_end(phrase):
            yield index, min(clause, phrase.head)
        if (phrase.predicate or lexicon.VERBAL_GENITIVE.search(phrase.text)) and not lexicon.COLOURING.match(
            phrase.text
        ):
            predicate = index
        if is_clause_end(phrase):
            clause = index


def _may_belong_to(phrase: Phrase, verb: Phrase, noun: Phrase) -> bool:
    """Whether the phrase may be the nearest verb's. A comma sends most phrases past it."""
    if phrase.role is Role.CONDITION or (phrase.predicate and phrase.text.endswith(("際に", "時に", "ときに"))):
        return True
    if phrase.role is Role.TOPIC:
        return not phrase.comma and phrase.tokens[0].pos3 == "副詞可能"  # 現在は
    if phrase.role is Role.SETTING and phrase.comma:
        is_a_place = phrase.text.endswith("で") and _is_a_place(phrase)
        return not is_a_place or (verb.role is Role.RELATIVE and states_content(noun))
    return phrase.role in _BOUND_TO_PREDICATE and not phrase.comma


def _is_a_place(phrase: Phrase) -> bool:
    return (phrase.named and not phrase.person) or bool(lexicon.PLACE_OR_OCCASION.search(phrase.stem))


def _may_modify_next(phrase: Phrase, following: Phrase) -> bool:
    if phrase.role is Role.SETTING:  # the copula of 作家で歌手の…
        is_a_place = _is_a_place(phrase) if phrase.comma else lexicon.PLACE_OR_OCCASION.search(phrase.stem)
        return following.role is Role.GENITIVE and not is_a_place
    if phrase.comma:
        describes_subject = phrase.role is Role.RELATIVE and following.role is Role.SUBJECT
        return phrase.role is Role.NOUN or phrase.text.endswith("や") or describes_subject
    return phrase.role in _BOUND_TO_NEXT or (phrase.role is Role.CASE and phrase.text.endswith(_JOINING))


def sentence_wide(reading: Reading) -> Iterator[Need]:
    """A condition, an exception or a source may govern the whole sentence, wherever the parser hung it."""
    phrases, root = reading.phrases, len(reading.phrases) - 1
    asserts = "として" in phrases[root - 1].text[-1:] + phrases[root].text  # 調べで…としている
    for index, phrase in enumerate(phrases[:-1]):
        if (
            (phrase.role is Role.CONDITION and (phrase.comma or phrase.text.endswith(("は", "ば", "ら"))))
            or (phrase.role is Role.SOURCE and tying_rule(reading, index))
            or (phrase.comma and phrase.text.endswith("について") and phrase.head != root)
            or (phrase.text.endswith("には") and phrases[phrase.head].role is Role.RELATIVE)
            or phrase.limited
            or (phrase.role in (Role.SETTING, Role.OCCASION) and _is_make_believe(phrases[: index + 1]))
            or (asserts and phrase.role in (Role.SETTING, Role.OCCASION) and lexicon.TELLING.search(phrase.stem))
        ):
            yield root, index


def _is_make_believe(up_to_setting: Sequence[Phrase]) -> bool:
    return any(lexicon.UNREAL.search(phrase.text) for phrase in up_to_setting[-2:])


def stranded_subject(reading: Reading) -> Iterator[Need]:
    """The parser may hang a predicate's own topic or subject on a clause inside it."""
    phrases, root = reading.phrases, len(reading.phrases) - 1
    topics = [index for index, phrase in enumerate(phrases) if phrase.role is Role.TOPIC and phrase.text[-1] == "は"]
    if topics and not any(phrases[index].head == root for index in topics):
        yield root, topics[-1]
    # A later topic takes over only if it names someone else, and is not the subject of what the first one said.
    if len(topics) > 1 and (not phrases[topics[-1]].named or _has_content_clause(reading)):
        yield root, topics[0]
    for index, phrase in enumerate(phrases[:root] if topics else phrases):
        states = phrase.role is Role.ROOT or (phrase.role is Role.RELATIVE and states_content(phrases[phrase.head]))
        if states and not reading.roles_under(index) & SUBJECT_ROLES:
            under = range(reading.first_under(index), index)
            subjects = [each for each in under if phrases[each].role in SUBJECT_ROLES]
            if subjects and not _in_reason(phrases, subjects[0]):
                yield index, subjects[0]
            elif not subjects and phrase.text.endswith(("である", "だった", "であった")):
                yield from ((index, each) for each in range(index) if phrases[each].role is Role.SUBJECT)


def subject_of_first_clause(reading: Reading) -> Iterator[Need]:
    """A first clause with no subject has lost it to some word inside."""
    phrases = reading.phrases
    clause = next((index for index, phrase in enumerate(phrases) if phrase.role is Role.CHAIN and phrase.comma), 0)
    subjects = [index for index in range(clause) if phrases[index].role in SUBJECT_ROLES]
    if subjects and all(phrases[each].head < clause for each in subjects):
        yield clause, subjects[0]


def two_topics(reading: Reading) -> Iterator[Need]:
    """In 現場は北倉庫で、消防は調べている what is said of the first topic ends before the second."""
    phrases = reading.phrases
    topics = [index for index, phrase in enumerate(phrases) if phrase.role is Role.TOPIC]
    for first, second in pairwise(topics):
        for index in reversed(range(first + 1, second)):
            if phrases[index].comma and (phrases[index].role is Role.SETTING or is_clause_end(phrases[index])):
                yield first, index
                break


def _has_content_clause(reading: Reading) -> bool:
    own = (reading.phrases[each] for each in reading.dependents[-1])
    return any(phrase.role is Role.QUOTE or phrase.stem in ("こと", "事") for phrase in own)


def _in_reason(phrases: Sequence[Phrase], subject: int) -> bool:
    verb = phrases[subject].head
    return is_set_off_reason(phrases[verb]) or is_set_off_reason(phrases[phrases[verb].head])


def stranded_complement(reading: Reading) -> Iterator[Need]:
    """Likewise its object or quotation: one set off by a comma, one too many for its verb, or one that it lacks."""
    phrases, root = reading.phrases, len(reading.phrases) - 1
    lacking = not reading.roles_under(root) & {Role.OBJECT, Role.QUOTE}
    speaks = lacking and lexicon.SPEECH.match(phrases[root].text)
    for index, phrase in enumerate(phrases):
        if phrase.role is Role.QUOTE and speaks:
            yield root, index
        elif phrase.role is Role.OBJECT and phrases[phrase.head].role is Role.RELATIVE:
            doubled = any(
                each > index and phrases[each].role is Role.OBJECT for each in reading.dependents[phrase.head]
            )
            subjects = reading.roles_under(root) & SUBJECT_ROLES
            unfilled = lacking and (not subjects if reading.long else Role.SUBJECT not in subjects)
            unfilled = unfilled and reading.head_of(phrase.head).role not in (Role.REASON, Role.TOPIC)
            if phrase.comma or doubled or unfilled:
                yield root, index


def object_of_content(reading: Reading) -> Iterator[Need]:
    """In 開始を早めて、8時からにすることを決めた the clause before こと has its object in the one before."""
    phrases = reading.phrases
    for index, phrase in enumerate(phrases[:-1]):
        tells = phrase.role is Role.QUOTE or (
            phrase.role is Role.RELATIVE and phrases[index + 1].stem in ("こと", "事")
        )
        if tells and phrase.predicate and not reading.roles_under(index) & {Role.OBJECT, Role.SUBJECT}:
            objects = [at for at in range(index) if phrases[at].role is Role.OBJECT]
            yield from ((index, at) for at in objects[-1:] if phrases[phrases[at].head].role is Role.CHAIN)


def doubled_case(reading: Reading) -> Iterator[Need]:
    """Of two subjects or objects on one predicate, the first belongs to some predicate between them."""
    phrases = reading.phrases
    for index, phrase in enumerate(phrases):
        if phrase.role in (Role.SUBJECT, Role.OBJECT):
            twins = [each for each in reading.later_siblings(index) if phrases[each].role is phrase.role]
            if twins:
                yield from ((index, each) for each in range(index + 1, twins[0]) if phrases[each].predicate)


def parallel_clause(reading: Reading) -> Iterator[Need]:
    """In 地裁は、毒を売り、罪に問われた男を… it was the man who sold, though the parser may say the court."""
    for index, phrase in enumerate(reading.phrases):
        if phrase.role is Role.CHAIN and (partner := relative_partner(reading.phrases, index)):
            yield index, partner


def parallel_noun(reading: Reading) -> Iterator[Need]:
    """In 東銀行と港町にある西銀行は the like endings show the pair, whatever the parser joined the first to."""
    phrases = reading.phrases
    for index, phrase in enumerate(phrases):
        if phrase.role is Role.CASE and phrase.text[len(phrase.stem) :] in ("と", "や") and not phrase.predicate:
            for later in range(index + 1, len(phrases)):
                if phrases[later].stem[-2:] == phrase.stem[-2:] or (phrase.person and phrases[later].person):
                    yield later, index
                    break


def respectively(reading: Reading) -> Iterator[Need]:
    """それぞれ pairs off the things listed before it."""
    for index, phrase in enumerate(reading.phrases):
        if lexicon.EACH.match(phrase.text):
            listed = (*SUBJECT_ROLES, Role.OBJECT, Role.NOUN, Role.CASE)
            yield from ((index, each) for each in range(index) if reading.phrases[each].role in listed)


def carried_over(reading: Reading) -> Iterator[Need]:
    """In 1日に壊れ、5日に直った the first date would spread to the second clause. So would a place.

    In 東町で震度5、西町で震度4を… each place goes with its own figure.
    """
    phrases = reading.phrases
    for role in (Role.TIME, Role.SETTING):
        found = [index for index, phrase in enumerate(phrases) if phrase.role is role]
        for earlier, later in pairwise(found):
            if any(is_clause_end(phrase) for phrase in phrases[earlier:later]):
                yield phrases[later].head, later
            elif any(phrase.role in (Role.NOUN, Role.CASE) and phrase.comma for phrase in phrases[earlier:later]):
                yield from ((earlier + 1, earlier), (later + 1, later))


def field_of_a_record(reading: Reading) -> Iterator[Need]:
    """港町で50年ぶりの大会 is the first in that town, whichever verb the parser gave the place to."""
    place = None
    for index, phrase in enumerate(reading.phrases):
        next_to_it = place == index - 1 and lexicon.RANKING.search(phrase.text)
        if place is not None and (next_to_it or phrase.text in ("初の", "すべての", "全ての")):
            yield index, place
        if phrase.role is Role.SETTING:
            place = index
        # 県内で初となる、避難のための施設 is the first of that kind.
        if phrase.role is Role.RELATIVE and phrase.text.startswith(("初と", "初めてと")):
            yield from ((index, each) for each in reading.later_siblings(index))
