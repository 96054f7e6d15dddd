"""The named rules that tie a phrase to its head, so that the head is never shown without it.

The rules for a role end in one that ties whatever is not known to be safe: where in doubt, keep.
"""

import re
from collections.abc import Callable, Mapping

from summarizer.report.meaning import lexicon
from summarizer.report.meaning.phrases import SUBJECT_ROLES, Phrase, Role, has_happened
from summarizer.report.meaning.scope import CLAUSE_ROLES, Reading, Scope

Rule = Callable[[Reading, int], bool]

_COMPLEMENT_ROLES = frozenset([Role.OBJECT, Role.QUOTE])
_ARGUMENT_ROLES = SUBJECT_ROLES | _COMPLEMENT_ROLES | {Role.CASE}
_OPENING_ROLES = SUBJECT_ROLES | {Role.SOURCE, Role.CONNECTIVE, Role.GENITIVE, Role.NOUN, Role.CASE}
_CALENDAR_DATE = re.compile("[0-9][年月日]")
_RATE = re.compile("約?[0-9一二三四五六七八九十数]+[^0-9年月日時]")
_COMPARISON = re.compile("(?:[^に]より|比べて?|比で)$|%")


def tying_rule(reading: Reading, index: int) -> Rule | None:
    """The first rule that ties the phrase to its head; None if it may be cut."""
    for rule in RULES[reading.phrases[index].role]:
        if rule(reading, index):
            return rule
    return None


def obligatory_case(reading: Reading, index: int) -> bool:
    """Topics, subjects and objects."""
    return True


def quoted_clause(reading: Reading, index: int) -> bool:
    """休止すると発表した needs what was announced."""
    return True


def condition(reading: Reading, index: int) -> bool:
    """If, when, unless, even if, without, until."""
    return True


def coordination(reading: Reading, index: int) -> bool:
    """A bare noun is one of a list, part of a name or an amount. Only a label before a name may go."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    if phrase.head != index + 1 or phrase.person or phrase.text[-1] in "」』" or phrase.tokens[0].pos2 == "数詞":
        return True
    labels = lexicon.POSITION.search(phrase.text.removesuffix("・"))
    if phrase.comma:
        return not (head.person and labels)
    quoted = head.text[0] in "「『" and not head.predicate and reading.long
    return not (
        quoted or (phrase.text.endswith("・") and (head.named or (head.specific and labels)) and not phrase.named)
    )


def attribution(reading: Reading, index: int) -> bool:
    """A claim keeps its source, unless that only relays or observes, or the ending still marks it as hearsay."""
    text = "".join(phrase.text for phrase in reading.phrases[reading.first_under(index) : index + 1])
    if not lexicon.RUMOUR.search(text):
        observed = reading.long and has_happened(reading.phrases[-1]) and lexicon.OBSERVATORY.search(text)
        if observed or lexicon.PRESS.search(text):
            return False
    return not lexicon.HEARSAY.search("".join(phrase.text for phrase in reading.phrases[-3:]))


def oblique_case(reading: Reading, index: int) -> bool:
    """に, と, から, まで, より: goals, ranges, comparisons, idioms. A long sentence may lose に対し or について."""
    phrase = reading.phrases[index]
    if reading.long and lexicon.POINT_IN_TIME.match(phrase.text.removesuffix("までに")):
        return False
    if (
        reading.long
        and phrase.text.endswith("や")
        and phrase.head == index + 1
        and "など" in reading.head_of(index).text
    ):
        return False
    if not (reading.long and lexicon.ADDRESS.search(phrase.text)):
        return True
    later = _later_siblings(reading, index)
    return not any(reading.phrases[each].role in _COMPLEMENT_ROLES and reading.dependents[each] for each in later)


def inner_connective(reading: Reading, index: int) -> bool:
    """Within a sentence, また and 一方 hold its halves apart."""
    return index > 0 and reading.phrases[index - 1].role not in (Role.SOURCE, Role.CONNECTIVE)


def narrowing_scope(reading: Reading, index: int) -> bool:
    """Under a negation, a condition, a rule or a totality, every circumstance limits the claim."""
    phrase, scope = reading.phrases[index], reading.scope_of(index)
    venue = scope is Scope.PLAN and phrase.role is Role.SETTING and reading.head_of(index).role is Role.RELATIVE
    return scope is not Scope.EVENT and not (
        venue and phrase.specific and reading.head_of(reading.phrases[index].head).specific
    )


def standing_date(reading: Reading, index: int) -> bool:
    """The date of a plan, a rule or a denial is part of it. That of an event or an announcement is not."""
    phrase, root = reading.phrases[index], reading.phrases[-1]
    opens = all(earlier.role in _OPENING_ROLES for earlier in reading.phrases[:index])
    if reading.long and opens and phrase.comma and has_happened(root) and not root.negated:
        return False
    if reading.scope_of(index) is Scope.PLAN and _CALENDAR_DATE.search(phrase.text):
        return doubtful_scope(reading, index)
    return reading.scope_of(index) not in (Scope.EVENT, Scope.TOTALITY) or doubtful_scope(reading, index)


def doubtful_scope(reading: Reading, index: int) -> bool:
    """The parser may have passed over the negation or condition to which the phrase belongs."""
    phrase = reading.phrases[index]
    between = reading.phrases[index + 1 : phrase.head]
    return not phrase.comma and any(other.negated or other.role is Role.CONDITION for other in between)


def partial(reading: Reading, index: int) -> bool:
    """一部の地域で, 訓練で, 仮の: what would be cut confines the claim."""
    under = reading.phrases[max(index - 2, reading.first_under(index)) : index + 1]
    return any(lexicon.PARTIAL.search(phrase.text) for phrase in under)


def quantifier(reading: Reading, index: int) -> bool:
    """全ての, 3人の, 最大の."""
    return bool(lexicon.QUANTIFIER.search(reading.phrases[index].text))


def measured_circumstance(reading: Reading, index: int) -> bool:
    """A figure or a comparison holds for its place and period: 1日に3回, 北工場で5%増えた."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("に") and _RATE.match(reading.phrases[index + 1].text):
        return True
    for other in reading.phrases[index + 1 : phrase.head + 1]:
        if _COMPARISON.search(other.text):
            return True
        if other.role in (Role.NOUN, Role.ROOT) and other.stem[:1].isdigit() and not (reading.long and phrase.comma):
            return True
    return False


def date_as_complement(reading: Reading, index: int) -> bool:
    """5月に延期した; and 3日遅れた, where the date is a length of time."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("に"):
        return bool(lexicon.DATED_PREDICATE.search(reading.head_of(index).text))
    following = reading.phrases[index + 1]
    head = reading.head_of(index)
    return not (head.predicate or head.comma) or (not phrase.comma and following.predicate and len(phrase.text) < 4)


def manner_or_contrast(reading: Reading, index: int) -> bool:
    """で is cut only as a place or an occasion: not 手動で, 無償で, nor 試験では, which hints at elsewhere."""
    phrase = reading.phrases[index]
    if phrase.text.endswith("は"):
        return not lexicon.INQUIRY.search(phrase.stem)
    if reading.long and len(phrase.stem) > 2 and not lexicon.MANNER.search(phrase.stem):
        return False
    return not (phrase.named or lexicon.PLACE_OR_OCCASION.search(phrase.stem))


def copula(reading: Reading, index: int) -> bool:
    """In 会場は本社で、百人が来た the で is a predicate, and the topic its subject."""
    phrase = reading.phrases[index]
    if any(reading.phrases[each].role in SUBJECT_ROLES for each in reading.dependents[index]):
        return True
    return (
        phrase.comma
        and not lexicon.INQUIRY.search(phrase.stem)
        and any(other.role is Role.TOPIC for other in reading.phrases[:index])
        and any(reading.phrases[each].role in SUBJECT_ROLES for each in _later_siblings(reading, index))
    )


def fixed_expression(reading: Reading, index: int) -> bool:
    """A clause or a means with no comma, right before its head, is half of it: 持って行く, 条件により異なる."""
    phrase = reading.phrases[index]
    if phrase.comma:
        return False
    if phrase.role is Role.CHAIN and not (reading.long and reading.dependents[index]):
        return True
    return phrase.head == index + 1


def unfinished_step(reading: Reading, index: int) -> bool:
    """In a rule or a plan an earlier clause is a step to be taken; under a negation it may be what is denied."""
    return reading.scope_of(index) not in (Scope.EVENT, Scope.TOTALITY)


def denied_reason(reading: Reading, index: int) -> bool:
    """In 急ぐために省いてはならない it is the reason that is forbidden. With a comma it stands outside the scope."""
    phrase = reading.phrases[index]
    if lexicon.COMMENT.search(phrase.text) or not unfinished_step(reading, index):
        return False
    rest = "".join(other.text for other in reading.phrases[index + 1 :])
    return (
        not phrase.comma
        or reading.head_of(index).role is not Role.ROOT
        or bool(lexicon.OBLIGATION.search(rest) or "ではな" in rest)
        # 下げた結果、延びる gives the condition for what follows.
        or (phrase.text.endswith(("結果", "ことで")) and not has_happened(reading.head_of(index)))
    )


def shared_argument(reading: Reading, index: int) -> bool:
    """What follows a clause must stand without it: 部品を外し、洗浄した shares its object, 弁が割れ、漏れた its subject."""
    phrases = reading.phrases
    inside = {phrase.role for phrase in phrases[reading.first_under(index) : index]}
    if not inside & _ARGUMENT_ROLES and not phrases[index].predicate:
        return False
    later = _later_siblings(reading, index)
    after = {phrases[each].role for each in later}
    topic = any(phrase.role is Role.TOPIC for phrase in phrases[: reading.first_under(index)])
    if after & SUBJECT_ROLES:
        switched = topic and phrases[index].role in CLAUSE_ROLES
        hollow = any(
            lexicon.DEPENDENT_NOUN.search(phrases[each].stem) for each in later if phrases[each].role in SUBJECT_ROLES
        )
        return (
            switched
            or (hollow and bool(inside & SUBJECT_ROLES))
            or phrases[index].person
            or (phrases[index].head - index < 3 and not after & _COMPLEMENT_ROLES)
        )
    if phrases[index].role in (Role.SETTING, Role.MEANS):
        own = {phrases[each].role for each in reading.dependents[phrases[index].head]}
        if inside & SUBJECT_ROLES and not (topic or own & SUBJECT_ROLES):
            return True
        return bool(inside & {Role.SUBJECT, Role.OBJECT}) and not own & {Role.SUBJECT, *_COMPLEMENT_ROLES}
    if inside & SUBJECT_ROLES:
        return True
    return not (after & _COMPLEMENT_ROLES or (Role.CASE in after and Role.OBJECT not in inside))


def negated_modifier(reading: Reading, index: int) -> bool:
    """資格のない, 固定せず: a denial is the point of its sentence."""
    return any(phrase.negated for phrase in reading.phrases[reading.first_under(index) : index + 1])


def formal_noun(reading: Reading, index: int) -> bool:
    """こと, おそれ, 場合, 一部, 原因, a number or a predicate is empty without what modifies it."""
    head = reading.head_of(index)
    if head.person and head.role is not Role.ROOT:
        return False
    if head.predicate or head.role in (Role.ROOT, Role.TIME, Role.ADVERB) or head.tokens[0].pos2 == "数詞":
        return True
    return bool(lexicon.DEPENDENT_NOUN.search(head.stem))


def restrictive_modifier(reading: Reading, index: int) -> bool:
    """A modifier says which ones are meant, unless its noun is already one known thing."""
    phrase, head, scope = reading.phrases[index], reading.head_of(index), reading.scope_of(index)
    if head.role is Role.NOUN and head.head == phrase.head + 1 and reading.phrases[head.head].named:
        head = reading.phrases[head.head]
    conjuncts = (reading.phrases[each] for each in reading.dependents[index])
    if lexicon.ANAPHOR.match(phrase.text) or any(each.person and each.text[-1] in "とや" for each in conjuncts):
        return True
    if head.person:
        return False
    if phrase.text.endswith(("という", "といった", "とする", "との")):
        return True
    if phrase.role is Role.GENITIVE and phrase.text[len(phrase.stem) :] not in ("の", "などの") and not head.named:
        return True
    if scope is not Scope.EVENT and not (scope is Scope.PLAN and head.specific):
        describes = scope in (Scope.GENERAL, Scope.PLAN) or phrase.role is Role.GENITIVE or head.role in SUBJECT_ROLES
        known = head.named or (head.specific and phrase.named and scope is not Scope.NEGATION)
        return not (reading.long and known and describes)
    if head.named or lexicon.COLOURING.match(phrase.text) or lexicon.DEICTIC_GENITIVE.match(phrase.stem):
        return False
    if reading.long:
        if head.specific or lexicon.SELF_EVIDENT.match(head.stem):
            return False
        # A short noun keeps its nearest modifier, and so does a noun of action: ロケットの打ち上げ.
        return index == reading.dependents[phrase.head][-1] and (len(head.stem) < 3 or _is_action(head))
    if phrase.role is Role.RELATIVE:
        in_passing = (
            head.role is Role.SUBJECT and phrase.text.endswith(("ていた", "でいた", "てきた")) and len(head.stem) > 2
        )
        return not (in_passing or (head.specific and has_happened(phrase) and head.role is not Role.TOPIC))
    locates = (
        phrase.tokens[0].pos3 == "地名"
        or lexicon.POINT_IN_TIME.match(phrase.stem)
        or lexicon.FACILITY.search(phrase.stem)
    )
    return not (locates and (head.role in (Role.SETTING, Role.GENITIVE) or head.specific))


def _is_action(noun: Phrase) -> bool:
    return any(token.pos3 == "サ変可能" for token in noun.tokens[-3:])


def degree(reading: Reading, index: int) -> bool:
    """ほとんど, 危うく, 一時的に, 正常に: an adverb stays unless it only colours the event."""
    phrase, head = reading.phrases[index], reading.head_of(index)
    return not lexicon.COLOURING.match(phrase.text) or head.tokens[0].lemma in ("成る", "為る")


def _later_siblings(reading: Reading, index: int) -> list[int]:
    return [each for each in reading.dependents[reading.phrases[index].head] if each > index]


def is_clause_end(phrase: Phrase) -> bool:
    return phrase.role in CLAUSE_ROLES and phrase.predicate


_CIRCUMSTANCE = (narrowing_scope, doubtful_scope, partial)
_MODIFIER = (formal_noun, restrictive_modifier, partial, quantifier, negated_modifier)

RULES: Mapping[Role, tuple[Rule, ...]] = {
    Role.ROOT: (),
    Role.TOPIC: (obligatory_case,),
    Role.SUBJECT: (obligatory_case,),
    Role.OBJECT: (obligatory_case,),
    Role.CASE: (oblique_case, *_CIRCUMSTANCE),
    Role.QUOTE: (quoted_clause,),
    Role.CONDITION: (condition,),
    Role.NOUN: (coordination,),
    Role.SOURCE: (attribution,),
    Role.CONNECTIVE: (inner_connective,),
    Role.OCCASION: (partial,),
    Role.TIME: (standing_date, date_as_complement, measured_circumstance),
    Role.SETTING: (*_CIRCUMSTANCE, manner_or_contrast, copula, measured_circumstance, shared_argument),
    Role.MEANS: (*_CIRCUMSTANCE, fixed_expression, shared_argument),
    Role.REASON: (denied_reason, shared_argument),
    Role.CHAIN: (unfinished_step, fixed_expression, negated_modifier, shared_argument),
    Role.CONTRAST: (unfinished_step, shared_argument),
    Role.GENITIVE: _MODIFIER,
    Role.RELATIVE: _MODIFIER,
    Role.ADVERB: (degree, narrowing_scope),
}
